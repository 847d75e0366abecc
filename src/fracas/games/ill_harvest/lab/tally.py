"""What is counted in a conflict of Land of Ill Harvest."""

from collections.abc import Mapping, Sequence

from fracas.engine.model.events import Event, StateChanged
from fracas.games.ill_harvest.lab.sides import result
from fracas.games.ill_harvest.rules.model.conflict_events import (
    Answered,
    Challenged,
    ChangedSides,
    ConflictEnded,
    ConflictOpened,
    Passed,
)
from fracas.games.ill_harvest.rules.model.sheet_events import Died, Hit, PainChanged
from fracas.games.ill_harvest.rules.model.state import Conflict, State
from fracas.lab.outcomes import FIRST_SIDE, Lead, Measure, players_side
from fracas.lab.wording import share

MEASURES = {
    "players_won": Measure("The players win", rate=True),
    "won": Measure(f"A win for {FIRST_SIDE}", rate=True, result=True),
    "drawn": Measure("A draw", rate=True),
    "lost": Measure(f"A loss for {FIRST_SIDE}", rate=True, result=True),
    "fell": Measure("A player’s character falls to zero Blood", rate=True, toll=True),
    "died": Measure("A player’s character dies", rate=True, toll=True),
    "value": Measure(f"Value to {FIRST_SIDE} (a draw is shared)", result=True),
    "turns": Measure("Turns"),
    "advantages": Measure("Advantages taken"),
    "pain": Measure("Pain taken by the players", toll=True),
    "pain_left": Measure("Pain that the players still carry"),
    "npc_pain": Measure("Pain taken by the GM’s characters"),
    "cool_lost": Measure("Cool lost by the players", toll=True),
    "breath_lost": Measure("Breath lost by the players", toll=True),
    "blood_lost": Measure("Blood lost by the players", toll=True),
    "deaths": Measure("Deaths, on either side", toll=True),
}
HEADLINE = ("players_won", "drawn", "turns", "pain", "blood_lost")


def measure(before: State, after: State, events: Sequence[Event]) -> dict[str, float]:
    counts: dict[str, float] = dict.fromkeys(MEASURES, 0)
    cast = after.characters  # the move that is tried may have added someone
    pain = [each.pain for each in (*before.characters, *cast[len(before.characters) :])]
    sides = before.conflict.sides if before.conflict else ()
    ours = players_side(before, sides)
    for event in events:
        match event:
            case Challenged() | Passed():
                counts["turns"] += 1
            case Answered():
                counts["advantages"] += event.advantage
            case PainChanged():
                counts["npc_pain" if cast[event.who].npc else "pain"] += max(
                    0, event.to - pain[event.who]
                )
                pain[event.who] = event.to
            case Hit() if not cast[event.who].npc:
                counts[f"{event.stat}_lost"] += 1
                counts["fell"] = counts["fell"] or (event.stat == "blood" and not event.to)
            case Died():
                counts["deaths"] += 1
                counts["died"] = counts["died"] or not cast[event.who].npc
            case ConflictOpened():
                sides, ours = event.sides, players_side(before, event.sides)
            case StateChanged({"conflict": Conflict(turn=None, challenge=None)}, ""):  # `end_turn`
                counts["turns"] += 1
            case ChangedSides():
                sides = ()
            case ConflictEnded(winners):
                # Two sides that stay as they are need no replay, which would slow every simulation.
                if len(sides) == 2:
                    part = float(winners[0] in sides[0]) if winners else 0.5
                else:
                    part = result(before, events).get(0, 0)
                counts["value"] = part
                counts["drawn" if not winners else "won" if part else "lost"] = 1
                counts["players_won"] = any(who in ours for who in winners)
    counts["pain_left"] = sum([each.pain for each in after.characters if not each.npc])
    return counts


def danger(means: Mapping[str, float]) -> str:
    fates = (("fell", "falls to zero Blood"), ("died", "dies"))
    risks = [f"{fate} in {share(means[key])}" for key, fate in fates if means[key]]
    risk = f"One {' and '.join(risks)}." if risks else "None of them fell in any."
    return f"The players take {means['pain']:.1f} Pain between them. {risk}"


def _margin(first: State, state: State) -> int | None:
    running = state.conflict
    if not running or running.bringing or running.mid_exchange or running.empty_handed:
        return None
    pips = [sum([sum(running.hands.get(who, ())) for who in side]) for side in running.sides]
    return pips[0] - max(pips[1:])


LEAD = Lead(
    _margin,
    "A side is ahead when its Active Dice add up to more as a turn begins. "
    "Traits in reserve are not counted.",
)
