"""Reading a cast from a workbook: .xlsx, .ods or .xls."""

import json
import subprocess
import sys
from typing import TypedDict

from fracas.engine import limits
from fracas.engine.documents.reader import Document, FileWarning
from fracas.engine.text import quoted
from fracas.scenario.casts.csv_cells import Row, filled_rows
from fracas.scenario.casts.layout import NO_HEADINGS, find_layout
from fracas.scenario.casts.merged_cells import Merge, mark_merged
from fracas.scenario.casts.reading import read_cast
from fracas.scenario.files import ScenarioError


class _Sheet(TypedDict):
    rows: list[tuple[int, list[str]]]
    merges: list[list[int]]
    hidden_lines: list[int]
    hidden_places: list[int]
    error_lines: list[int]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> Document:
    """Read the cast on the sheet that has the most headings. The first wins a tie."""
    sheets = _sheets(data)
    grids = {name: list(filled_rows(sheet["rows"])) for name, sheet in sheets.items()}
    layouts = {name: layout for name, grid in grids.items() if (layout := find_layout(grid))}
    if not layouts:
        raise ScenarioError(NO_HEADINGS)
    chosen = max(layouts, key=lambda name: layouts[name].known)
    mark_merged(grids[chosen], [Merge(*corners) for corners in sheets[chosen]["merges"]])
    _mark_hidden(grids[chosen], sheets[chosen])
    document = read_cast(grids[chosen], layouts[chosen])
    document.warnings += [
        FileWarning("A formula in this row gives an error, which may be read as a blank.", line)
        for line in dict.fromkeys(sheets[chosen]["error_lines"])
    ]
    document.warnings += [
        FileWarning(f"The sheet {quoted(name)} is left out. Only {quoted(chosen)} is read.")
        for name, grid in grids.items()
        if grid and name != chosen
    ]
    return document


def _mark_hidden(grid: list[Row], sheet: _Sheet) -> None:
    lines, places = set(sheet["hidden_lines"]), set(sheet["hidden_places"])
    for row in grid:
        for place, cell in enumerate(row):
            if cell.line in lines or place in places:
                row[place] = cell._replace(is_hidden=True)


def _sheets(data: bytes) -> dict[str, _Sheet]:
    # It loads calamine, which most files do not need.
    from fracas.scenario.casts import workbook_process

    caps = map(str, (limits.WORKBOOK_MEMORY, limits.WORKBOOK_CELLS, limits.WORKBOOK_LETTERS))
    command = [sys.executable, "-P", workbook_process.__file__, *caps]
    too_large = ScenarioError(
        "This workbook is too large once unpacked, or has a cell far from the rest. "
        "Copy the cast into a new one, or save it as CSV."
    )
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=limits.WORKBOOK_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode == workbook_process.DAMAGED:
        raise ScenarioError(
            "This archive is not a workbook, or it is damaged or has a password. "
            "Save the cast as .xlsx, .ods or CSV."
        )
    if done.returncode:
        raise too_large
    sheets: dict[str, _Sheet] = json.loads(done.stdout)
    return sheets
