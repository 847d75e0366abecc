"""Merged cells. A workbook keeps the value in the first, and people read it as being in all."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fracas.engine import limits
from fracas.engine.text import quoted
from fracas.scenario.casts import columns
from fracas.scenario.casts.csv_cells import Cell, Row, cell_at
from fracas.scenario.files import ScenarioError


class Merge(NamedTuple):
    first_line: int
    first_place: int
    last_line: int
    last_place: int


def mark_merged(grid: list[Row], merges: Sequence[Merge]) -> None:
    """Give each cell of a merge its number, which lasts when rows are turned into columns."""
    lines, width, count = [row[0].line for row in grid], max(map(len, grid)), 0
    for number, merge in enumerate(merges, 1):
        places = range(merge.first_place, min(merge.last_place + 1, width))
        if not places:
            continue
        first, end = bisect_left(lines, merge.first_line), bisect_left(lines, merge.last_line + 1)
        for row in grid[first:end]:
            line, missing = row[0].line, max(0, places.stop - len(row))
            if (count := count + max(len(places), missing)) > limits.VALUES:
                raise ScenarioError(f"It holds more than {limits.VALUES:,} merged cells.", line)
            row += [Cell(line, "")] * missing
            for place in places:
                # LibreOffice keeps what the other cells held, where nobody can see it.
                is_first = (line, place) == (merge.first_line, merge.first_place)
                row[place] = Cell(line, row[place].text if is_first else "", number)


def unmerged(header: Row, body: list[Row], is_character: Callable[[Row], bool]) -> Iterator[Row]:
    """Yield each character's row, with a merged value copied to every character that it spans."""
    firsts: dict[int, tuple[int, Cell]] = {}
    for row in body:
        firsts |= {cell.merge: (n, cell) for n, cell in enumerate(row) if cell.merge and cell.text}
        if not is_character(row):
            continue
        filled = list(row)
        for place, cell in enumerate(row):
            if cell.merge in firsts and not cell.text:
                filled[place] = cell._replace(text=_shared(header, place, *firsts[cell.merge]))
        yield filled


def _shared(header: Row, place: int, first_place: int, first: Cell) -> str:
    """Return the text that a merged cell takes from the first cell of its merge."""
    heading, first_heading = cell_at(header, place), cell_at(header, first_place)
    if not (heading.text and first_heading.text) or columns.is_skipped(heading):
        return ""
    if place == first_place and columns.is_name(heading):
        raise ScenarioError(
            f"The name {quoted(first.text)} is merged over cells that each have a sheet beside "
            "them. Give each character one row or one column, with a name of its own.",
            first.line,
        )
    if place == first_place:
        return first.text
    if columns.is_name(first_heading) or columns.is_skipped(first_heading):
        return ""  # the title of a group
    raise ScenarioError(
        f"{quoted(first.text)} is merged over {quoted(first_heading.text)} and "
        f"{quoted(heading.text)}. Unmerge it, and give each its own value.",
        first.line,
    )
