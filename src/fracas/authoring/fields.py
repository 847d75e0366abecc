"""Declaring the fields of sheets, states and options, and adding a variant's to its base's."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import MISSING, Field, field, fields, make_dataclass
from inspect import get_annotations
from typing import Any

from fracas import plugins
from fracas.engine import limits
from fracas.engine.model.options import Options
from fracas.engine.model.value import no_field
from fracas.engine.secrecy.redaction import Redacted
from fracas.engine.sheets.keys import Key
from fracas.engine.sheets.kinds import Flag, Invalid, Kind, ListOf, Name, Number, Text

_KINDS: dict[Any, Kind] = {
    bool: Flag(),
    int: Number(-limits.NUMBER),
    str: Text(),
    tuple[str, ...]: ListOf(Name()),
}
_made: dict[tuple[str, str], type] = {}  # by a variant's name, and its attribute that has the class


def sheet_key(default: Any, kind: Kind, help: str) -> Any:
    """Declare a field of a `Character` class that files, forms and `GM: set` can give."""
    return field(default=default, metadata={"kind": kind, "help": help})


def resetting(default: Any, moment: str) -> Any:
    """Declare a field of a variant's sheet or state that goes back to its default at a moment."""
    return field(default=default, metadata={"resets": moment})


def declared_keys(own: tuple[Field[Any], ...]) -> list[Key]:
    declared = (each for each in own if "kind" in each.metadata)
    return [Key(f.name.replace("_", "-"), **f.metadata, basic=True) for f in declared]


def added_keys(own: tuple[Field[Any], ...]) -> Iterator[Key]:
    """A variant's declared keys, and one for each other field of a type that people can type."""
    yield from declared_keys(own)
    for each in own:
        if "kind" not in each.metadata and (kind := _KINDS.get(each.type)):
            yield Key(each.name.replace("_", "-"), kind, "The rules keep track of it.", harm=True)


def within_bounds(owner: Any, values: Mapping[str, Any], own: Container[str]) -> dict[str, Any]:
    """New values, where each of a variant's `own` fields is kept to the kind of its `sheet_key`.

    A number stops at its bounds, and any other value that does not fit is an error. A whole game's
    keys are left alone: there a `Number(1, 9)` is what one starts with, and may well fall to 0.
    """
    kept = dict(values)
    for name, value in values.items():
        kind = owner.__dataclass_fields__[name].metadata.get("kind") if name in own else None
        if isinstance(kind, Number) and isinstance(value, int | float):
            # By arithmetic, so that a secret figure stays muted.
            kept[name] = value + (min(max(value, kind.least), kind.most) - value)
        elif kind and not isinstance(value, Redacted):
            try:
                kind.read(kind.write(value))
            except Invalid as fault:
                raise ValueError(f"“{name}” cannot be {value!r}. {fault}") from None
    return kept


def check_frozen(*classes: type) -> None:
    for each in classes:
        # Without the decorator, a subclass’s own fields would be ignored in silence.
        if get_annotations(each) and not getattr(
            vars(each).get("__dataclass_params__"), "frozen", False
        ):
            raise TypeError(f"{each.__name__} needs @dataclass(frozen=True)")


def check_declarations(options: type[Options], character: Any) -> None:
    if plain := [each.name for each in fields(options) if "first" not in each.metadata]:
        raise TypeError(f"{options.__name__}.{plain[0]} needs option(default, kind, help)")
    for each in (f for one in (options, character) for f in fields(one) if "kind" in f.metadata):
        kind, name = each.metadata["kind"], each.name.replace("_", "-")
        try:
            kind.read(kind.write(each.default))
        except Invalid as fault:
            raise ValueError(f"the default of “{name}” does not fit. {fault}") from None


def extended(base: Any, more: type | None, game: str, role: str) -> Any:
    """A subclass of `base` with the fields and methods of `more`, which is any plain class."""
    given = {} if more is None else dict(vars(more))
    hints = {} if more is None else get_annotations(more, eval_str=True)
    given |= {
        name: each for name, each in given.get("__dataclass_fields__", {}).items() if name in hints
    }
    added, methods = [], {}
    for name in dict.fromkeys([*given, *hints]):
        value = given.get(name, MISSING)
        if name.startswith("__"):
            continue
        old = base.__dataclass_fields__.get(name)
        if role == "options" and name in constants(base):
            methods[name] = value
        elif role == "options" and old and not isinstance(value, Field):
            added.append(_field(name, old.type, field(default=value, metadata=old.metadata)))
        elif old or hasattr(base, name):
            raise ValueError(
                f"the game’s {base.__name__} has “{name}” already. Choose another name"
            )
        elif callable(value) or isinstance(value, property):
            methods[name] = value
        elif role == "options" and not isinstance(value, Field):
            known = [*(each.name for each in fields(base)), *constants(base)]
            raise TypeError(
                f"a new option needs option(default, kind, help). {no_field(base(), name, known)}"
            )
        else:
            added.append(_field(name, hints.get(name), value))
    # No module holds the class, so a worker process finds it by its game.
    methods["__reduce__"] = lambda self: (_blank, (game, role), vars(self))
    _made[game, role] = make_dataclass(
        base.__name__, added, bases=(base,), namespace=methods, frozen=True
    )
    return _made[game, role]


def constants(options: Any) -> list[str]:
    """The class variables of a game's options, which no table may change, but a variant may."""
    own = {each.name for each in fields(options)}
    return [name for name in options.__dataclass_fields__ if name not in own]


def _field(name: str, hint: Any, given: Any) -> tuple[str, Any, Any]:
    default, metadata = (given.default, given.metadata) if isinstance(given, Field) else (given, {})
    if not isinstance(default, int | float | str | tuple | None):
        raise TypeError(f"“{name}” needs a default: a number, a string, a flag, None or a tuple")
    hint = hint or type(default)
    if hint in (tuple, type(None)):
        raise TypeError(f"“{name}” needs a type, such as `tuple[int, ...]` or `Id | None`")
    return name, hint, field(default=default, metadata=metadata)


def _blank(game: str, role: str) -> Any:
    if (game, role) not in _made:
        plugins.load(game)
    return object.__new__(_made[game, role])
