"""A program that turns a workbook on standard input into JSON: each sheet's rows of text.

It has a process of its own because calamine makes room for every cell between a sheet's corners,
and aborts if it cannot. It imports nothing of Fracas, so as to start quickly.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_LARGE, DAMAGED = 3, 4  # exit statuses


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
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for each in book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name)
                last_row, last_column = sheet.end or (0, 0)
                if (last_row + 1) * (last_column + 1) > most_cells:
                    return TOO_LARGE
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                texts = ((number, list(map(_text, row))) for number, row in rows)
                sheets[each.name] = [(number, row) for number, row in texts if any(row)]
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
