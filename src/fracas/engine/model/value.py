"""The base of every immutable value in a game's state."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from functools import cache
from inspect import get_annotations
from typing import Any, Self, get_type_hints

from pydantic import TypeAdapter, ValidationError

_new = object.__new__
_set = object.__setattr__
# What the guides promise of the engine's own sheet, state and play.
_DOCUMENTED = {
    *("id", "name", "npc", "dead", "in_scene"),
    *("options", "cast", "sheet", "scene"),
    *("state", "roll", "tell", "set", "emit"),
}


class Value:
    """Mix into a frozen dataclass to get cheap changed copies."""

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed.

        A simulation makes millions, and `dataclasses.replace` would add a quarter or more to its
        time: see `benchmarks/copies.py`.
        """
        values = self.__dict__ | changes
        if len(values) != len(self.__dict__):
            raise TypeError(no_field(self, min(changes.keys() - vars(self)), [*vars(self)]))
        copy = _new(type(self))
        _set(copy, "__dict__", values)
        return copy


def no_field(owner: object, name: str, known: Iterable[str]) -> str:
    """Say that there is no such name, and list those that a designer may use."""
    classes = () if isinstance(owner, tuple) else type(owner).__mro__
    engines = (each for each in classes if each.__module__.startswith("fracas.engine."))
    internal = {name for each in engines for name in (*vars(each), *get_annotations(each))}
    shown = [each for each in known if each in _DOCUMENTED or each not in internal]
    has = ", ".join(shown) or "nothing of its own"
    return f"{type(owner).__name__} has no “{name}”.{suggestion(name, shown)} It has: {has}"


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence, after a space, if one of these is close to a wrong name."""
    near = get_close_matches(name, list(known), n=1, cutoff=0.7)
    return f" Did you mean “{near[0]}”?" if near else ""


@cache
def field_types(kind: Any, beyond: Any = None) -> dict[str, Any]:
    """Return the type of each field of a dataclass, less those inherited from `beyond`."""
    hints = get_type_hints(kind, include_extras=True)
    return {f.name: hints[f.name] for f in fields(kind)[len(fields(beyond)) if beyond else 0 :]}


@cache
def _adapter(kind: type, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(field_types(kind)[name])


def fitting(owner: Value, values: Mapping[str, Any], beyond: Any = None) -> dict[str, Any]:
    """Check new values against their fields' types, since a wrong one could not be stored."""
    kind: Any = type(owner)
    types, fit = field_types(kind, beyond), {}
    for name, value in values.items():
        if name not in types:
            raise TypeError(no_field(owner, name, types))
        fit[name] = tuple(value) if isinstance(value, list) else value
        try:
            if type(value) is not types[name]:
                stored = _adapter(kind, name).validate_python(fit[name])
                # Half of 4 is 2.0, and is 2 once stored. A redacted value must stay as is.
                fit[name] = stored if type(value) in (bool, int, float, str) else fit[name]
        except ValidationError:
            wanted = types[name].__name__ if type(types[name]) is type else types[name]
            raise TypeError(f"“{name}” is declared as {wanted}, and cannot be {value!r}") from None
    return fit


def explain(fault: BaseException) -> None:
    """Add the valid names to an `AttributeError` from a sheet, a state or a play.

    A `__getattr__` would do it too, but would slow the reading of every field.
    """
    if not (isinstance(fault, AttributeError) and fault.name):
        return
    owner = fault.obj
    if is_dataclass(owner) or hasattr(owner, "_fields") or hasattr(owner, "emit"):
        held = [each.name for each in fields(owner)] if is_dataclass(owner) else ["state"]
        own = getattr(owner, "_fields", None) or [*held, *dir(type(owner))]
        known = [name for name in dict.fromkeys(own) if not name.startswith("_")]
        fault.args = (no_field(owner, fault.name, known),)
