"""The state as JSON, and the invariants that it must keep."""

from collections.abc import Iterator
from typing import Any

from fracas.authoring import GM, Id
from fracas.games.turbopulp.rules.model.state import (
    CORE_SKILLS,
    OUTCOMES,
    TRACKS,
    Character,
    State,
    awaited,
)
from fracas.games.turbopulp.rules.model.wording import in_words


def to_json(state: State) -> dict[str, Any]:
    cast, roll = state.cast, state.last_roll
    return {
        "characters": {each.name: _foe(each) if each.npc else _hero(each) for each in cast},
        "out": [each.name for each in cast if each.out and not (each.elsewhere or each.npc)],
        "threat": state.threat,
        "obstacles": list(map(state.called, state.obstacles)),
        "last_roll": roll and {"score": roll.score, "outcome": roll.outcome},
        "last_conflict": state.last_conflict,
    }


def _foe(foe: Character) -> dict[str, Any]:
    return {"stress": foe.stress, "taken": foe.taken}


def _hero(hero: Character) -> dict[str, Any]:
    return {
        "conditions": list(hero.conditions),
        "doomed": hero.doomed,
        "stress": hero.stress,
        "nonlethal_stress": hero.nonlethal_stress,
        "scars": list(hero.scars),
        "hostile": list(hero.hostile),
        "exile_threat": hero.exile_threat,
        "status": hero.status,
        "luck": hero.luck[0],
        "elsewhere": hero.elsewhere,
    }


def winners(state: State) -> tuple[Id, ...] | None:
    if state.last_conflict == "won":
        return tuple(each.id for each in state.cast if not each.npc)
    return (GM,) if state.last_conflict else None


def faults(state: State) -> Iterator[str]:
    if state.threat < 0:
        yield "the pool is overdrawn (TP-5)"
    if state.obstacles and not state.conflict:
        yield "an obstacle stands in no conflict (TP-6)"
    if state.last_roll and state.last_roll.outcome not in OUTCOMES:
        yield "a roll has no result (TP-2)"
    still_in = any(hero.present for hero in state.heroes)
    if state.conflict and not awaited(state) and not (state.obstacles and still_in):
        yield "a conflict is over, and not judged (TP-6)"
    for hero in state.heroes:
        yield from (f"{hero.name} {fault}" for fault in _faults_of(state, hero))


def _faults_of(state: State, hero: Character) -> Iterator[str]:
    marked, options = hero.conditions, state.options
    if len(marked) > options.doomed_at or len(set(marked) & set(options.conditions)) < len(marked):
        yield "has Conditions that cannot be marked (TP-8, TP-16)"
    if len(marked) == options.doomed_at and not hero.doomed:
        yield f"has {in_words(len(marked))} Conditions, and is not Doomed (TP-16)"
    if len(set(hero.scars) & set(CORE_SKILLS)) < len(hero.scars):
        yield "has Scars that cannot be taken (TP-19)"
    if hero.out and not state.conflict:
        yield "is out of no conflict (TP-6)"
    if options.stress and not all(0 <= getattr(hero, t) <= hero.limit for t in TRACKS):
        yield "has Stress out of range (TP-22)"
    if min(hero.to_mark, hero.to_clear, hero.exile_threat, hero.luck[0]) < 0:
        yield "has a count below 0"
