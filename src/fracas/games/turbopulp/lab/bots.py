"""TurboPulp's bots. Each makes every choice of a hero, and approves any Sacrifice as the GM."""

from fracas.games.turbopulp.lab.best_play import best_move
from fracas.games.turbopulp.lab.habits import habits_from
from fracas.lab.bots import Bot
from fracas.lab.settings import LabSettings


def habitual(style: str, settings: LabSettings) -> Bot:
    """A player who keeps to the `Habits` of one style."""
    return lambda state, who, choice, offers, random: habits_from(settings, state, style).move(
        state, who, choice, offers
    )


def best(settings: LabSettings) -> Bot:
    """A player who looks ahead: to win first, and then to avoid death, Scars and Conditions.

    They weigh which obstacle to roll against, whether to use a Trait, and what to mark.
    """
    return lambda state, who, choice, offers, random: best_move(
        habits_from(settings, state), state, who, choice, offers
    )
