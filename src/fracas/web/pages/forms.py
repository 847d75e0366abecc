"""Forms, generated from declared options and sheet keys.

A field holds its value loosely, as the browser sends it, so a refused form comes back as typed.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, BinaryIO, NamedTuple

import pydantic
from pydantic import TypeAdapter
from starlette.datastructures import FormData, UploadFile

from fracas.engine.campaign import premise
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.options import Options
from fracas.engine.model.state import State
from fracas.engine.sheets.keys import HIDDEN, Key, players_keys
from fracas.engine.sheets.kinds import Gauge, Kind, Name, Number, Ratings, Text
from fracas.table.seats import link_token
from fracas.table.view import View

TITLE = "table-name"
PITCH = "pitch"
EXAMPLES = "example-"  # and then a sheet's key

_NONCE_BYTES = 24  # as many as a token, since tokens are derived from it
_ONE_VALUE = TypeAdapter(str)
_SHAPES: dict[str, TypeAdapter[Any]] = {
    "list": TypeAdapter(list[str]),
    "ratings": TypeAdapter(
        list[Annotated[dict[str, str], pydantic.Field(min_length=1, max_length=1)]]
    ),
}


class Field(NamedTuple):
    name: str
    kind: Kind
    help: str
    first: bool  # shown at once; the rest are folded away
    value: Any
    was: Any  # when the form was drawn
    now: Any  # at the table
    meanwhile: str = ""  # what it became while the form was open, if the form must say so
    house: bool = False  # a house rule, which has a fold of its own

    @property
    def label(self) -> str:
        words = self.name.replace("-", " ").capitalize()
        return words.replace("Npc", "NPC").replace(" gm", " GM")

    @property
    def is_touched(self) -> bool:
        return bool(self.value != self.was)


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
    return Field(name, kind, help, first, loose, loose, loose)


def title_field(title: str) -> Field:
    return _field(TITLE, Name(), "What everyone’s front page calls it.", True, title)


def premise_fields(view: View) -> list[Field]:
    help = "A few lines on the story, which open the invitation."
    fields = [_field(PITCH, Text(), help, True, view.state.premise.pitch)]
    for key, some in premise.examples_at(view.game, view.state).items():
        help = "Offered to players as they make their characters. With none, the game’s own are."
        fields.append(_field(EXAMPLES + key, premise.EXAMPLES, help, True, some))
    return fields


def option_fields(options: Options) -> list[Field]:
    declared = options.declared().values()
    return [
        _field(o.name, o.kind, o.help, o.first, options[o.name])._replace(house=o.house)
        for o in declared
    ]


def sheet_fields(keys: Iterable[Key], state: State[Any], who: Id, secret: str = "") -> list[Field]:
    keys = (key.at(state.options) for key in keys)
    values = ((key, secret if key.name == "secret" else key.value(state, who)) for key in keys)
    first = (True,) if who >= 0 and state.characters[who].npc else (True, "player")
    return [_field(k.name, k.kind, k.help, k.basic in first, value) for k, value in values]


def draft_fields(game: Game[Any], state: State[Any], who: Id) -> list[Field]:
    """Return the fields that a player fills in. For a gauge, they give only its full value."""
    fields = []
    for key in players_keys(game.keys, state.options).values():
        kind, value = key.kind, key.value(state, who)
        if isinstance(kind, Gauge):
            kind, value = Number(), value[1]
        fields.append(_field(key.name, kind, key.help, True, value))
    return fields


def blank_state(view: View, npc: bool = False) -> State[Any]:
    """Return a state that has the table's options and a single blank sheet."""
    game = view.game
    state: State[Any] = game.state(view.state.options, characters=(game.character(0, "", npc),))
    return state


def new_sheet_fields(view: View, keys: Iterable[Key], npc: bool = False) -> list[Field]:
    blank = blank_state(view, npc)
    # Hiding a foe afterwards is too late, since the players have been told of it.
    return [
        field._replace(first=True, value="true") if field.name == HIDDEN.name else field
        for field in sheet_fields(keys, blank, 0)
    ]


def filled(fields: Iterable[Field], form: FormData) -> list[Field]:
    """Return the fields with the values that were sent. One that the form lacks is unchanged."""
    sent = []
    for field in fields:
        if field.name in form or f"was:{field.name}" in form:
            field = field._replace(was=_was(field, form))
            field = field._replace(value=_sent(field, form))
        sent.append(field)
    return sent


def _was(field: Field, form: FormData) -> Any:
    with suppress(ValueError):
        shape = _SHAPES.get(field.kind.widget, _ONE_VALUE)
        return shape.validate_json(text(form, f"was:{field.name}"))
    return field.now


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
        was = field.was
        return sorted(items, key=lambda item: was.index(item) if item in was else len(was))
    return values[0] if values else field.was


def _texts(form: FormData, name: str) -> list[str]:
    return [v.replace("\r\n", "\n").strip() for v in form.getlist(name) if isinstance(v, str)]


def text(form: FormData, name: str) -> str:
    return next(iter(_texts(form, name)), "")


def nonce() -> str:
    """Make a form's request id, so that a double tap on its button acts once."""
    return secrets.token_urlsafe(_NONCE_BYTES)


def file(form: FormData, name: str) -> BinaryIO | None:
    """Return the file that was chosen in this field, if any. It closes with the form."""
    sent = form.get(name)
    return sent.file if isinstance(sent, UploadFile) and sent.size else None


def submission_token(path: str, form: FormData) -> str:
    """Derive a secret from a form's nonce and values, so that a repeat gets the same one."""
    sent = [(k, v if isinstance(v, str) else (v.filename, v.size)) for k, v in form.multi_items()]
    drawn = text(form, "nonce")
    return link_token(nonce() if len(drawn) < _NONCE_BYTES else ascii(drawn), ascii((path, sent)))
