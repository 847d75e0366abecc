"""Getting text out of a file, however it was saved."""

import re
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from fracas.engine import limits
from fracas.engine.documents.reader import FileWarning
from fracas.engine.text import listed, quoted


class ScenarioError(Exception):
    """A file that cannot be used. `line` is the line at fault, where that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


def is_folder(path: Path) -> bool:
    with suppress(OSError):  # reading it will say what is wrong
        return path.is_dir()
    return False


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as fault:
        raise ScenarioError(f"It cannot be read: {fault.strerror}.") from None
    check_size(data, most)
    return data


def as_file(source: bytes | BinaryIO) -> BinaryIO:
    return BytesIO(source) if isinstance(source, bytes) else source


def check_size(data: bytes, most: int = limits.FILE_BYTES) -> None:
    if len(data) > most:
        raise ScenarioError(f"It is over the limit of {most // 1_000_000} MB.")


def encoding_of(data: bytes) -> str:
    import chardet  # slow to load

    found = chardet.detect(
        data,
        max_bytes=limits.FILE_BYTES,
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        compat_names=False,
    )
    if not found["encoding"]:
        raise ScenarioError("This is not a text file.")
    return found["encoding"]


def decode(data: bytes) -> str:
    return decode_with_warnings(data)[0]


def decode_with_warnings(data: bytes) -> tuple[str, list[FileWarning]]:
    """Return the text, with plain line ends, and a warning if its encoding is only a guess."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise ScenarioError(
            "This is not text in any one encoding. Save it as UTF-8.", line
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if encoding not in _CODE_PAGES:
        return text, []
    words = (word for word in re.split(r"[ \t\n,;:]+", text) if not word.isascii())
    shown = listed(quoted(word, 20) for word in islice(dict.fromkeys(words), 3))
    doubt = (
        f"This is not UTF-8, and is read as {_CODE_PAGES[encoding]}, which gives {shown}. "
        "If those letters are wrong, save it as UTF-8."
    )
    return text, [FileWarning(doubt)]


def unfenced(text: str) -> str:
    """Remove the ``` marks round text copied from a chat. Lines keep their numbers."""
    opening = re.match(r"(\s*)```\w*", text)
    return opening[1] + text[opening.end() :].rstrip().removesuffix("```") if opening else text
