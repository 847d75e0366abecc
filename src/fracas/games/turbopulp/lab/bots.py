"""TurboPulp's bots. Each makes every choice of a hero, and approves any Sacrifice as the GM."""

from fracas.games.turbopulp.lab.best_play import best_move
from fracas.games.turbopulp.lab.habits import habits_from
from fracas.lab.bots import Bot
from fracas.lab.settings import LabSettings


def sound(settings: LabSettings) -> Bot:
    """The player whom the odds, the forecast and hints assume. See `sound.py`."""
    return _habitual(settings, "sound")


def cautious(settings: LabSettings) -> Bot:
    """A plain player.

    They roll against the oldest obstacle, keep Traits for a Miss, mark the gentlest Condition
    that they can, and Scar rather than die.
    """
    return _habitual(settings, "cautious")


def reckless(settings: LabSettings) -> Bot:
    """A player who is in it for the story.

    They go for the toughest foe, spend a Trait at the first chance, mark the loudest Condition
    that they can, and die rather than Scar.
    """
    return _habitual(settings, "reckless")


def best(settings: LabSettings) -> Bot:
    """A player who looks ahead: to win first, and then to avoid death, Scars and Conditions.

    They weigh which obstacle to roll against, whether to use a Trait, and what to mark.
    """
    return lambda state, who, choice, offers, random: best_move(
        habits_from(settings, state), state, who, choice, offers
    )


def _habitual(settings: LabSettings, style: str) -> Bot:
    return lambda state, who, choice, offers, random: habits_from(settings, state, style).move(
        state, who, choice, offers
    )
