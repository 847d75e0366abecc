"""A program that turns a workbook on standard input into JSON: each sheet's text and merges.

It has a process of its own because calamine makes room for every cell between a sheet's corners,
and aborts if it cannot. It imports nothing of Fracas, so as to start quickly.
"""

import io
import json
import sys
from collections import defaultdict
from contextlib import suppress
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_LARGE, DAMAGED = 3, 4  # exit statuses

_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "

Corners = tuple[int, int, int, int]  # the first line and place of a merge, and the last


class _OdsMerges:
    """The merges of each sheet of an .ods file, which calamine does not give."""

    def __init__(self, data: bytes) -> None:
        self.by_sheet: defaultdict[str, list[Corners]] = defaultdict(list)
        self._sheet, self._lines, self._place = "", range(1, 1), 0
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._start
        with ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as content:
            parser.ParseFile(content)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def number(of: str) -> int:
            return int(attributes.get(f"{_TABLE}number-{of}", 1))

        tag = tag.removeprefix(_TABLE)
        if tag == "table":
            self._sheet, self._lines = attributes.get(f"{_TABLE}name", ""), range(1, 1)
        elif tag == "table-row":
            self._lines = range(self._lines.stop, self._lines.stop + number("rows-repeated"))
            self._place = 0
        elif tag in ("table-cell", "covered-table-cell"):
            places = range(self._place, self._place + number("columns-repeated"))
            self._place = places.stop
            down, across = number("rows-spanned") - 1, number("columns-spanned") - 1
            if tag == "table-cell" and (down or across):
                self.by_sheet[self._sheet] += [
                    (line, place, line + down, place + across)
                    for line in self._lines
                    for place in places
                ]


def _text(value: object) -> str:
    """A cell as CSV would hold it."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def main(memory: int, most_cells: int, most_letters: int) -> int:
    with suppress(ImportError, ValueError, OSError):  # not every system can cap it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sheets = {}
    ods_merges = None
    try:
        data = sys.stdin.buffer.read()
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for each in book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name)
                last_row, last_column = sheet.end or (0, 0)
                if (last_row + 1) * (last_column + 1) > most_cells:
                    return TOO_LARGE
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                texts = ((number, list(map(_text, row))) for number, row in rows)
                if (ranges := sheet.merged_cell_ranges) is None:
                    ods_merges = ods_merges or _OdsMerges(data)
                    merges = ods_merges.by_sheet[each.name]
                else:
                    merges = [
                        (top + 1, left, low + 1, right) for (top, left), (low, right) in ranges
                    ]
                filled = [(number, row) for number, row in texts if any(row)]
                sheets[each.name] = {"rows": filled, "merges": merges}
        answer = json.dumps(sheets)
    except MemoryError:
        return TOO_LARGE
    except Exception as fault:  # calamine passes on the faults of each format's own reader
        return TOO_LARGE if "limit exceeded" in str(fault) else DAMAGED
    if len(answer) > most_letters:
        return TOO_LARGE
    sys.stdout.write(answer)
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
