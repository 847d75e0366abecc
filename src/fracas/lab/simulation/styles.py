"""Whether a figure is about the game, or only about how the bots play it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from fracas.lab.kits import kit_of
from fracas.lab.simulation import fun
from fracas.lab.simulation.sums import Estimate
from fracas.lab.simulation.trials import Case

STYLES = ("sound", "cautious", "reckless")
_FEWEST, _ONE_IN = 300, 4  # fights in each other style; or one for so many in the style asked for
_WORDS = {"players_won": "they win", "alive": "the share who live goes"}
_CHANGES = {
    "players_won": "the change in their wins goes",
    "alive": "the change in their survival goes",
}

Figures = Mapping[str, Mapping[str, Estimate]]  # by style, and then by key


def rivals(case: Case, n: int) -> dict[str, Case]:
    """The same case with the players in each other style, against the same opposition."""
    kit, plan = kit_of(case.start.game), case.plan
    styles = [each for each in STYLES if each in kit.bots]
    styles += fun.skilled_and_plain(kit, plan.bot) if plan.fun else ()
    rest = replace(plan, npc_bot=plan.npc_bot or plan.bot, fun=False)
    return {
        style: case._replace(plan=replace(rest, bot=style), most=max(_FEWEST, n // _ONE_IN))
        for style in styles
        if style != kit.playing_as(plan.bot)
    }


def as_json(found: Figures) -> dict[str, object]:
    return {style: {k: e._asdict() for k, e in each.items()} for style, each in found.items()}


def qualified(lead: str, found: Figures, of_changes: bool = False, where: str = "") -> str:
    """A first sentence, with the range of each figure on which the styles disagree."""
    said = []
    for key, words in (_CHANGES if of_changes else _WORDS).items():
        # Moving at random is no style of play.
        by_style = {s: each[key] for s, each in found.items() if key in each and s != "random"}
        if spread := _disagreement(by_style, _points if of_changes else "{:.0%}".format):
            said.append(f"{words} {spread}")
    if not said:
        return lead
    first, stop, rest = lead.removesuffix(".").partition(". “")
    joined = f"{first}; and" if ", but " in first else f"{first}, but"
    return f"{joined} the players’ style matters: {where}{', and '.join(said)}{stop}{rest}."


def _points(change: float) -> str:
    return f"{100 * change:+z.0f} points"


def _disagreement(found: Mapping[str, Estimate], say: Callable[[float], str]) -> str:
    """The range of a figure, if the intervals of some two styles do not meet."""
    if not found or max(e.low for e in found.values()) <= min(e.high for e in found.values()):
        return ""
    least, *_, most = sorted(found, key=lambda style: found[style].value)
    low, high = say(found[least].value), say(found[most].value)
    return f"from {low} with {least} play to {high} with {most} play" if low != high else ""
