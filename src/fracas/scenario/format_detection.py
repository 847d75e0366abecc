"""Telling a scenario from a cast: by the file's name or content type, and else by its text."""

import re
from contextlib import suppress
from pathlib import PurePath

from fracas.engine import limits
from fracas.engine.documents.reader import Document, Unreadable, read_document
from fracas.scenario.casts.csv_cells import is_ragged, rows
from fracas.scenario.casts.layout import NO_HEADINGS, Layout, find_in_text
from fracas.scenario.casts.reading import read_cast
from fracas.scenario.casts.workbooks import is_workbook, read_workbook
from fracas.scenario.files import ScenarioError, decode_with_warnings, unfenced

_CASTS = ("csv", "tsv", "tab-separated-values")
_SCENARIOS = ("yaml", "yml", "x-yaml", "json")
SCENARIO_KEY = re.compile(
    r"""^[ \t{]*["']?(?:game|title|rules|seed|characters|notebook|scenes|script|expect)["']?\s?:""",
    re.I | re.M,
)
_OPENING = re.compile(
    r"""\A\s*\{|^ *["']?(?:characters|script|rules)["']? *:[^,;\t\n]*$""", re.I | re.M
)
_ROW = re.compile(r"^[^:#\[{\n]*[,;\t|]", re.M)


def read_file(data: bytes, name: str = "", content_type: str = "") -> Document:
    if is_workbook(data):
        return read_workbook(data)
    text, doubts = decode_with_warnings(data)
    if not text.strip():
        raise ScenarioError("This file is empty.")
    document = _read_text(unfenced(text), _stated_cast(name, content_type))
    document.warnings[:0] = doubts
    return document


def _read_text(text: str, is_cast: bool | None) -> Document:
    lines, found = text[: limits.CAST_TOP].split("\n"), find_in_text(text)
    start = found[0].line if found else 0
    # Lists of words turn up in scenario files too, but only under one of their keys.
    if _OPENING.search("\n".join(lines[:start])):
        found = None
    keyed = bool(SCENARIO_KEY.search("\n".join(lines[start - 1 :] if found else lines)))
    if is_cast is None:
        is_cast = not keyed and bool(found or _ROW.search("\n".join(lines)))
    try:
        return _cast(text, found) if is_cast else _scenario(text)
    except ScenarioError:
        # A file under the wrong name still opens. If it is faulty, its name picks the message.
        with suppress(ScenarioError):
            if keyed if is_cast else found:
                return _scenario(text) if is_cast else _cast(text, found)
        raise


def _stated_cast(name: str, content_type: str) -> bool | None:
    suffix, subtype = PurePath(name).suffix[1:], content_type.split(";")[0].rpartition("/")[2]
    for stated in (suffix.lower(), subtype.strip().lower()):
        if stated in _CASTS + _SCENARIOS:
            return stated in _CASTS
    return None


def _cast(text: str, found: tuple[Layout, str] | None) -> Document:
    if not found:
        raise ScenarioError(NO_HEADINGS, 1)
    layout, separator = found
    return read_cast(list(rows(text, separator)), layout, is_ragged(text, separator))


def _scenario(text: str) -> Document:
    try:
        document = read_document(text)
    except Unreadable as fault:
        raise ScenarioError(fault.message, fault.line) from None
    if isinstance(document.value, str):
        raise ScenarioError(
            "This is only text. A scenario has lines of “key: value”, and a cast needs headings.", 1
        )
    return document
