"""Getting text out of a file, however it was saved."""

import codecs
import re
from pathlib import Path

from fracas.engine import limits


class ScenarioError(Exception):
    """A file that cannot be used. `line` is the line at fault, where that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as fault:
        raise ScenarioError(f"It cannot be read: {fault.strerror}.") from None
    check_size(data, most)
    return data


def check_size(data: bytes, most: int = limits.FILE_BYTES) -> None:
    if len(data) > most:
        raise ScenarioError(f"It is over the limit of {most // 1_000_000} MB.")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ScenarioError("This is a workbook or an archive. Save a spreadsheet as CSV first.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise ScenarioError(
            "This is not text in any one encoding. Save it as UTF-8.", line
        ) from None
    if "\0" in text:
        raise ScenarioError("This is not a text file.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Text copied from a chat or a manual, less its ``` marks. Lines keep their numbers."""
    opening = re.match(r"(\s*)```\w*", text)
    return opening[1] + text[opening.end() :].rstrip().removesuffix("```") if opening else text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    # One good UTF-8 letter means UTF-8 with damage, which must not be read as Windows-1252.
    return "utf-8" if data.isascii() or not data.decode("utf-8", "ignore").isascii() else "cp1252"
