"""Reading an export's JSON a value at a time. Parsed whole, junk would fill the memory."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from fracas.engine import limits
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError

_SPACE = re.compile(r"\s*")
_LAST_COMMA = re.compile(r",\s*[\]}]")
_OPEN_END = re.compile(r"""[^\]}]*+|\s*"(?:[^"\\]++|\\.)*+\\?""")  # no bracket, or half a text
_DECODER = json.JSONDecoder()
# Text with at most so many values in it. Most entries fit the first.
_WINDOWS = [
    re.compile(rf"""(?:[,\[{{]?(?:"(?:[^"\\]++|\\.)*+"|[^",\[{{]++)*+){{0,{values}}}+""", re.DOTALL)
    for values in (60, 2_000, limits.ENTRY_VALUES)
]
_CUT_OFF = "This export is damaged: it is cut off. Download or copy it again."


class JsonReader:
    def __init__(self, text: str) -> None:
        self._text = text.rstrip()
        self._at = 0

    def keys_of_object(self) -> Iterator[str]:
        """Each key. The caller reads its value before asking for the next."""
        for _ in self._members("{", "}"):
            key, _text = self.value()
            self._expect(":")
            yield str(key)

    def places_of_array(self) -> Iterator[int]:
        return self._members("[", "]")

    def value(self) -> tuple[Any, str]:
        """The next value, and its text."""
        self._next()
        for window in _WINDOWS:
            text = found[0] if (found := window.match(self._text, self._at)) else ""
            try:
                value, end = _DECODER.raw_decode(text)
            except (ValueError, RecursionError) as fault:
                stop = getattr(fault, "pos", None)
                continue
            self._at += end
            return value, text[:end]
        more = self._text[self._at + len(text) :][:1] in (",", "[", "{")
        if stop is None or (stop >= len(text) and more):
            raise self.damaged("an entry is far too large, or too deep")
        self._at += stop
        raise self._unexpected()

    def end(self) -> None:
        if self._next():
            raise self.damaged(f"there is more after its end: {self._ahead()}")

    def damaged(self, why: str) -> ScenarioError:
        line = self._text.count("\n", 0, self._at) + 1
        return ScenarioError(f"This export is damaged: {why}.", line)

    def _members(self, opening: str, closing: str) -> Iterator[int]:
        self._expect(opening)
        for place in count():
            if self._next() == closing:
                break
            if place:
                self._expect(",")
            yield place
        self._expect(closing)

    def _next(self) -> str:
        space = _SPACE.match(self._text, self._at)
        self._at = space.end() if space else self._at
        return self._text[self._at : self._at + 1]

    def _expect(self, mark: str) -> None:
        if self._next() != mark:
            raise self._unexpected(f"“{mark}” is missing before {self._ahead()}")
        self._at += 1

    def _unexpected(self, otherwise: str = "") -> ScenarioError:
        """Why the JSON stops here."""
        if _OPEN_END.fullmatch(self._text, self._at):
            return ScenarioError(_CUT_OFF)
        if self._text.startswith(("//", "/*", "#"), self._at):
            return self.damaged("JSON allows no comment. Remove it")
        # Pythons differ on whether they point at the comma or at the bracket.
        near = range(self._at, max(0, self._at - 200), -1)
        comma = next(filter(None, (_LAST_COMMA.match(self._text, at) for at in near)), None)
        if comma and comma.end() > self._at:
            self._at = comma.start()
            return self.damaged("JSON allows no comma after the last item. Remove it")
        return self.damaged(otherwise or f"{self._ahead()} is not JSON")

    def _ahead(self) -> str:
        return quoted(self._text[self._at : self._at + 20].partition("\n")[0])
