"""A folder of Markdown pages and pictures, such as an Obsidian vault, as private pages."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from fracas.engine import limits
from fracas.engine.documents.reader import Document, FileWarning
from fracas.engine.notation import names
from fracas.engine.papers.asides import without_asides
from fracas.engine.text import listed, printable, quoted
from fracas.scenario.adventures.attachments import read_text
from fracas.scenario.adventures.folders import Folder, folded
from fracas.scenario.files import ScenarioError

PAGES = (".md", ".markdown", ".txt")
PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".bmp", ".heic", ".heif")
_NAMED = 10  # files, in a warning
_PART = limits.PAGE - 300  # the rest is for a link to the next part
_LINK = re.compile(
    r"""(?P<embed> !? ) (?:
        \[\[ (?P<target> [^][|\#\\\n]{1,300}+ ) (?P<rest> [^][\n]{0,300}+ ) \]\]
      | \[ (?P<words> [^][\n]{0,300}+ ) \]
        \( <? (?P<address> [^()<>\#\n]{1,500}+ ) [^()\n]{0,300}+ \)
    )""",
    re.VERBOSE,
)


def read_vault(folder: Folder) -> Document:
    """Read each file as a page. A picture goes on the first page that shows it, if any does."""
    notes = [path for path in folder.paths if folded(path).endswith(PAGES)]
    art = [path for path in folder.paths if folded(path).endswith(PICTURES)]
    too_many = ScenarioError(
        f"That is over {limits.PAGES:,} pages, which is all that you can keep."
    )
    if max(len(notes), len(art)) > limits.PAGES:
        raise too_many
    texts, size = {}, 0
    warnings: list[FileWarning] = []
    for path in notes:
        texts[path] = read_text(folder, path, warnings)
        if (size := size + len(texts[path])) > limits.PAGES * limits.TEXT:
            raise ScenarioError(
                f"Its pages come to over {limits.PAGES * limits.TEXT:,} characters."
            )
    vault = _Vault([*notes, *art])
    pages = [page for path in notes for page in vault.pages_of(path, printable(texts[path]))]
    pages += [
        {"title": vault.titles[path], "picture": path}
        for path in art
        if path in vault.linked or path not in vault.placed
    ]
    if len(pages) > limits.PAGES:
        raise too_many
    document = Document({"notebook": [page | {"private": True} for page in pages]})
    if others := [quoted(path) for path in folder.paths if path not in vault.titles]:
        some = others[:_NAMED] + ([f"{len(others) - _NAMED} more"] if others[_NAMED:] else [])
        vault.remarks.append(f"Left out, as neither pages nor pictures: {listed(some)}.")
    document.warnings += [*warnings, *map(FileWarning, vault.remarks)]
    return document


class _Vault:
    def __init__(self, paths: list[str]) -> None:
        self.remarks: list[str] = []
        self.placed: set[str] = set()  # pictures that are some page's own
        self.linked: set[str] = set()  # and those that a page needs to find by a link
        self._taken: set[str] = set()
        # Of namesakes, the one that is nearest the top keeps its name, and a page before a picture.
        paths = sorted(paths, key=lambda each: (folded(each).endswith(PICTURES), each.count("/")))
        self.titles = {path: self._new_title(_stem(path)) for path in paths}
        # Obsidian takes any tail of a path for the file, and a page's name without its suffix.
        self._by_tail: dict[str, str] = {}
        for path in paths:
            parts = folded(path).split("/")
            for start in range(len(parts)):
                self._by_tail.setdefault("/".join(parts[start:]), path)

    def _new_title(self, wanted: str) -> str:
        title = " ".join(printable(wanted).split())[: limits.NAME].strip() or "Page"
        if names.fold(title) in self._taken:
            title = names.numbered(title, self._taken)
        self._taken.add(names.fold(title))
        return title

    def pages_of(self, path: str, text: str) -> Iterator[dict[str, Any]]:
        if names.fold(title := self.titles[path]) != names.fold(_stem(path)):
            self.remarks.append(f"{quoted(path)} is the page {quoted(title)}.")
        # A picture in a comment is as secret as the comment.
        shown = (self._meant(path, x) for x in _LINK.finditer(without_asides(text)) if x["embed"])
        picture = next((each for each in shown if folded(each).endswith(PICTURES)), "")
        self.placed.add(picture)
        parts = list(_parts(_LINK.sub(lambda link: self._relinked(path, link, picture), text)))
        if len(parts) > 1:
            self.remarks.append(f"{quoted(title)} is long, so it is {len(parts)} pages.")
        titles = [title, *(self._new_title(title) for _ in parts[1:])]
        for part, own, following in zip(parts, titles, [*titles[1:], ""], strict=True):
            onward = f"\n\nContinued in [[{following}]]." if following else ""
            yield {
                "title": own,
                "text": part + onward,
                "picture": picture if own == title else None,
            }

    def _meant(self, path: str, link: re.Match[str]) -> str:
        """Return the file that a link in this page leads to, or "" if there is none."""
        typed = folded((link["target"] or unquote(link["address"].split(' "')[0])).strip())
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(folded(path)), typed))
        tails = (tail + suffix for tail in (beside, typed.lstrip("./")) for suffix in ("", *PAGES))
        return next((self._by_tail[tail] for tail in tails if tail in self._by_tail), "")

    def _relinked(self, path: str, link: re.Match[str], own_picture: str) -> str:
        if not (meant := self._meant(path, link)):
            return link[0]
        if link["embed"] and meant == own_picture:
            return ""
        self.linked.add(meant)
        title = self.titles[meant]
        if link["target"]:
            is_plain = names.fold(link["target"]) == names.fold(title)
            return link[0] if is_plain else f"{link['embed']}[[{title}{link['rest']}]]"
        alias = f"|{link['words']}" if link["words"] and not link["embed"] else ""
        return f"{link['embed']}[[{title}{alias}]]"


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _parts(text: str) -> Iterator[str]:
    """Split a text into pieces that each fit a page. A comment that is cut stays a comment."""
    text = text.strip()
    while len(text) > limits.PAGE:
        cuts = (text.rfind(mark, _PART // 2, _PART) for mark in ("\n#", "\n\n", "\n", " "))
        cut = next((each for each in cuts if each > 0), _PART)
        part, text = text[:cut], text[cut:].lstrip()
        if part.count("%%") % 2:
            part, text = f"{part} %%", f"%% {text}"
        elif part.rfind("<!--") > part.rfind("-->"):
            part, text = f"{part} -->", f"<!-- {text}"
        yield part
    yield text
