"""The board and the sheets, in Discord's markup."""

from collections.abc import Iterator

from fracas.discord import markup
from fracas.discord.markup import plain
from fracas.engine.model.state import Character
from fracas.table.view import View
from fracas.view import as_text

_LINE = 1_500  # characters
_MARKUP = {"heading": "### {}", "group": "-# {}", "name": "**{}**", "die": "`{}`"}


def board(view: View) -> Iterator[str]:
    """Yield a line for each character, and lines that say how the table stands."""
    yield from map(_marked_up, as_text.table_lines(view.audience))
    yield "-# For all of one sheet, give /fracas sheet a name."


def sheet(view: View, character: Character) -> Iterator[str]:
    table = view.audience
    yield from map(_marked_up, as_text.sheet_lines(table, table.sheet(character)))
    yield from markup.quotation(character.notes)
    if secret := view.secrets.get(character.id):
        yield from ["**Secret**", *markup.quotation(secret)]


def standing(view: View, name: str) -> str:
    return _marked_up(as_text.standing(view.audience, name))


def _marked_up(line: as_text.Line) -> str:
    spans = (_MARKUP.get(style, "{}").format(plain(text, _LINE)) for text, style in line)
    return markup.cut(" ".join(spans), _LINE)
