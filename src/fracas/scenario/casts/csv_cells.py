"""Cutting CSV into cells, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fracas.engine import limits
from fracas.scenario.files import ScenarioError

BLANK = ("", "-", "–", "—", "n/a")
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_AS_TEXT = re.compile(r'="([^"]*)"')  # a formula that keeps Excel from making a date


class Cell(NamedTuple):
    line: int  # the one on which its row starts
    text: str
    merge: int = 0  # the same for cells that are merged into one, and else 0
    is_hidden: bool = False  # its row or its column is hidden in the workbook


Row = list[Cell]


def separators(text: str) -> str:
    """Return the separators to try: the one on a `sep=` line, or else all of the usual ones."""
    declared = _DECLARED.match(text)
    return declared[1] if declared and declared[1] in _SEPARATORS else _SEPARATORS


def rows(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    return filled_rows(_records(text, separator, strict))


def is_ragged(text: str, separator: str) -> bool:
    """Whether its rows differ in length, as they never do when a spreadsheet saves them."""
    records = _records(_DECLARED.sub("", text, count=1), separator, strict=False)
    return len({len(texts) for _, texts in records if texts}) > 1


def filled_rows(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    """Yield the rows that hold anything, each without its last empty cells."""
    count = 0
    for line, texts in records:
        while texts and not texts[-1].strip():
            texts.pop()
        if (count := count + len(texts)) > limits.VALUES:
            raise ScenarioError(f"It holds more than {limits.VALUES:,} cells.", line)
        if texts:
            yield [Cell(line, _bare(each)) for each in texts]


def _records(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for texts in reader:
            yield line, texts
            line = reader.line_num + 1
    except csv.Error as fault:
        if "limit" in str(fault):
            raise ScenarioError("A cell is far too long. Is a quote left open?", line) from None
        raise ScenarioError(
            "A quote in this row is not closed at the end of its cell. Put quotes round the "
            "whole cell, and double any inside it.",
            line,
        ) from None


def _bare(text: str) -> str:
    text = text.strip().strip("\u200b\ufeff")
    return found[1] if (found := _AS_TEXT.fullmatch(text)) else text


def transposed(grid: list[Row]) -> list[Row]:
    """Swap rows and columns."""
    width = max(map(len, grid))
    if width * len(grid) > limits.VALUES:
        raise ScenarioError(f"It holds more than {limits.VALUES:,} cells.", grid[0][0].line)
    return [[cell_at(row, place) for row in grid] for place in range(width)]


def cell_at(row: Row, place: int) -> Cell:
    return row[place] if place < len(row) else Cell(row[0].line, "")


def text_at(row: Row, place: int) -> str:
    text = cell_at(row, place).text
    return "" if text.casefold() in BLANK else text
