"""Reading a cast from a spreadsheet's CSV, into the document that a scenario file would give."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from fracas.engine import limits, names
from fracas.engine.document import Document
from fracas.engine.game import Game
from fracas.engine.kinds import Flag, Invalid, Ratings, items_of, key_form
from fracas.engine.refusal import Refusal
from fracas.engine.sheets import NAME, NPC, Key
from fracas.engine.text import listed, quoted
from fracas.games import GAMES, find_game
from fracas.scenario import columns as headings
from fracas.scenario.columns import Column, read_columns
from fracas.scenario.files import ScenarioError
from fracas.scenario.grids import Cell, Row, cell_at, rows, separators, turned

_SCENARIO = re.compile(
    r"""\A\s*\{|^ *["']?(?:characters|script|rules)["']? *:[^,;\t\n]*$""", re.I | re.M
)
_BLANK = ("", "-", "–", "—", "n/a")
_SUMS = ("total", "totals", "grand total", "sum", "average")
_HOW_TO_SAY = "name the game in a row above the headings, or in a column headed Game"


def read_cast(text: str) -> Document | None:
    """None, if the text is not CSV with a row of headings."""
    found = _find_header(text)
    if not found:
        return None
    separator, line = found
    everything = list(rows(text, separator))
    titles = [row for row in everything if row[0].line < line]
    header, *body = _upright([row for row in everything if row[0].line >= line])
    if len(header) > limits.COLUMNS:
        raise ScenarioError(f"A cast is at most {limits.COLUMNS} columns.", line)
    if not any(map(headings.is_name, header)):
        raise ScenarioError("A cast needs a column headed Name.", line)
    body = [row for row in body if _is_character(row, header)]
    if not body:
        raise ScenarioError("There are no characters under these headings.", line)
    if len(body) > limits.CHARACTERS:
        over = body[limits.CHARACTERS][0].line
        raise ScenarioError(f"A cast is at most {limits.CHARACTERS} characters.", over)
    game = _stated_game(titles, header, body) or _likely_game(header, body)
    columns, unknown = read_columns(game, header)
    if unknown:
        raise headings.unknown_column(game, unknown[0])
    _check_once_each(columns, header)
    document = Document({"game": game.name, "characters": []})
    for index, row in enumerate(body):
        _check_headed(row, header)
        sheet = _sheet(game, columns, row)
        if names.loose(sheet.get(NAME.name, "")) in _SUMS:
            raise ScenarioError("This row holds sums, not a character. Delete it.", row[0].line)
        document.value["characters"].append(sheet)
        document.lines["characters", index] = row[0].line
        for each in columns:
            document.lines["characters", index, each.key.name] = cell_at(row, each.place).line
    return document


def _find_header(text: str) -> tuple[str, int] | None:
    """The separator, and the line of the headings."""
    top, found = text[: limits.CAST_TOP], []
    for separator in separators(top):
        with suppress(ScenarioError):
            for row in islice(rows(top, separator, strict=False), limits.TITLE_ROWS):
                known = sum(map(_is_heading, row[: limits.COLUMNS]))
                if known > 1 or any(
                    headings.is_name(cell) and ":" not in cell.text for cell in row
                ):
                    found.append((known, len(row), -row[0].line, separator))
    if not found:
        return None
    *_, line, separator = max(found, key=lambda each: each[:3])
    # Lists of words turn up in scenario files too, but only under one of their keys.
    above = "\n".join(top.split("\n")[:-line])
    return None if _SCENARIO.search(above) else (separator, -line)


def _is_heading(cell: Cell) -> bool:
    if not cell.text or re.search(r":.", cell.text):
        return False
    return any(headings.column(game, cell) for game in GAMES.values())


def _upright(grid: list[Row]) -> list[Row]:
    """Some sheets give each character a column, and put the headings down the side."""
    first = next(place for place, cell in enumerate(grid[0]) if cell.text)
    down = [cell_at(row, first) for row in grid[: limits.COLUMNS]]
    across = sum(map(_is_heading, grid[0][: limits.COLUMNS]))
    is_turned = across == 1 and 2 * sum(map(_is_heading, down[1:])) >= len(down) > 1
    return turned([row[first:] or row[:1] for row in grid]) if is_turned else grid


def _is_character(row: Row, header: Row) -> bool:
    texts = [cell.text.casefold() for cell in row]
    if texts == [cell.text.casefold() for cell in header] or texts[0].startswith("# "):
        return False
    # Tick boxes, and a game's name, are often filled down past the last character.
    return any(
        text not in (*_BLANK, "false")
        and headings.form_of(heading := cell_at(header, place)) != headings.GAME
        and not headings.is_skipped(heading)
        for place, text in enumerate(texts)
    )


def _stated_game(titles: list[Row], header: Row, body: list[Row]) -> Game[Any] | None:
    places = [n for n, heading in enumerate(header) if headings.form_of(heading) == headings.GAME]
    stated = None
    for cell in (cell_at(row, place) for row in body for place in places):
        try:
            game = find_game(cell.text) if cell.text else stated
        except Invalid as fault:
            raise ScenarioError(f"game: {fault.message}", cell.line) from None
        if stated not in (None, game):
            raise ScenarioError("A cast is for one game, and this row names another.", cell.line)
        stated = game
    title = "".join(headings.form_of(cell) for row in titles for cell in row)
    named = [game for game in GAMES.values() if key_form(game.name) in title]
    return stated or (named[0] if len(named) == 1 else None)


def _likely_game(header: Row, body: list[Row]) -> Game[Any]:
    """The game that knows most of the headings; failing that, the one that the cells suit."""
    read = {game: read_columns(game, header) for game in GAMES.values()}
    faults = {
        game: (len(unknown), any(_misfits(each, body) for each in columns))
        for game, (columns, unknown) in read.items()
    }
    best = [game for game in faults if faults[game] == min(faults.values())]
    if len(best) == 1:
        return best[0]
    # A slip in the one heading that would have told.
    for game in best:
        if any(names.nearest(cell.text, game.keys) for cell in read[game][1]):
            return game
    either = listed((game.title for game in best), "or")
    raise ScenarioError(f"This cast could be for {either}: {_HOW_TO_SAY}.", header[0].line)


def _misfits(column: Column, body: list[Row]) -> bool:
    """Whether a list has numbers in it and should not, or should and has none."""
    texts = [text for row in body if (text := _text(row, column.place))]
    if not texts or not headings.is_many(column.key) or column.item or column.rated_by is not None:
        return False
    rated = any(re.search(r"[\s:=(][0-9]{1,2}\)? ?(?:$|[,;\n])", text) for text in texts)
    return rated != isinstance(column.key.kind, Ratings)


def _check_once_each(columns: list[Column], header: Row) -> None:
    seen = set()
    for each in columns:
        if (each.key.name, each.item) in seen and not (
            headings.is_many(each.key) and not each.item
        ):
            heading = header[each.place]
            raise ScenarioError(f"The column {quoted(heading.text)} is given twice.", heading.line)
        seen.add((each.key.name, each.item))


def _check_headed(row: Row, header: Row) -> None:
    for place, cell in enumerate(row):
        if cell.text and not cell_at(header, place).text:
            raise ScenarioError(
                f"{quoted(cell.text)} is in a column with no heading. Give it one, or # to leave "
                "it out. If a comma has split a cell, put quotes round that cell.",
                cell.line,
            )


def _text(row: Row, place: int) -> str:
    text = cell_at(row, place).text
    return "" if text.casefold() in _BLANK else text


def _sheet(game: Game[Any], columns: list[Column], row: Row) -> dict[str, Any]:
    sheet: dict[str, Any] = {}
    for each in columns:
        if headings.is_many(each.key):
            if found := list(_items(each, row)):
                sheet.setdefault(each.key.name, []).extend(found)
        elif text := cell_at(row, each.place).text if each.key is NAME else _text(row, each.place):
            sheet[each.key.name] = text
    npc = False
    with suppress(Invalid):  # reading the sheet will say so
        npc = Flag().read(sheet.get(NPC.name, "no"))
    # Heroes and foes share columns, so each is filled in where it does not apply.
    return {
        name: value
        for name, value in sheet.items()
        if game.keys[name].suits(npc) or not _is_default(game, game.keys[name], value)
    }


def _items(column: Column, row: Row) -> Iterator[object]:
    text = _text(row, column.place)
    rating = "" if column.rated_by is None else _text(row, column.rated_by)
    if rating and not text and rating != "0":
        raise ScenarioError(f"{quoted(rating)} has no name beside it.", row[0].line)
    if not text:
        return
    if column.item:
        yield {column.item: text}
    elif column.rated_by is not None:
        yield {text: rating}
    elif column.single:
        yield text
    else:
        try:
            yield from items_of(text)
        except Invalid as fault:
            raise ScenarioError(f"{column.key.name}: {fault.message}", row[0].line) from None


def _is_default(game: Game[Any], key: Key, value: object) -> bool:
    blank = game.character(0, "")
    try:
        return value == "0" or key.onto(blank, key.kind.read(value)) == blank
    except Refusal:
        return False
