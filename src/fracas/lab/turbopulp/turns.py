"""Whose move it is. The rules let heroes roll in any order; the lab goes round the cast."""

from fracas.engine.state import Id
from fracas.games.turbopulp.state import State, awaited


def due(state: State) -> list[Id]:
    """Who could move the fight on now, in the order that bots take them."""
    return list(awaited(state)) or rollers(state)


def rollers(state: State) -> list[Id]:
    """The heroes who are in the conflict, starting after whoever rolled last."""
    if not state.conflict:
        return []
    present = [each.id for each in state.characters if each.present]
    last = -1 if state.last_roller is None else state.last_roller
    return [who for who in present if who > last] + [who for who in present if who <= last]
