"""A program that turns a workbook on standard input into JSON: each sheet's text and layout.

It has a process of its own because calamine makes room for every cell between a sheet's corners,
and aborts if it cannot. It imports nothing of Fracas, so as to start quickly.
"""

import io
import json
import os
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_LARGE, DAMAGED = 3, 4  # exit statuses
_NO_ROOM = re.compile("limit exceeded|pointer is null")  # calamine's words for it

_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "
_CALC = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0 "

Corners = tuple[int, int, int, int]  # the first line and place of a merge, and the last


@dataclass
class _Extras:
    """What calamine does not tell of a sheet. Lines count from 1, and places from 0."""

    hidden_lines: list[range] = field(default_factory=list)
    hidden_places: list[range] = field(default_factory=list)
    error_lines: list[range] = field(default_factory=list)  # where a formula has failed
    merges: list[Corners] = field(default_factory=list)  # only of an .ods file


def _extras(data: bytes) -> defaultdict[str, _Extras]:
    sheets: defaultdict[str, _Extras] = defaultdict(_Extras)
    if not data.startswith(b"PK"):
        _read_xls(data, sheets)
    elif "content.xml" in (archive := ZipFile(io.BytesIO(data))).namelist():
        _read_ods(archive, sheets)
    elif "xl/workbook.xml" in archive.namelist():
        _read_xlsx(archive, sheets)
    return sheets


def _read_xls(data: bytes, sheets: defaultdict[str, _Extras]) -> None:
    import xlrd

    for sheet in xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=sys.stderr):
        rows, columns, extras = sheet.rowinfo_map, sheet.colinfo_map, sheets[sheet.name]
        extras.hidden_lines = [range(n + 1, n + 2) for n in rows if rows[n].hidden]
        extras.hidden_places = [range(n, n + 1) for n in columns if columns[n].hidden]
        failed = (n for n in range(sheet.nrows) if xlrd.XL_CELL_ERROR in sheet.row_types(n))
        extras.error_lines = [range(n + 1, n + 2) for n in failed]


def _read_xlsx(archive: ZipFile, sheets: defaultdict[str, _Extras]) -> None:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        extras, line = sheets[sheet.get("name", "")], 0
        for _, element in ElementTree.iterparse(archive.open(paths[link]), events=["start"]):
            tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
            if tag == "row":
                line = int(element.get("r", line + 1))
            if tag == "row" and is_hidden:
                extras.hidden_lines.append(range(line, line + 1))
            elif tag == "col" and is_hidden:
                extras.hidden_places.append(
                    range(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
                )
            elif tag == "c" and element.get("t") == "e":
                extras.error_lines.append(range(line, line + 1))
            element.clear()


def _read_ods(archive: ZipFile, sheets: defaultdict[str, _Extras]) -> None:
    extras, lines, places = _Extras(), range(1, 1), range(0)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal extras, lines, places

        def number(of: str) -> int:
            return int(attributes.get(f"{_TABLE}number-{of}", 1))

        tag = tag.removeprefix(_TABLE)
        is_hidden = attributes.get(f"{_TABLE}visibility", "visible") != "visible"
        if tag == "table":
            extras, lines, places = (
                sheets[attributes.get(f"{_TABLE}name", "")],
                range(1, 1),
                range(0),
            )
        elif tag == "table-row":
            lines, places = range(lines.stop, lines.stop + number("rows-repeated")), range(0)
            if is_hidden:
                extras.hidden_lines.append(lines)
        elif tag in ("table-column", "table-cell", "covered-table-cell"):
            places = range(places.stop, places.stop + number("columns-repeated"))
            if is_hidden:
                extras.hidden_places.append(places)
            if attributes.get(_CALC + "value-type") == "error":
                extras.error_lines.append(lines)
            down, across = number("rows-spanned") - 1, number("columns-spanned") - 1
            if tag == "table-cell" and (down or across):
                extras.merges += [(n, p, n + down, p + across) for n in lines for p in places]

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = start
    parser.ParseFile(archive.open("content.xml"))


def _up_to(last: int, spans: list[range]) -> list[int]:
    return [n for span in spans for n in range(span.start, min(span.stop, last + 1))]


def _text(value: object) -> str:
    """Return a cell's value as CSV would hold it."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that holds anything, with its line. All at once, they would not fit."""
    if not sheet.start:
        return
    margin = [""] * sheet.start[1]  # calamine gives the empty rows above, but not these columns
    for line, row in enumerate(sheet.iter_rows(), 1):
        texts = list(map(_text, row))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            yield line, margin + texts


def main(memory: int, most_cells: int, most_letters: int) -> int:
    with suppress(ImportError, ValueError, OSError):  # not every system can cap it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["RUST_BACKTRACE"] = "0"  # out of memory, calamine would hang in writing one
    sheets = {}
    try:
        data = sys.stdin.buffer.read()
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        extras = _extras(data)
        for each in book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name)
                last_row, last_column = sheet.end or (0, 0)
                if (last_row + 1) * (last_column + 1) > most_cells:
                    return TOO_LARGE
                own, merged = extras[each.name], sheet.merged_cell_ranges or ()
                merges = [(top + 1, left, low + 1, right) for (top, left), (low, right) in merged]
                sheets[each.name] = {
                    "rows": list(_filled_rows(sheet)),
                    "merges": merges or own.merges,
                    "hidden_lines": _up_to(last_row + 1, own.hidden_lines),
                    "error_lines": _up_to(last_row + 1, own.error_lines),
                    "hidden_places": _up_to(last_column, own.hidden_places),
                }
        text = json.dumps(sheets, ensure_ascii=False)
        if len(text) > most_letters:
            return TOO_LARGE
        answer = text.encode()
    except MemoryError:
        return TOO_LARGE
    except BaseException as fault:  # calamine panics, or passes on the fault of a format's reader
        return TOO_LARGE if _NO_ROOM.search(str(fault)) else DAMAGED
    sys.stdout.buffer.write(answer)
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
