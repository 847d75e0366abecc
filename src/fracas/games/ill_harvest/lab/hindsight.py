"""What a conflict showed of veiled sheets, taken as known from its start."""

from collections.abc import Sequence
from itertools import pairwise

from fracas.engine.model.ids import Id
from fracas.games.ill_harvest.rules.model.state import State


def hindsight(states: Sequence[State]) -> list[State]:
    """Give each veiled combatant the Traits that they brought, and the Breath that those took."""
    shown: dict[Id, dict[str, int]] = {}
    exhausted: dict[Id, int] = {}
    for before, after in pairwise(each.conflict for each in states if each.conflict):
        for who, names in after.brought.items():
            new = names[len(before.brought.get(who, ())) :]
            rolled = len(after.hands.get(who, ())) - len(before.hands.get(who, ()))
            if who in before.bringing and who not in after.bringing:
                shown.setdefault(who, {})
            elif new:
                exhausted[who] = exhausted.get(who, 0) + 1
            # Traits that come in together show only their sum.
            for place, name in enumerate(new):
                shown.setdefault(who, {})[name] = max(1, (rolled + place) // len(new))
    return [_knowing(state, shown, exhausted) for state in states]


def _knowing(state: State, shown: dict[Id, dict[str, int]], exhausted: dict[Id, int]) -> State:
    for foe in state.cast:
        if foe.veiled and foe.id in shown:
            breath = max(foe.breath, exhausted.get(foe.id, 0) + 1)
            traits, full = tuple(shown[foe.id].items()), max(foe.full_breath, breath)
            state = state.changed(foe.id, traits=traits, breath=breath, full_breath=full)
    return state
