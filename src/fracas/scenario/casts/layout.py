"""Finding a cast's headings: along a row, or down the side."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from fracas.engine import limits
from fracas.scenario.casts import columns
from fracas.scenario.casts.csv_cells import Cell, Row, cell_at, rows, separators, transposed
from fracas.scenario.casts.two_row_headings import split_headings
from fracas.scenario.files import ScenarioError

NO_HEADINGS = (
    "A cast needs headings, to say what each column holds. Add a row such as "
    "“Name, Traits, Notes” above the characters."
)
_CORNERS = ("", "stat", "stats", "attribute", "attributes", "field", "key")


class Layout(NamedTuple):
    known: int  # how many of its headings mean something
    width: int
    line: int  # where the cast starts, below any title
    side: int | None = None  # the place of the headings, if each character has a column

    def parts(self, grid: list[Row]) -> tuple[list[Row], Row, list[Row]]:
        """Return the title rows, the headings, and a row for each character."""
        titles = [row for row in grid if row[0].line < self.line]
        if self.side is None:
            return titles, *split_headings(grid, len(titles))
        header, *body = transposed([row[self.side :] or row[:1] for row in grid[len(titles) :]])
        if not any(map(columns.is_name, header)) and not _is_heading(header[0]):
            header[0] = header[0]._replace(text="Name")
        return titles, header, body


def find_in_text(text: str) -> tuple[Layout, str] | None:
    """Return the layout of CSV text and its separator, or None if it has no headings."""
    top, found = text[: limits.CAST_TOP], []
    for separator in separators(top):
        grid: list[Row] = []
        with suppress(ScenarioError):  # reading it whole will say so
            grid.extend(islice(rows(top, separator, strict=False), limits.TITLE_ROWS))
        if layout := find_layout(grid):
            found.append((layout, separator))
    return max(found, key=lambda each: _merit(each[0]), default=None)


def find_layout(grid: list[Row]) -> Layout | None:
    top = [row[: limits.COLUMNS] for row in grid[: limits.TITLE_ROWS]]
    across = max(filter(None, map(_across, top)), key=_merit, default=None)
    down = _down(top) if top else None
    return down if down and (not across or down.known > across.known) else across


def _merit(layout: Layout) -> tuple[int, int, int]:
    return layout.known, layout.width, -layout.line


def _is_heading(cell: Cell) -> bool:
    return not re.search(r":.", cell.text) and columns.is_known(cell)


def _across(row: Row) -> Layout | None:
    known = sum(map(_is_heading, row))
    if known > 1 or any(columns.is_name(cell) and ":" not in cell.text for cell in row):
        return Layout(known, len(row), row[0].line)
    return None


def _down(top: list[Row]) -> Layout | None:
    starts = [next((n for n, cell in enumerate(row) if cell.text), 0) for row in top]
    headed = [n for n, row in enumerate(top) if _is_heading(row[starts[n]])]
    if not headed:
        return None
    first, side = headed[0], starts[headed[0]]
    headed = [n for n in headed if starts[n] == side]
    named = sum(columns.is_name(top[n][side]) for n in headed)
    # Name over another heading is proof enough. Otherwise, most of the column must be headings.
    if not 0 < named < len(headed) and 2 * len(headed) < len(top) - first:
        return None
    if not named:
        # The names are in a row above, whose corner is no heading.
        above = [n for n in range(first) if len(top[n]) > side + 1]
        cornered = [n for n in above if columns.form_of(top[n][side]) in _CORNERS]
        first = cornered[-1] if cornered else min(above, default=first)
    if len(top[first]) <= side + 1:
        return None
    return Layout(len(headed), len(top[first]), cell_at(top[first], side).line, side)
