"""Whose move it is. The rules let heroes roll in any order; the lab goes round the cast."""

from fracas.engine.entry import load_events
from fracas.engine.log import Log
from fracas.engine.state import Id
from fracas.games.turbopulp.hero_events import Rolled
from fracas.games.turbopulp.scene_events import ConflictEnded
from fracas.games.turbopulp.state import State, awaited


def due(state: State) -> list[Id]:
    """Who could move the fight on now, in the order that bots take them.

    A state does not say which conflict its last roll was in. Start from `starting_state`, and
    set `last_roll` to None before opening another conflict.
    """
    return list(awaited(state)) or rollers(state)


def rollers(state: State) -> list[Id]:
    """The heroes who are in the conflict, starting after whoever rolled last."""
    if not state.conflict:
        return []
    present = [each.id for each in state.characters if each.present]
    last = state.last_roll
    if not (last and last.against):  # a test, or a roll outside any conflict
        return present
    return [who for who in present if who > last.who] + [who for who in present if who <= last.who]


def starting_state(log: Log[State]) -> State:
    """Where the log stops, with the running conflict's last Harmful roll, or none, as the last."""
    for seq in reversed(log.live):
        for event in reversed(list(load_events(log.game, log[seq].events))):
            if isinstance(event, ConflictEnded):
                return log.state.but(last_roll=None)
            if isinstance(event, Rolled) and event.roll.against:
                # The state's own copy knows of any Trait that was used on the roll.
                last = log.state.last_roll
                return log.state if last and last.against else log.state.but(last_roll=event.roll)
    return log.state.but(last_roll=None)
