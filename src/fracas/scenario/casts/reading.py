"""Reading a cast from a spreadsheet's cells, into the document that a scenario file would give."""

from collections.abc import Iterator
from typing import Any

from fracas.engine import limits
from fracas.engine.documents.reader import Document, FileWarning
from fracas.engine.model.game import Game
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.sheets import cells
from fracas.engine.sheets.keys import NAME, NPC, Key
from fracas.engine.sheets.kinds import Invalid, Ratings, items_of
from fracas.engine.text import quoted
from fracas.scenario.casts import columns as headings
from fracas.scenario.casts.cast_warnings import (
    hidden_cells,
    is_ticked,
    left_out,
    lone_names,
    lost_letters,
    lost_merges,
)
from fracas.scenario.casts.columns import Column, read_columns
from fracas.scenario.casts.csv_cells import BLANK, Row, cell_at, text_at
from fracas.scenario.casts.layout import Layout
from fracas.scenario.casts.merged_cells import unmerged
from fracas.scenario.casts.which_game import likely_game, stated_game
from fracas.scenario.files import ScenarioError

_SUMS = ("total", "totals", "grand total", "sum", "average")


def read_cast(grid: list[Row], layout: Layout, is_ragged: bool = False) -> Document:
    """Read a cast. If `is_ragged`, a cell with no heading is an error: a comma split it."""
    line = layout.line
    titles, header, body = layout.parts(grid)
    if len(header) > limits.COLUMNS:
        raise ScenarioError(f"A cast is at most {limits.COLUMNS} columns.", line)
    if not any(map(headings.is_name, header)):
        raise ScenarioError("A cast needs a column headed Name.", line)
    body = list(unmerged(header, body, lambda row: _is_character(row, header)))
    name = next(place for place, heading in enumerate(header) if headings.is_name(heading))
    sums = [cell for row in body if names.loose((cell := cell_at(row, name)).text) in _SUMS]
    body = [row for row in body if names.loose(cell_at(row, name).text) not in _SUMS]
    if not body:
        raise ScenarioError("There are no characters under these headings.", line)
    if len(body) > limits.CHARACTERS:
        over = body[limits.CHARACTERS][0].line
        raise ScenarioError(f"A cast is at most {limits.CHARACTERS} characters.", over)
    game = stated_game(titles, header, body) or likely_game(header, body)
    columns, unknown = read_columns(game, header)
    for place in unknown:
        headings.check_not_misspelt(game, header[place], columns)
    _check_once_each(columns, header)
    document = Document({"game": game.name, "characters": []}, is_cast=True)
    document.warnings += left_out(game, header, body, unknown, is_ragged)
    for index, row in enumerate(body):
        document.value["characters"].append(_sheet(game, columns, row))
        document.lines["characters", index] = row[0].line
        for each in columns:
            document.lines["characters", index, each.key.name] = cell_at(row, each.place).line
    document.warnings += hidden_cells([header[each.place] for each in columns], name, body)
    document.warnings += lost_letters(name, body)
    document.warnings += lone_names(columns, body, "row" if layout.side is None else "column")
    document.warnings += lost_merges(document)
    document.warnings += [
        FileWarning(f"{quoted(c.text)} holds sums, and is left out.", c.line) for c in sums
    ]
    return document


def _is_character(row: Row, header: Row) -> bool:
    texts = [cell.text.casefold() for cell in row]
    if texts == [cell.text.casefold() for cell in header] or texts[0].startswith("# "):
        return False
    if not "".join(texts).strip("-: "):  # the rule under the headings of a Markdown table
        return False
    # Tick boxes, and a game's name, are often filled down past the last character.
    return any(
        text not in (*BLANK, "false")
        and headings.form_of(heading := cell_at(header, place)) != headings.GAME
        and not headings.is_skipped(heading)
        for place, text in enumerate(texts)
    )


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


def _sheet(game: Game[Any], columns: list[Column], row: Row) -> dict[str, Any]:
    sheet: dict[str, Any] = {}
    for each in sorted(columns, key=lambda each: each.is_full):
        name = each.key.name
        text = cell_at(row, each.place).text if each.key is NAME else text_at(row, each.place)
        if headings.is_many(each.key):
            if found := list(_items(each, row)):
                sheet.setdefault(name, []).extend(found)
        elif text:
            sheet[name] = f"{sheet.get(name, text)} of {text}" if each.is_full else text
    npc = is_ticked(sheet, NPC)
    # Heroes and foes share columns, so each is filled in where it does not apply.
    return {
        name: value
        for name, value in sheet.items()
        if game.keys[name].suits(npc) or not _is_default(game, game.keys[name], value)
    }


def _items(column: Column, row: Row) -> Iterator[object]:
    text = text_at(row, column.place)
    rating = "" if column.rated_by is None else text_at(row, column.rated_by)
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
