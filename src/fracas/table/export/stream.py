"""Reading an export's JSON one part at a time, since the whole of it could fill the memory."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, BinaryIO

import ijson

from fracas.engine import limits
from fracas.engine.text import quoted
from fracas.scenario.files import ScenarioError, encoding_of

_BLOCK = 2**14
_OPENING = re.compile(r"\A\ufeff*(\s*)(?:```\w*)?")  # a chat or a manual puts ``` round it
_TOO_LARGE = "an entry is far too large, or too deep"

Event = tuple[str, Any]


class ExportStream:
    """One reading of a file, from its start. `line` is the line that it has reached."""

    def __init__(self, file: BinaryIO) -> None:
        self.line = 1
        self._file = file
        self._events = self._parse()
        self._values = self._letters = 0  # in the part that is being read

    def parts(self) -> Iterator[tuple[str, int | str | None, Any]]:
        """Yield each key with None and its value, but entries and pictures one by one.

        An entry comes with its place in the list, and a picture with its id.
        """
        next(self._events)
        seen = set()
        while (key := next(self._events)[1]) is not None:
            if key in seen:
                raise self.damaged(f"{quoted(key)} is given twice")
            seen.add(key)
            start = next(self._events)
            if (key, start[0]) == ("entries", "start_array"):
                for place, event in enumerate(iter(self._next, ("end_array", None))):
                    yield key, place, self._part(event)
            elif (key, start[0]) == ("pictures", "start_map"):
                for _, picture_id in iter(self._next, ("end_map", None)):
                    yield key, picture_id, self._part(self._next())
            else:
                yield key, None, self._part(start)
        next(self._events, None)  # which fails if anything follows the end

    def damaged(self, why: str) -> ScenarioError:
        return ScenarioError(f"This export is damaged: {why}.", self.line)

    def _next(self) -> Event:
        return next(self._events)

    def _part(self, start: Event) -> Any:
        self._values = self._letters = 0
        return self._value(*start, depth=0)

    def _value(self, kind: str, value: Any, depth: int) -> Any:
        """Build the value that starts with this event. The builder in ijson has no limits."""
        self._values += 1
        if self._values > limits.ENTRY_VALUES or depth > 2 * limits.NESTING:
            raise self.damaged(_TOO_LARGE)
        events = self._events
        if kind == "start_map":
            value = {}
            while (key := next(events)[1]) is not None:
                value[key] = self._value(*next(events), depth + 1)
        elif kind == "start_array":
            value = []
            while (event := next(events))[0] != "end_array":
                value.append(self._value(*event, depth + 1))
        return value

    def _parse(self) -> Iterator[Event]:
        """Give the parser a line at a time, so that a fault can be told with its line."""
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events)
        before, unfinished = "", 0
        for text in self._lines():
            try:
                parser.send(text.encode())
            except (ijson.JSONError, ValueError, ArithmeticError) as fault:
                if "trailing garbage" in str(fault) and text.rstrip().endswith(("`", "\x1a")):
                    yield from events
                    return
                raise self._slip(str(fault), before, text) from None
            self._letters += len(text)
            unfinished = 0 if events else unfinished + len(text)
            if self._letters > limits.ENTRY_LETTERS or unfinished > limits.EXPORT_TEXT:
                raise self.damaged(_TOO_LARGE)
            yield from events
            events.clear()
            before = text
            self.line += text.endswith("\n")
        try:
            parser.close()
        except ijson.JSONError:
            raise self.damaged("it is cut off. Download or copy it again") from None

    def _slip(self, complaint: str, before: str, text: str) -> ScenarioError:
        """Put the parser's complaint about `text` in plain words."""
        if "trailing garbage" in complaint:
            return self.damaged("there is more after its end")
        if "probable comment" in complaint:
            return self.damaged("JSON allows no comment. Remove it")
        if comma := re.search(r",\s*[\]}]", before[-20:] + text):
            self.line -= comma[0].count("\n")
            return self.damaged("JSON allows no comma after the last item. Remove it")
        return self.damaged(f"{quoted(text.strip())} is not JSON")

    def _lines(self) -> Iterator[str]:
        """Yield its lines, the long ones in pieces."""
        decoder = codecs.getincrementaldecoder(encoding_of(_sample(self._file)))()
        plain_ends = io.IncrementalNewlineDecoder(decoder, translate=True)
        try:
            for place, block in enumerate(_blocks(self._file)):
                text = plain_ends.decode(block)
                yield from io.StringIO(text if place else _OPENING.sub(r"\1", text))
        except UnicodeError:
            raise self.damaged("it is not text in any one encoding") from None


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, _BLOCK), b"")


def _sample(file: BinaryIO) -> bytes:
    """Return bytes that show the file's encoding. They may follow megabytes of pictures."""
    blocks = _blocks(file)
    start = next(blocks, b"")
    if start.isascii() and b"\0" not in start:
        start += next((block for block in blocks if not block.isascii()), b"")
    return start + b"".join(islice(blocks, 10))
