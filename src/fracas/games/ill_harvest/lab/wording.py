"""Phrases that best play and the odds share."""

from fractions import Fraction

from fracas.engine.text import counted, listed
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.settings import LabSettings


def percent(value: float, exact: bool, fraction: Fraction | None = None) -> str:
    if not exact:
        return f"about {value:.0%}"
    shown = f"{100 * value:.2f}".rstrip("0").rstrip(".") + "%"
    if 0 < value < 1 and shown in ("0%", "100%"):
        shown = "under 0.01%" if value < 0.5 else "over 99.99%"
    return f"{shown} ({fraction})" if fraction and 2 < fraction.denominator < 10_000 else shown


def side_named(state: State, side: int) -> str:
    return listed(map(state.name, state.running.sides[side]))


def assumptions(state: State, settings: LabSettings) -> str:
    dice = counted(state.options.advantage_dice, "die", "dice")
    exhausting = "anyone may Exhaust for a Trait" if EXHAUST.of(settings) else "nobody Exhausts"
    return (
        f"A draw counts half, Taking the Advantage is worth {dice}, and {exhausting}. "
        "Nobody changes sides."
    )
