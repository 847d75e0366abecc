"""Reading a cast from a spreadsheet's cells, into the document that a scenario file would give."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from fracas.engine import limits
from fracas.engine.model.game import Game
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.sheets import cells
from fracas.engine.sheets.document import Caution, Document
from fracas.engine.sheets.keys import HIDDEN, NAME, NPC, Key
from fracas.engine.sheets.kinds import Flag, Invalid, Ratings, items_of, key_form
from fracas.engine.text import listed, quoted
from fracas.plugins import find_game, own_games
from fracas.scenario.casts import columns as headings
from fracas.scenario.casts.columns import Column, read_columns
from fracas.scenario.casts.grids import Row, cell_at
from fracas.scenario.casts.layout import Layout
from fracas.scenario.casts.merges import unmerged
from fracas.scenario.files import ScenarioError

_RATED = re.compile(
    rf"(?:[\s:=(\[–—](?=[x×]?[0-9]{{1,2}}(?![0-9])){cells.DICE}|\w[\s:(]*{cells.DOTS}(?! ?\w))"
    r"[)\]]?\.? ?(?:$|[,;\n])",
    re.IGNORECASE,
)
_BLANK = ("", "-", "–", "—", "n/a")
_SUMS = ("total", "totals", "grand total", "sum", "average")
_HOW_TO_SAY = "name the game in a row above the headings, or in a column headed Game"


def read_cast(grid: list[Row], layout: Layout, is_ragged: bool = False) -> Document:
    """In ragged CSV, a cell with no heading may be the end of one that a comma has split."""
    line = layout.line
    titles, header, body = layout.parts(grid)
    if len(header) > limits.COLUMNS:
        raise ScenarioError(f"A cast is at most {limits.COLUMNS} columns.", line)
    if not any(map(headings.is_name, header)):
        raise ScenarioError("A cast needs a column headed Name.", line)
    body = list(unmerged(header, body, lambda row: _is_character(row, header)))
    name = next(place for place, heading in enumerate(header) if headings.is_name(heading))
    sums = [cell for row in body if names.loose((cell := cell_at(row, name)).text) in _SUMS]
    body = [row for row in body if cell_at(row, name) not in sums]
    if not body:
        raise ScenarioError("There are no characters under these headings.", line)
    if len(body) > limits.CHARACTERS:
        over = body[limits.CHARACTERS][0].line
        raise ScenarioError(f"A cast is at most {limits.CHARACTERS} characters.", over)
    game = _stated_game(titles, header, body) or _likely_game(header, body)
    columns, unknown = read_columns(game, header)
    for place in unknown:
        headings.check_not_misspelt(game, header[place], columns)
    _check_once_each(columns, header)
    document = Document({"game": game.name, "characters": []}, is_cast=True)
    document.warnings += _left_out(game, header, body, unknown, is_ragged)
    for index, row in enumerate(body):
        document.value["characters"].append(_sheet(game, columns, row))
        document.lines["characters", index] = row[0].line
        for each in columns:
            document.lines["characters", index, each.key.name] = cell_at(row, each.place).line
    document.warnings += _hidden([header[each.place] for each in columns], name, body)
    document.warnings += _lone_names(columns, body, "row" if layout.side is None else "column")
    document.warnings += _lost_merges(document)
    document.warnings += [
        Caution(f"{quoted(c.text)} holds sums, and is left out.", c.line) for c in sums
    ]
    return document


def _left_out(
    game: Game[Any], header: Row, body: list[Row], unknown: list[int], is_ragged: bool
) -> Iterator[Caution]:
    """Name the columns that hold something and are not read."""
    extra = []
    for place in range(max(map(len, body))):
        heading = cell_at(header, place)
        if not (first := next((row[place] for row in body if _text(row, place)), None)):
            continue
        if place in unknown:
            extra.append(heading)
        elif not heading.text and is_ragged:
            raise ScenarioError(
                f"{quoted(first.text)} is in a column with no heading. Give it one, or # to leave "
                "it out. If a comma has split a cell, put quotes round that cell.",
                first.line,
            )
        elif not heading.text:
            what = f"The column that holds {quoted(first.text)} is left out"
            yield Caution(f"{what}, since it has no heading.", first.line)
    if extra:
        named = listed(quoted(heading.text) for heading in extra)
        what = f"The columns {named} are" if extra[1:] else f"The column {named} is"
        yield Caution(f"{what} left out, as no part of a sheet for {game.title}.", extra[0].line)


def _hidden(header: Row, name: int, body: list[Row]) -> Iterator[Caution]:
    """A filter hides rows that are wanted, so they are read, as they would be from CSV."""
    labels = [*header, *(cell_at(row, name) for row in body)]
    if hidden := [cell for cell in labels if cell.is_hidden]:
        yield Caution(
            f"Hidden rows and columns are read too: {listed(quoted(c.text) for c in hidden)}. "
            "To leave one out, delete it, or start its first cell with “# ”.",
            hidden[0].line,
        )


def _lost_merges(document: Document) -> Iterator[Caution]:
    """CSV has no merged cells, so of several foes who shared one, only the first is hidden."""
    for index, (before, sheet) in enumerate(pairwise(document.value["characters"]), 1):
        if _is_ticked(before, HIDDEN) and NPC.name not in sheet:
            yield Caution(
                f"{quoted(sheet.get(NAME.name, ''))} follows a hidden character and has nothing "
                "under NPC, so is read as a player’s, whom everyone sees. If those cells were "
                "merged, fill in each, or save the cast as a workbook.",
                document.lines["characters", index],
            )


def _is_ticked(sheet: dict[str, Any], key: Key) -> bool:
    with suppress(Invalid):  # reading the sheet will say so
        return Flag().read(sheet.get(key.name, "no"))
    return False


def _lone_names(columns: list[Column], body: list[Row], what: str) -> list[Caution]:
    """A name with nothing beside it, among full rows, is often the title of a group."""
    name = next(each.place for each in columns if each.key.name == NAME.name)
    others = [each.place for each in columns if each.place != name]
    lone = [
        cell_at(row, name)
        for row in body
        if all(_text(row, place).casefold() in ("", "false") for place in others)
    ]
    return [
        Caution(
            f"The {what} {quoted(cell.text)} has only a name, and is read as a character. "
            f"If it is the title of a group, delete the {what} or start it with “# ”.",
            cell.line,
        )
        for cell in lone
        if len(lone) < len(body)
    ]


def _is_character(row: Row, header: Row) -> bool:
    texts = [cell.text.casefold() for cell in row]
    if texts == [cell.text.casefold() for cell in header] or texts[0].startswith("# "):
        return False
    if not "".join(texts).strip("-: "):  # the rule under the headings of a Markdown table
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
    named = [game for game in own_games() if key_form(game.name) in title]
    return stated or (named[0] if len(named) == 1 else None)


def _likely_game(header: Row, body: list[Row]) -> Game[Any]:
    """The game that knows most of the headings; failing that, the one that the cells suit."""
    read = {game: read_columns(game, header) for game in own_games()}
    faults = {
        game: (len(unknown), any(_misfits(each, body) for each in columns))
        for game, (columns, unknown) in read.items()
    }
    best = [game for game in faults if faults[game] == min(faults.values())]
    if len(best) == 1:
        return best[0]
    # A slip in the one heading that would have told.
    for game in best:
        if any(headings.near_key(game, header[place], read[game][0]) for place in read[game][1]):
            return game
    either = listed((game.title for game in best), "or")
    raise ScenarioError(f"This cast could be for {either}: {_HOW_TO_SAY}.", header[0].line)


def _misfits(column: Column, body: list[Row]) -> bool:
    """Whether a list has numbers in it and should not, or should and has none."""
    texts = [text for row in body if (text := _text(row, column.place))]
    if not texts or not headings.is_many(column.key) or column.item or column.rated_by is not None:
        return False
    rated = any(_RATED.search(text[: limits.TEXT]) for text in texts)
    return rated != isinstance(column.key.kind, Ratings)


def _check_once_each(columns: list[Column], header: Row) -> None:
    seen: dict[tuple[str, str, bool], Column] = {}
    for each in columns:
        first = seen.setdefault((each.key.name, each.item, each.is_full), each)
        if first is each or (headings.is_many(each.key) and not each.item):
            continue
        one, other = header[first.place], header[each.place]
        if headings.form_of(one) == headings.form_of(other):
            raise ScenarioError(f"The column {quoted(other.text)} is given twice.", other.line)
        raise ScenarioError(
            f"The columns {quoted(one.text)} and {quoted(other.text)} both mean "
            f"{quoted(each.item or each.key.name)}, so it is given twice. Merge them, "
            "or start one heading with # to leave it out.",
            other.line,
        )


def _text(row: Row, place: int) -> str:
    text = cell_at(row, place).text
    return "" if text.casefold() in _BLANK else text


def _sheet(game: Game[Any], columns: list[Column], row: Row) -> dict[str, Any]:
    sheet: dict[str, Any] = {}
    for each in sorted(columns, key=lambda each: each.is_full):
        name = each.key.name
        text = cell_at(row, each.place).text if each.key is NAME else _text(row, each.place)
        if headings.is_many(each.key):
            if found := list(_items(each, row)):
                sheet.setdefault(name, []).extend(found)
        elif text:
            sheet[name] = f"{sheet.get(name, text)} of {text}" if each.is_full else text
    npc = _is_ticked(sheet, NPC)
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
        yield {cells.unbulleted(text): rating}
    elif column.single:
        yield cells.unbulleted(text)
    else:
        try:
            yield from items_of(text, unrated=not isinstance(column.key.kind, Ratings))
        except Invalid as fault:
            raise ScenarioError(f"{column.key.name}: {fault.message}", row[0].line) from None


def _is_default(game: Game[Any], key: Key, value: object) -> bool:
    blank = game.character(0, "")
    try:
        return value == "0" or key.onto(blank, key.kind.read(value)) == blank
    except Refusal:
        return False
