"""The state as JSON, and the invariants that it must keep."""

from collections.abc import Iterator
from typing import Any

from fracas.games.ill_harvest.rules.model.state import (
    STATS,
    THE_QUESTION,
    Challenge,
    State,
    awaited,
)
from fracas.games.ill_harvest.rules.sheet import is_out


def to_json(state: State) -> dict[str, Any]:
    conflict, cast = state.conflict, state.cast
    hands, sides = (conflict.hands, conflict.sides) if conflict else ({}, ())
    return {
        "characters": {
            character.name: {
                "cool": character.cool,
                "breath": character.breath,
                "blood": character.blood,
                "pain": character.pain,
                "active": list(hands.get(character.id, ())),
                "winded": character.winded,
                "status": character.status,
            }
            for character in cast
        },
        "out": [character.name for character in cast if is_out(state, character.id)],
        "sides": [list(map(state.name, side)) for side in sides if side],
        "winners": None if state.winners is None else list(map(state.name, state.winners)),
        "question": list(hands.get(THE_QUESTION, ())),
        "challenge": _challenge(state, conflict.challenge if conflict else None),
    }


def _challenge(state: State, challenge: Challenge | None) -> dict[str, Any] | None:
    if not challenge:
        return None
    by, target, dice = challenge
    return {"by": state.name(by), "target": state.name(target), "dice": list(dice)}


def faults(state: State) -> Iterator[str]:
    for character in state.characters:
        if not all(0 <= character.now(stat) <= character.full(stat) for stat in STATS):
            yield f"a stat of {character.name} is out of range (IH-1)"
        if character.pain < 0 or (character.pain and not character.blood):
            yield f"{character.name} has Pain that they cannot have (IH-17)"
        if not {*character.recovering, *character.questioned} <= {*STATS}:
            yield f"{character.name} has a stat that does not exist (IH-1)"
        if character.dead and character.blood:
            yield f"{character.name} is dead with Blood left (IH-5)"
    conflict = state.conflict
    if (conflict or state.spoils or state.reckoning) and not awaited(state):
        yield "the game is stopped, and waits for nobody"
    if any(each and each.kind not in STATS for each in (conflict, state.spoils)):
        yield "a conflict is of no known kind (IH-6)"
    if not conflict:
        return
    named = [who for side in conflict.sides for who in side]
    sides, known = {*named}, range(len(state.characters))
    if len(conflict.sides) < 2 or len(sides) < len(named):
        yield "a conflict has one side, or someone is on two (IH-20)"
    if not {*conflict.hands} <= sides == {*conflict.order} <= {*known, *state.voices()}:
        yield "a conflict's sides are not those who are in it (IH-6)"
    if state.spoils or state.reckoning:
        yield "a conflict runs before the last one is settled (IH-17)"
    faces = range(1, state.options.die + 1)
    for who, hand in conflict.hands.items():
        if list(hand) != sorted(hand, reverse=True) or not all(face in faces for face in hand):
            yield f"the Active Dice of {state.name(who)} are not dice in order"
        if not conflict.question and state.characters[who].barred_by(conflict.kind):
            yield f"{state.name(who)} is barred, and still in (IH-4)"
    for who, choice in awaited(state).items():
        if choice != "advantage" and who not in conflict.hands:
            yield f"{state.name(who)} is out, and still awaited (IH-8)"
        if choice == "turn" and not all(conflict.hands.values()):
            yield "a turn is awaited while someone has no dice (IH-13)"
