"""The fields of a sheet that no game's template knows of, each with a shape to suit a pencil."""

from dataclasses import Field, fields
from typing import Any, Literal, NamedTuple

from fracas.engine.model.game import Game
from fracas.engine.model.state import Character
from fracas.engine.sheets.kinds import Number, Word
from fracas.plugins import folder_of
from fracas.web.pages.printouts.variant_rules import label

_MOST_STEPS = 11  # in a row of boxes


class PencilField(NamedTuple):
    label: str
    shape: Literal["tick", "scale", "pile", "line"]
    value: object
    help: str
    steps: tuple[object, ...] = ()  # of a scale


def pencil_fields(game: Game[Any], sheet: Character, blank: bool) -> list[PencilField]:
    """List a variant's own fields, or all fields if its game has no `pencil_sheet.html`."""
    templates = folder_of(game.original, "templates")
    has_template = templates and (templates / "pencil_sheet.html").is_file()
    known = {each.name for each in fields(game.original.character if has_template else Character)}
    own = (each for each in fields(sheet) if each.name not in known)
    return [_field(each, getattr(sheet, each.name), blank) for each in own]


def _field(field: Field[Any], value: Any, blank: bool) -> PencilField:
    name = label(field.name)
    kind, help = field.metadata.get("kind"), field.metadata.get("help", "")
    if isinstance(value, bool):
        return PencilField(name, "tick", value and not blank, help)
    if steps := _steps(kind):
        return PencilField(name, "scale", None if blank else value, help, steps)
    if blank or (not kind and not value):
        said = ""
    elif kind:
        said = kind.say(value)
    else:
        said = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    # The table draws a plain tuple of numbers as dice.
    is_dice = not kind and isinstance(value, tuple) and "str" not in str(field.type)
    return PencilField(name, "pile" if is_dice else "line", said, help)


def _steps(kind: object) -> tuple[object, ...]:
    """Return every value of a kind, if it has few enough for a row of boxes."""
    if isinstance(kind, Number) and kind.most - kind.least < _MOST_STEPS:
        return tuple(range(kind.least, kind.most + 1))
    return tuple(kind.words) if isinstance(kind, Word) and len(kind.words) <= _MOST_STEPS else ()
