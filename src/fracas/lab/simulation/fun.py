"""Is it fun? How the lead moves through a fight, and what good play is worth."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import hypot
from random import Random
from typing import Any

from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.engine.text import counted
from fracas.lab.kit import Kit
from fracas.lab.reports.finding import Figure, Section
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.sums import Estimate, Sums
from fracas.lab.tree_search import score

# Where a kit cannot tell who leads, a few positions of one fight in a batch are played out.
_LOOKS, _PLAYOUTS, _CLEAR = 6, 8, 6
_BY_PLAYOUTS = (
    f"A side is ahead when it wins {_CLEAR} of {_PLAYOUTS} quick playouts. That is rough, and is "
    f"tried at up to {_LOOKS} points in a sample of the fights."
)
_ONE_SIDED = 0.9


def skilled_and_plain(kit: Kit[Any], bot: str) -> tuple[str, ...]:
    """The two bots between whom skill is measured; or none, if only a slow one would show it."""
    if "sound" in kit.bots and "cautious" in kit.bots:
        return "sound", "cautious"
    skilled = kit.usual_bot if kit.playing_as(bot) == "random" else kit.playing_as(bot)
    return () if skilled == "random" else (skilled, "random")


def swings(kit: Kit[Any], states: Sequence[State[Any]], random: Random) -> dict[str, float]:
    """What is counted of the lead, from each state of one fight."""
    first, end = states[0], states[-1]
    if not (side := kit.first_side(first)):
        return {}
    if len(side) == len(first.cast):  # players against one another
        side = side[:1]
    if kit.lead:
        margins = [kit.lead.margin(first, state) for state in states]
    else:
        looks = states[1 : -1 : max(1, -(-(len(states) - 2) // _LOOKS))]
        margins = [_margin_by_playouts(kit, state, side, random) for state in looks]
    leads = [(margin > 0) - (margin < 0) for margin in margins if margin is not None]
    held = [lead for lead in leads if lead]
    changes = sum(was != now for was, now in pairwise(held))
    winner = _result(kit, end, side)
    return {
        "watched": 1,
        "lead_changes": changes,
        "comeback": bool(winner and leads and leads[(len(leads) - 1) // 2] == -winner),
        "first_roll_decides": bool(winner and leads and leads[0] == winner and not changes),
    }


def _result(kit: Kit[Any], end: State[Any], side: Sequence[Id]) -> float:
    """1 if the side has won, -1 if it has lost, and 0 for a draw."""
    return 2 * max(score(kit.game, end, who) for who in side) - 1


def _margin_by_playouts(
    kit: Kit[Any], state: State[Any], side: Sequence[Id], random: Random
) -> int:
    bot = kit.bot(kit.usual_bot, LabSettings())
    ends = (kit.played_out(state, bot, random)[0].state for _ in range(_PLAYOUTS))
    results = [_result(kit, end, side) for end in ends]
    return (results.count(1) >= _CLEAR) - (results.count(-1) >= _CLEAR)


def estimates(kit: Kit[Any], bot: str, styles: Mapping[str, Sums]) -> dict[str, Estimate | None]:
    """From the fights of each bot that played. None stands for what could not be measured."""
    sums = styles[kit.playing_as(bot)]
    pair = [styles[each] for each in skilled_and_plain(kit, bot) if each in styles]
    watched = sums.has("watched")
    return {
        "lead_changes": sums.mean("lead_changes", "watched") if watched else None,
        "comeback": sums.rate("comeback", "watched") if watched else None,
        "first_roll_decides": sums.rate("first_roll_decides", "watched") if watched else None,
        "skill_matters": _skill(kit, *pair) if len(pair) == 2 else None,
    }


def _skill(kit: Kit[Any], skilled: Sums, plain: Sums) -> Estimate:
    """Newcombe's interval for the difference of two rates."""
    good, poor = skilled.rate(kit.players_won), plain.rate(kit.players_won)
    gap = good.value - poor.value
    below = hypot(good.value - good.low, poor.high - poor.value)
    above = hypot(good.high - good.value, poor.value - poor.low)
    return Estimate(gap, gap - below, gap + above)


def section(kit: Kit[Any], bot: str, styles: Mapping[str, Sums]) -> Section:
    sums, found = styles[kit.playing_as(bot)], estimates(kit, bot, styles)

    def said(key: str, percent: bool = True) -> str:
        return each.say(percent) if (each := found[key]) else "not measured"

    if skill := found["skill_matters"]:
        skilled, plain = (
            f"{each} bots ({counted(styles[each].count, 'fight')})"
            for each in skilled_and_plain(kit, bot)
        )
        worth = (
            f"How much more often the players win as {skilled} than as {plain}, against the same "
            "opposition."
        )
    elif skilled_and_plain(kit, bot):
        worth = "The simulation stopped before it came to this."
    else:
        worth = "These bots move at random. Choose the search bot to see what skill adds."
    notes = [kit.lead.meaning if kit.lead else _BY_PLAYOUTS]
    if not 1 - _ONE_SIDED <= sums.rate(kit.players_won).value <= _ONE_SIDED:
        notes.append("This fight is one-sided: the favourite mostly wins, whoever is ahead.")
    figures = [
        Figure(
            "The lead changes",
            said("lead_changes", percent=False),
            "Times in a fight that the side behind goes ahead, before the end.",
        ),
        Figure(
            "The side behind comes back",
            said("comeback"),
            "Fights that are won by the side that was behind halfway through.",
        ),
        Figure(
            "The first roll decides it",
            said("first_roll_decides"),
            f"Fights in which the side ahead after the first {'roll' if kit.lead else 'move'} "
            "never falls behind, and wins.",
        ),
        Figure("Skill matters", skill.say_change(True) if skill else "not measured", worth),
    ]
    return Section("Is it fun?", figures, " ".join(notes))
