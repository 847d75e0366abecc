"""Values that can be reckoned with, but not put into words.

A sentence for players is worded from these. So it says "some" where it would quote a secret figure,
or one worked out from it, and it has `UNNAMED` where it would name someone hidden.
"""

import math
import operator
from collections.abc import Callable, Collection
from typing import Any

from fracas.engine.model.casts import EachSheet
from fracas.engine.model.state import C, S, own_fields
from fracas.engine.model.unknown import Unknown
from fracas.engine.secrecy.concealing import Secrecy

UNNAMED = "\0"  # which nobody can type


class Muted:
    plain: Callable[..., Any]  # gives the value as it was
    word = "some"

    def __repr__(self) -> str:
        return self.word

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return self.word


class _Int(Muted, int):
    plain = int.__int__


class _Float(Muted, float):
    plain = float.__float__


class _Text(Muted, str):
    plain, word = str.__str__, "something"


_MUTED: dict[type, type] = {int: _Int, float: _Float, str: _Text}


def mute(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(mute, value))
    return _MUTED[type(value)](value) if type(value) in _MUTED else value


def _method(work_out: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: mute(work_out(self.plain(), *others))


def _reflected(work_out: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda self, other: mute(work_out(other, self.plain()))


# Whatever is worked out from a muted value is muted too.
_BINARY = (operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv)
for _each in (*_BINARY, operator.mod, pow, divmod):
    setattr(Muted, f"__{_each.__name__}__", _method(_each))
    setattr(Muted, f"__r{_each.__name__}__", _reflected(_each))
for _unary in (operator.neg, operator.pos, abs, round, math.floor, math.ceil, math.trunc):
    setattr(Muted, f"__{_unary.__name__}__", _method(_unary))
for _case in (str.capitalize, str.title, str.upper, str.lower):
    setattr(_Text, _case.__name__, _method(_case))


def for_telling(seen: S) -> S:
    """The players' state, with a muted guess for each `Unknown`."""
    return seen.but(characters=_mute_guesses(seen.characters))


def _with_muted_guesses(sheet: C) -> C:
    if sheet.hidden:
        return sheet.but(name=UNNAMED)
    guesses = {name: mute(v.guess) for name, v in vars(sheet).items() if isinstance(v, Unknown)}
    return sheet.but(**guesses) if guesses else sheet


_mute_guesses = EachSheet(_with_muted_guesses)


def with_secrets_muted(secrecy: Secrecy[S], state: S, hidden: Collection[int]) -> S:
    """The true state, in which the rules decide as they would, but can put no secret into words."""

    def muted(sheet: Any) -> Any:
        if sheet.id not in hidden and not state.is_veiled(sheet):
            return sheet
        quiet = sheet.but(**{name: mute(getattr(sheet, name)) for name in own_fields(sheet)})
        if sheet.id in hidden:
            return quiet.but(name=UNNAMED, notes=UNNAMED)
        # Only a field that the game lets through unchanged is no secret.
        known = secrecy.known(quiet) if secrecy.known else {}
        shown = (name for name, value in known.items() if value is getattr(quiet, name))
        return quiet.but(**{name: getattr(sheet, name) for name in shown})

    private = {name: mute(getattr(state, name)) for name in secrecy.private}
    return state.but(characters=tuple(map(muted, state.characters)), **private)
