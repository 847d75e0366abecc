"""What a conflict showed of veiled foes, taken as known from its start."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from fracas.engine.model.ids import Id
from fracas.games.turbopulp.rules.model.state import State


def hindsight(states: Sequence[State]) -> list[State]:
    """A veiled foe withstands the Hits that felled it, or one more than it was seen to take."""
    hits, felled = [Counter[Id]()], set()
    for before, after in pairwise(states):
        hits.append(hits[-1].copy())
        if (foe := _hit(before, after)) is not None:
            hits[-1][foe] += 1
            if all(each.foe != foe for each in after.obstacles):
                felled.add(foe)
    known = []
    for state, so_far in zip(states, hits, strict=True):
        for foe, total in hits[-1].items():
            if foe < len(state.characters) and state.characters[foe].veiled:
                withstands = total + (foe not in felled)
                taken = min(so_far[foe], withstands - 1)  # it may have entered again
                state = state.changed(foe, withstands=withstands, taken=taken)
        known.append(state)
    return known


def _hit(before: State, after: State) -> Id | None:
    """The foe on whom a Hit landed between these states, if one did."""
    roll = after.last_roll
    has_stood = not after.open_roll and (before.open_roll or roll != before.last_roll)
    if not (roll and has_stood and roll.harmful and roll.outcome != "miss"):
        return None
    return roll.against.foe if roll.against in before.obstacles and roll.against else None
