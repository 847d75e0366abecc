"""What is counted in a conflict of Land of Ill Harvest."""

from collections.abc import Mapping, Sequence

from fracas.engine.model.events import Event
from fracas.engine.text import listed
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
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.outcomes import FIRST_SIDE, Lead, Measure

MEASURES = {
    "players_won": Measure("The players win", rate=True),
    "won": Measure(f"A win for {FIRST_SIDE}", rate=True, result=True),
    "drawn": Measure("A draw", rate=True),
    "lost": Measure(f"A loss for {FIRST_SIDE}", rate=True, result=True),
    "fell": Measure("A player’s character falls to zero Blood", rate=True),
    "value": Measure(f"Value to {FIRST_SIDE} (a draw is shared)", result=True),
    "turns": Measure("Turns"),
    "advantages": Measure("Advantages taken"),
    "pain": Measure("Pain taken by the players"),
    "npc_pain": Measure("Pain taken by the GM’s characters"),
    "cool_lost": Measure("Cool lost by the players"),
    "breath_lost": Measure("Breath lost by the players"),
    "blood_lost": Measure("Blood lost by the players"),
    "deaths": Measure("Deaths, on either side"),
}
HEADLINE = ("players_won", "won", "drawn", "turns", "pain", "blood_lost")


def measure(before: State, after: State, events: Sequence[Event]) -> dict[str, float]:
    counts: dict[str, float] = dict.fromkeys(MEASURES, 0)
    cast = before.characters
    pain = [character.pain for character in cast]
    sides = before.conflict.sides if before.conflict else ()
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
            case ConflictOpened():
                sides = event.sides
            case ChangedSides():
                sides = ()
            case ConflictEnded(winners):
                # Two sides that stay as they are need no replay, which would slow every simulation.
                if len(sides) == 2:
                    share = float(winners[0] in sides[0]) if winners else 0.5
                else:
                    share = result(before, events).get(0, 0)
                counts["value"] = share
                counts["drawn" if not winners else "won" if share else "lost"] = 1
                counts["players_won"] = any(who >= 0 and not cast[who].npc for who in winners)
    return counts


def danger(means: Mapping[str, float]) -> str:
    return (
        f"The players win about {means['players_won']:.0%} of such fights, and take "
        f"{means['pain']:.1f} Pain between them. "
        f"One falls to zero Blood in {means['fell']:.0%}."
    )


def rivalry(state: State, events: Sequence[Event], means: Mapping[str, float]) -> str:
    """The forecast by sides, unless the players are all on one."""
    sides = next((each.sides for each in events if isinstance(each, ConflictOpened)), ())
    manned = sum(any(w >= 0 and not state.characters[w].npc for w in side) for side in sides)
    if manned == 1 or not sides:
        return ""
    first, *others = (listed(map(state.name, side)) for side in sides)
    said = (
        f"About {means['won']:.0%} of such fights go to {first}, and {means['lost']:.0%} to "
        f"{others[0] if len(others) == 1 else 'another side'}. {means['drawn']:.0%} are drawn."
    )
    if not manned:
        return said
    return (
        f"{said} The players take {means['pain']:.1f} Pain between them, "
        f"and one falls to zero Blood in {means['fell']:.0%}."
    )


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
