"""Warnings of what, in a cast, may not have been read as it was meant."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from fracas.engine.documents.reader import Document, FileWarning
from fracas.engine.model.game import Game
from fracas.engine.sheets.keys import HIDDEN, NAME, NPC, Key
from fracas.engine.sheets.kinds import Flag, Invalid
from fracas.engine.text import listed, quoted
from fracas.scenario.casts.columns import Column
from fracas.scenario.casts.csv_cells import Row, cell_at, text_at
from fracas.scenario.files import ScenarioError


def left_out(
    game: Game[Any], header: Row, body: list[Row], unknown: list[int], is_ragged: bool
) -> Iterator[FileWarning]:
    """Name the columns that hold something and are not read."""
    extra = []
    firsts = {n: row[n] for row in reversed(body) for n in range(len(row)) if text_at(row, n)}
    for place, first in sorted(firsts.items()):
        heading = cell_at(header, place)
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
            yield FileWarning(f"{what}, since it has no heading.", first.line)
    if extra:
        named = listed(quoted(heading.text) for heading in extra)
        what = f"The columns {named} are" if extra[1:] else f"The column {named} is"
        yield FileWarning(
            f"{what} left out, as no part of a sheet for {game.title}. To keep a column’s text, "
            "head it Notes, which players can read, or Secret, which they cannot.",
            extra[0].line,
        )


def hidden_cells(header: Row, name: int, body: list[Row]) -> Iterator[FileWarning]:
    """Warn that hidden rows and columns are read, since a filter may hide wanted ones."""
    labels = [*header, *(cell_at(row, name) for row in body)]
    if hidden := [cell for cell in labels if cell.is_hidden]:
        yield FileWarning(
            f"Hidden rows and columns are read too: {listed(quoted(c.text) for c in hidden)}. "
            "To leave one out, delete it, or start its first cell with “# ”.",
            hidden[0].line,
        )


def lost_letters(name: int, body: list[Row]) -> Iterator[FileWarning]:
    """Warn of names like Micha?, which is what a spreadsheet makes of Michał in a Western CSV."""
    names = (cell_at(row, name) for row in body)
    if spoiled := [cell for cell in names if re.search(r"\w\?|\?[\w?]", cell.text)]:
        yield FileWarning(
            f"Letters may have been lost in {listed(quoted(cell.text) for cell in spoiled[:3])}. "
            "If so, save the cast as a workbook, or as UTF-8.",
            spoiled[0].line,
        )


def lone_names(columns: list[Column], body: list[Row], what: str) -> list[FileWarning]:
    """Warn of a name with nothing beside it among full rows, which is often a group's title."""
    name = next(each.place for each in columns if each.key.name == NAME.name)
    others = [each.place for each in columns if each.place != name]
    lone = [
        cell_at(row, name)
        for row in body
        if all(text_at(row, place).casefold() in ("", "false") for place in others)
    ]
    return [
        FileWarning(
            f"The {what} {quoted(cell.text)} has only a name, and is read as a character. "
            f"If it is the title of a group, delete the {what} or start it with “# ”.",
            cell.line,
        )
        for cell in lone
        if len(lone) < len(body)
    ]


def lost_merges(document: Document) -> Iterator[FileWarning]:
    """Warn of a foe who may have lost a merged `hidden` cell when the cast was saved as CSV."""
    for index, (before, sheet) in enumerate(pairwise(document.value["characters"]), 1):
        if is_ticked(before, HIDDEN) and NPC.name not in sheet:
            yield FileWarning(
                f"{quoted(sheet.get(NAME.name, ''))} follows a hidden character and has nothing "
                "under NPC, so is read as a player’s, whom everyone sees. If those cells were "
                "merged, fill in each, or save the cast as a workbook.",
                document.lines["characters", index],
            )


def is_ticked(sheet: dict[str, Any], key: Key) -> bool:
    with suppress(Invalid):  # reading the sheet will say so
        return Flag().read(sheet.get(key.name, "no"))
    return False
