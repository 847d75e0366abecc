"""Getting text out of a file, however it was saved."""

import re
from contextlib import suppress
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


WESTERN = "cp1252"
CODE_PAGES = {"cp1250": "Windows-1250", "cp1251": "Windows-1251", "cp932": "Shift JIS"}
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN_LEAD = 1.5  # by its score alone, `Muñoz` is as likely to be `Muńoz`
_SAMPLE = 200_000  # bytes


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


def check_size(data: bytes, most: int = limits.FILE_BYTES) -> None:
    if len(data) > most:
        raise ScenarioError(f"It is over the limit of {most // 1_000_000} MB.")


def decode(data: bytes, encoding: str = "") -> str:
    """Text with plain line ends."""
    encoding = encoding or encoding_of(data)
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


def encoding_of(data: bytes) -> str:
    is_wide = b"\0" in data
    in_utf8 = 0 if is_wide else _beyond_ascii(data.decode("utf-8", "ignore").encode())
    # UTF-8 with damage must be refused, and not read as something else.
    if not is_wide and 2 * in_utf8 >= _beyond_ascii(data):
        return "utf-8"
    import chardet  # slow to load, and seldom needed

    # English keys and headings would drown the few words that tell code pages apart.
    words = (w for w in re.findall(rb"[@-\xff]{2,}", data[:_SAMPLE]) if not w.isascii())
    guesses = chardet.detect_all(
        data[:_SAMPLE] if is_wide else b" %b " % b" ".join(words),
        ignore_threshold=True,
        include_encodings=_WIDE if is_wide else (WESTERN, *CODE_PAGES),
        no_match_encoding=None,
        compat_names=False,
    )
    scores = {each["encoding"]: each["confidence"] for each in guesses}
    best = max(scores, key=lambda name: scores[name] * (_WESTERN_LEAD if name == WESTERN else 1))
    return best if best and best != WESTERN else "utf-8" if in_utf8 else WESTERN


def _beyond_ascii(data: bytes) -> int:
    return len(data.translate(None, bytes(range(128))))
