"""The recap as one Markdown file. Its pictures are inside it, so that it reads with no server."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping

from fracas.engine.model.state import Character
from fracas.engine.papers.pages import Page
from fracas.engine.right_to_left import isolated
from fracas.engine.text import listed
from fracas.table.recap import Book, Passage

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^\s*[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)
# A handout is Markdown already. It may hold no HTML, fetch no picture and define no link.
_UNSAFE = re.compile(r"\\*(?:<|(?<=!)\[|(?<=\]):)")


def as_markdown(
    book: Book, text_of: Callable[[Page], str], files: Mapping[str, bytes]
) -> Iterator[str]:
    """Yield the file a block at a time. `text_of` returns a handout's Markdown."""
    yield f"# {_text(book.title, whole=True)}\n"
    yield from (f"\n{block}\n" for block in _front_matter(book) if block)
    yield from (f"\n{_block(each, text_of)}\n" for each in book.story if each.kind != "struck")
    for picture, data in files.items():
        yield f"\n[{picture}]: data:image/webp;base64,{b64encode(data).decode()}\n"


def _front_matter(book: Book) -> Iterator[str]:
    yield _picture(book.cover)
    yield _lines(book.pitch)
    if book.players:
        yield "## The cast"
        yield "\n".join(map(_player, book.players))
    if book.others:
        yield f"With {listed(_text(name, whole=True) for name in book.others)}."
    if book.contents:
        yield "## Contents"
        yield "\n".join(f"{'' if e.episode else '  '}- {_text(e.text)}" for e in book.contents)


def _player(sheet: Character) -> str:
    notes = f": {_text(' '.join(sheet.notes.split()), whole=True)}" if sheet.notes else ""
    return f"- **{_text(sheet.name, whole=True)}**{notes}"


def _block(passage: Passage, text_of: Callable[[Page], str]) -> str:
    speaker = _text(passage.speaker, whole=True)
    match passage.kind:
        case "episode":
            return f"## {_text(passage.text)}"
        case "scene" | "heading":
            return f"### {_text(passage.text)}"
        case "narration":
            return _lines(passage.text)
        case "speech" | "deed":
            return f"**{speaker}:** {_lines(passage.spoken)}"
        case "whisper":
            return f"**{speaker}**, whispering to {_text(passage.to)}: {_lines(passage.spoken)}"
        case "stakes":
            return f"**At stake:** {_lines(passage.text)}"
        case "picture":
            return _picture(passage.picture)
        case "handout" if passage.page:
            text = _UNSAFE.sub(lambda found: "\\" + found[0][-1], text_of(passage.page))
            parts = [f"**{_text(passage.text, whole=True)}**", _picture(passage.picture), text]
            lines = "\n\n".join(filter(None, parts)).splitlines()
            return "\n".join(f"> {line}  " if line.strip() else ">" for line in lines)
    return f"*{_text(passage.text)}*"


def _picture(picture: str) -> str:
    return f"![][{picture}]" if picture else ""


def _lines(words: str) -> str:
    """Escape people's words. Line breaks are kept, but not indents, which would make code."""
    paragraphs = re.split(r"\n\s*\n", _text(words, whole=True))
    return "\n\n".join("  \n".join(map(str.strip, each.splitlines())) for each in paragraphs)


def _text(words: str, whole: bool = False) -> str:
    """Escape text, so that none of it is read as Markdown."""
    escaped = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)
    return isolated(escaped, whole)
