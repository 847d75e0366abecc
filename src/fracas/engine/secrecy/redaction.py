"""Redacted values, which compute as usual but print as "some".

A sentence for players is worded from these. So it says "some" where it would quote a secret figure,
or one worked out from it, and it has `UNNAMED` where it would name someone hidden.
"""

import math
import operator
from collections.abc import Callable, Collection
from typing import Any

from fracas.engine.model.sheet_cache import CachedSheetMap
from fracas.engine.model.state import C, S, own_fields
from fracas.engine.model.unknown import Unknown
from fracas.engine.secrecy.player_state import Secrecy

UNNAMED = "\0"  # which nobody can type


class Redacted:
    plain: Callable[..., Any]  # gives the value as it was
    word = "some"

    def __repr__(self) -> str:
        return self.word

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return self.word


class _Int(Redacted, int):
    plain = int.__int__


class _Float(Redacted, float):
    plain = float.__float__


class _Text(Redacted, str):
    plain, word = str.__str__, "something"


_REDACTED: dict[type, type] = {int: _Int, float: _Float, str: _Text}


def redact(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(redact, value))
    return _REDACTED[type(value)](value) if type(value) in _REDACTED else value


def _method(work_out: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: redact(work_out(self.plain(), *others))


def _reflected(work_out: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda self, other: redact(work_out(other, self.plain()))


# Whatever is worked out from a redacted value is redacted too.
_BINARY = (operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv)
for _each in (*_BINARY, operator.mod, pow, divmod):
    setattr(Redacted, f"__{_each.__name__}__", _method(_each))
    setattr(Redacted, f"__r{_each.__name__}__", _reflected(_each))
for _unary in (operator.neg, operator.pos, abs, round, math.floor, math.ceil, math.trunc):
    setattr(Redacted, f"__{_unary.__name__}__", _method(_unary))
for _case in (str.capitalize, str.title, str.upper, str.lower):
    setattr(_Text, _case.__name__, _method(_case))


def with_redacted_guesses(seen: S) -> S:
    """Return the players' state, with a redacted guess for each `Unknown`."""
    return seen.but(characters=_redact_cast(seen.characters))


def _redact_sheet(sheet: C) -> C:
    if sheet.hidden:
        return sheet.but(name=UNNAMED)
    guesses = {name: redact(v.guess) for name, v in vars(sheet).items() if isinstance(v, Unknown)}
    return sheet.but(**guesses) if guesses else sheet


_redact_cast = CachedSheetMap(_redact_sheet)


def with_secrets_redacted(secrecy: Secrecy[S], state: S, hidden: Collection[int]) -> S:
    """Return the true state with its secrets redacted, so that no sentence can quote one."""

    def redacted_sheet(sheet: Any) -> Any:
        if sheet.id not in hidden and not state.is_veiled(sheet):
            return sheet
        quiet = sheet.but(**{name: redact(getattr(sheet, name)) for name in own_fields(sheet)})
        if sheet.id in hidden:
            return quiet.but(name=UNNAMED, notes=UNNAMED)
        # Only a field that the game lets through unchanged is no secret.
        known = secrecy.known(quiet) if secrecy.known else {}
        shown = (name for name, value in known.items() if value is getattr(quiet, name))
        return quiet.but(**{name: getattr(sheet, name) for name in shown})

    private = {name: redact(getattr(state, name)) for name in secrecy.private}
    return state.but(characters=tuple(map(redacted_sheet, state.characters)), **private)
