"""Finding whether an event holds the id or the sheet of someone hidden, from its annotations."""

from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import cycle
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from fracas.engine.model.ids import Id
from fracas.engine.model.state import Character, State


def holds_hidden(state: State[Any], value: object, hint: Any = None) -> bool:
    if isinstance(value, int) and (hint is Id or hint == Id):
        return state.is_hidden(value)
    if isinstance(value, Character):
        return value.hidden
    for name, each in _fields_with_ids(type(value)):  # type: ignore[arg-type]
        if holds_hidden(state, getattr(value, name), each):
            return True
    if not (parts := hint and [each for each in get_args(hint) if each is not ...]):
        return False
    if get_origin(hint) in (Union, UnionType):
        return any(holds_hidden(state, value, each) for each in parts)
    if isinstance(value, Mapping):
        value = [each for item in value.items() for each in item]
    pairs = zip(value, cycle(parts)) if isinstance(value, Collection) else ()
    return any(holds_hidden(state, item, each) for item, each in pairs)


@cache
def _fields_with_ids(kind: type) -> tuple[tuple[str, Any], ...]:
    if not (names := _field_names(kind)):
        return ()
    hints = get_type_hints(kind, include_extras=True)
    # Any other plain `int` may be an amount, and to take it for an id would betray the hidden.
    hints |= {"who": Id} if hints.get("who") in (int, int | None) else {}
    return tuple((name, hints[name]) for name in names if _may_hold(hints.get(name)))


def _field_names(kind: Any) -> Collection[str]:
    return [f.name for f in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", ())


def _may_hold(hint: Any) -> bool:
    if hint == Id or isinstance(hint, TypeVar) or _field_names(hint):
        return True
    return any(map(_may_hold, get_args(hint)))
