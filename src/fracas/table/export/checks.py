"""Checks of an imported log. Each state that an undo could return to must be sound."""

from collections.abc import Iterator
from itertools import compress
from operator import is_not
from typing import Any

from fracas.engine import limits
from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.state import Character, State
from fracas.engine.sheets.keys import check_name
from fracas.engine.sheets.kinds import Name

_MOVED = ("move", "paper", "chat", "undo", "redo")
_LAST_TIME = 2**37  # within the years that a date can hold


class _NarrowedCast(tuple[Character, ...]):
    """A cast that can be indexed as usual, but whose iteration gives only the `few`."""

    few: list[Id]

    def __iter__(self) -> Iterator[Character]:
        return map(self.__getitem__, self.few)


def check_entry(log: Log[Any], entry: Entry, before: State[Any], is_last: bool) -> Iterator[None]:
    """Raise any error if the entry just added is invalid. It yields after each sheet."""
    game, state = log.game, log.state
    known, cast = before.characters, state.characters
    _check_fields(entry, len(known))
    if len(cast) > limits.CHARACTERS:
        raise ValueError("the cast is too large")
    changed = [*compress(range(len(cast)), map(is_not, known, cast)), *range(len(known), len(cast))]
    has_sheet = any("sheet" in fields for _, fields in entry.events)
    if has_sheet or (entry.events and len(cast) > len(known)):
        for who in changed:
            _check_sheet(log, who, cast[who])
            yield
    if is_last or state.options is not before.options:
        _check_state(game, state)
    elif entry.events:
        # The others were checked when they last changed. To check them again at each entry would
        # cost the moves times the cast.
        narrowed = _NarrowedCast(cast)
        narrowed.few = sorted({*changed, *(who for who in game.due(state) if who >= 0)})
        try:
            _check_state(game, state.but(characters=narrowed))
        except Exception:  # a rule may fail in any way for want of those who were left out
            _check_state(game, state)


def _check_state(game: Game[Any], state: State[Any]) -> None:
    if any(game.checks.faults(state)):
        raise ValueError("it breaks an invariant")
    game.as_json(state)
    game.prompts(state)
    Name(or_none=True).read(state.title)


def _check_fields(entry: Entry, cast: int) -> None:
    if (entry.who is not None and entry.who < cast) != (entry.kind in _MOVED):
        raise ValueError("it has no such mover")
    if entry.events and entry.kind not in ("opening", "move", "paper", "chat"):
        raise ValueError("its events would never be applied")
    Name(or_none=True).read(entry.title)
    if not 0 <= entry.at < _LAST_TIME:
        raise ValueError("it has no such date")


def _check_sheet(log: Log[Any], who: Id, sheet: Character) -> None:
    if sheet.id != who:
        raise ValueError("a character is out of place")
    if not sheet.retired:  # a player called GM would be given the GM's place among the seats
        check_name(log.state, sheet, log.game.checks.reserved_names)
    for key in log.game.keys.values():
        key.kind.read(key.kind.write(key.value(log.state, who)))
