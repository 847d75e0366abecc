"""What is counted in a conflict of TurboPulp."""

from collections.abc import Mapping, Sequence

from fracas.engine.model.events import Event
from fracas.engine.text import listed
from fracas.games.turbopulp.lab.sound import foes_of, hits_needed
from fracas.games.turbopulp.rules.conditions import fitting
from fracas.games.turbopulp.rules.model.hero_events import (
    Died,
    Doomed,
    Harmed,
    Marked,
    Rolled,
    Scarred,
)
from fracas.games.turbopulp.rules.model.scene_events import ConflictEnded
from fracas.games.turbopulp.rules.model.state import State, awaited
from fracas.lab.outcomes import Lead, Measure
from fracas.lab.wording import share

MEASURES = {
    "won": Measure("The heroes win", rate=True),
    "lost": Measure("The heroes lose", rate=True, result=True),
    "doomed": Measure("A hero becomes Doomed", rate=True),
    "scarred": Measure("A hero is Scarred", rate=True),
    "died": Measure("A hero dies", rate=True),
    "exiled": Measure("A hero is Exiled", rate=True),
    "double_blow": Measure("One blow deals two or more Conditions", rate=True),
    "rolls": Measure("Rolls"),
    "conditions": Measure("Conditions marked"),
    "scars": Measure("Scars taken"),
    "deaths": Measure("Deaths"),
}
HEADLINE = ("won", "doomed", "died", "double_blow", "rolls", "conditions")


def measure(before: State, after: State, events: Sequence[Event]) -> dict[str, float]:
    counts: dict[str, float] = dict.fromkeys(MEASURES, 0)
    for event in events:
        match event:
            case Rolled():
                counts["rolls"] += 1
            case Marked():
                counts["conditions"] += 1
                counts["exiled"] = counts["exiled"] or event.condition == "exile"
            case Harmed() if event.conditions > 1:
                counts["double_blow"] = 1
            case Doomed():
                counts["doomed"] = 1
            case Scarred():
                counts["scars"] += 1
            case Died():
                counts["deaths"] += 1
            case ConflictEnded(result) if result:
                counts["won"], counts["lost"] = result == "won", result == "lost"
    return counts | {"scarred": counts["scars"] > 0, "died": counts["deaths"] > 0}


def danger(means: Mapping[str, float]) -> str:
    fates = {"doomed": "becomes Doomed", "scarred": "is Scarred", "died": "dies"}
    met = [f"{fate} in {share(means[key])}" for key, fate in fates.items() if means[key]]
    worst = f"One {listed(met)}." if met else "Nobody became Doomed or died in any."
    return f"They mark {means['conditions']:.1f} Conditions in each. {worst}"


def _margin(first: State, state: State) -> int | None:
    """TP-6: a race between the last obstacle and the last hero. Shares are cross-multiplied."""
    if state.last_roll is first.last_roll or not state.conflict or awaited(state):
        return None
    return _harm_left(state) * hits_needed(foes_of(first)) - hits_needed(
        foes_of(state)
    ) * _harm_left(first)


def _harm_left(state: State) -> int:
    return sum([len(fitting(state, each)) or 1 for each in state.characters if each.present])


LEAD = Lead(
    _margin,
    "The heroes are ahead when the opposition has lost a greater share of the hits that it can "
    "take than they have of the Conditions that fit. One who is out has none left. "
    "Stress is not counted.",
)
