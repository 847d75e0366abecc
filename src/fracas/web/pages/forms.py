"""Forms, generated from declared options and sheet keys.

A field holds its value loosely, as the browser sends it, so a refused form comes back as typed.
"""

import json
import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from starlette.datastructures import FormData

from fracas.engine.model.game import Game
from fracas.engine.model.options import Options
from fracas.engine.model.state import Id, State
from fracas.engine.sheets.keys import Key
from fracas.engine.sheets.kinds import Kind, Ratings


class Field(NamedTuple):
    name: str
    kind: Kind
    help: str
    first: bool  # shown at once; the rest are folded away
    value: Any
    was: Any  # when the form was first drawn: only what differs from it is a change


def _field(name: str, kind: Kind, help: str, first: bool, value: Any) -> Field:
    loose: Any
    if isinstance(kind, Ratings):
        rated = {each: kind.rating.say(rating) for each, rating in value}
        loose = [
            {each: rated[each]} for each in dict.fromkeys([*kind.usual, *rated]) if each in rated
        ]
    elif kind.widget == "list":
        loose = list(value)
    else:
        loose = "" if value == "" else kind.say(value)
    return Field(name, kind, help, first, loose, loose)


def option_fields(options: Options) -> list[Field]:
    declared = options.declared().values()
    return [
        _field(each.name, each.kind, each.help, each.first, options[each.name]) for each in declared
    ]


def sheet_fields(keys: Iterable[Key], state: State[Any], who: Id, secret: str = "") -> list[Field]:
    values = ((key, secret if key.name == "secret" else key.value(state, who)) for key in keys)
    first = (True,) if who >= 0 and state.characters[who].npc else (True, "player")
    return [_field(k.name, k.kind, k.help, k.basic in first, value) for k, value in values]


def new_sheet_fields(game: Game[Any], keys: Iterable[Key], npc: bool = False) -> list[Field]:
    blank = game.state(game.options(), characters=(game.character(0, "", npc),))
    return sheet_fields(keys, blank, 0)


def filled(fields: Iterable[Field], form: FormData) -> list[Field]:
    """The fields as they were sent."""
    sent = []
    for field in fields:
        with suppress(ValueError, RecursionError):
            field = field._replace(was=json.loads(text(form, f"was:{field.name}")))
        sent.append(field._replace(value=_sent(field, form)))
    return sent


def changes(fields: Iterable[Field]) -> dict[str, Any]:
    return {field.name: field.value for field in fields if field.value != field.was}


def _sent(field: Field, form: FormData) -> Any:
    values = _texts(form, field.name)
    if field.kind.widget == "flag":
        return "true" if values else "false"
    if field.kind.widget == "ratings":
        rows = zip(values, _texts(form, f"rating:{field.name}"), strict=False)
        usual = getattr(field.kind, "usual", ())
        return [{name: rating} for name, rating in rows if name and (rating or name not in usual)]
    if field.kind.widget == "list":
        items = [line.strip() for value in values for line in value.split("\n") if line.strip()]
        # Ticked boxes come in the form's order, not in the order that they were marked.
        was = field.was if isinstance(field.was, list) else []
        return sorted(items, key=lambda item: was.index(item) if item in was else len(was))
    return values[0] if values else field.was


def _texts(form: FormData, name: str) -> list[str]:
    return [v.replace("\r\n", "\n").strip() for v in form.getlist(name) if isinstance(v, str)]


def text(form: FormData, name: str) -> str:
    return next(iter(_texts(form, name)), "")


def nonce() -> str:
    """A form's request id, so that a double tap on its button acts once."""
    return secrets.token_urlsafe(18)
