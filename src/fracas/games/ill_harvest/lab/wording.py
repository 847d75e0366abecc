"""Phrases that best play and the odds share."""

from fractions import Fraction

from fracas.engine.text import counted, listed
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.lab.model.packing import rules_of
from fracas.games.ill_harvest.lab.model.position import Rules
from fracas.games.ill_harvest.lab.solver.running import is_endless
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.turns import can_exhaust
from fracas.lab.settings import LabSettings

ERROR = 4  # points in 100, as `benchmarks/estimates.py` measures it where a short search fails
_MEASURED_DICE = 30  # the most in play in the positions that it was measured on


def margin(state: State) -> str:
    """How far out a judged chance may be."""
    said = f"Such estimates are out by about {ERROR} points on average"
    if rules_of(state) != Rules():
        return f"{said} under the usual rules. That was not measured under this table’s."
    if sum(map(len, state.running.hands.values())) > _MEASURED_DICE:
        return f"{said} in fights small enough to solve. This one is larger."
    return f"{said}."


def too_large(state: State) -> str:
    if is_endless(rules_of(state)):
        return "With so many dice for the Advantage play may never end"
    return "It is too large to solve in the time"


def percent(value: float, exact: bool, fraction: Fraction | None = None) -> str:
    if not exact:
        return f"about {value:.0%}"
    shown = f"{100 * value:.2f}".rstrip("0").rstrip(".") + "%"
    if 0 < value < 1 and shown in ("0%", "100%"):
        shown = "under 0.01%" if value < 0.5 else "over 99.99%"
    return f"{shown} ({fraction})" if fraction and 2 < fraction.denominator < 10_000 else shown


def side_named(state: State, side: int) -> str:
    return listed(map(state.name, state.running.sides[side]))


def premise(settings: LabSettings) -> str:
    if EXHAUST.of(settings):
        return "With best play"
    return "If nobody ever Exhausts, but play is otherwise at its best"


def assumptions(state: State, settings: LabSettings) -> str:
    dice = counted(state.options.advantage_dice, "die", "dice")
    exhausting = "anyone may Exhaust for a Trait" if EXHAUST.of(settings) else "nobody Exhausts"
    if not any(can_exhaust(state, who) for who in state.running.hands):
        exhausting = "nobody has a Trait that they could Exhaust for"
    return (
        f"A draw counts half, Taking the Advantage is worth {dice}, and {exhausting}. "
        "Nobody changes sides."
    )
