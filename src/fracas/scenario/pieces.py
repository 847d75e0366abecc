"""Reading an export's JSON a value at a time. Parsed whole, junk would fill the memory."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from fracas.engine import limits
from fracas.scenario.files import ScenarioError

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()
_WINDOWS = (4_000, 100_000, limits.ENTRY_BYTES)
_CUT_OFF = "This export is cut off. Download or copy it again."


class Pieces:
    def __init__(self, text: str) -> None:
        self._text = text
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
        for size in _WINDOWS:
            window = self._text[self._at : self._at + size]
            try:
                value, end = _DECODER.raw_decode(window)
            except (ValueError, RecursionError):
                continue
            if window.count(",", 0, end) > limits.ENTRY_VALUES:
                break
            self._at += end
            return value, window[:end]
        if len(window) < limits.ENTRY_BYTES and not re.search(r"\][\s,]*\}\s*$", window[-100:]):
            raise ScenarioError(_CUT_OFF)
        raise self.damaged("this is not JSON, or is far too large")

    def end(self) -> None:
        if self._next():
            raise self.damaged("there is more after its end")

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
        if not self._next():
            raise ScenarioError(_CUT_OFF)
        if self._next() != mark:
            raise self.damaged(f"“{mark}” is missing")
        self._at += 1
