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
        if (foe := _hit(before, after)) is None:
            continue
        is_cleared = not after.conflict and after.last_conflict == "lost"
        if not is_cleared and all(each.foe != foe for each in after.obstacles):
            felled.add(foe)
        if foe in felled or not _is_graze(after):
            hits[-1][foe] += 1
    known = []
    for state, so_far in zip(states, hits, strict=True):
        for foe, total in hits[-1].items():
            if foe < len(state.characters) and state.characters[foe].veiled:
                withstands = total + (foe not in felled)
                taken = min(so_far[foe], withstands - 1)  # it may have entered again
                state = state.changed(foe, withstands=withstands, taken=taken)
        known.append(state)
    return known


def _is_graze(state: State) -> bool:
    """TP-24: whether the last Hit dealt Stress, and perhaps no Condition."""
    options, roll = state.options, state.last_roll
    return bool(options.stress and options.npc_stress and roll and roll.outcome == "weak")


def _hit(before: State, after: State) -> Id | None:
    """The foe on whom a Hit landed between these states, if one did."""
    roll = after.last_roll
    is_new = roll is not before.last_roll  # two in a row may be equal
    has_stood = not after.open_roll and (before.open_roll or is_new)
    if not (roll and has_stood and roll.harmful and roll.outcome != "miss"):
        return None
    return roll.against.foe if roll.against in before.obstacles and roll.against else None
