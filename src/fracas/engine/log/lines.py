"""People's words in an entry, and how the entry reads once they are mended or struck.

An entry's lines are numbered as its parts. Part 0 is its narration, or an episode's title. The
others are what a prepared scene narrated.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fracas.engine.campaign.episodes import default_title
from fracas.engine.log.entry import Entry
from fracas.engine.model.events import Beat, Event

_QUOTED = re.compile(r"(?:([^“].*?): )?“(.+)”", re.DOTALL)
_WORDED = ("stakes", "text")  # the fields of an event that may repeat a line


class Line(NamedTuple):
    written: str  # as its entry stores it
    words: str  # as it now reads; empty if it is struck
    before: str = ""  # its last words before these
    overruled: bool = False  # the GM made the last change


class Quotation(NamedTuple):
    speaker: str  # empty for the GM
    words: str


def quotation(beat: Beat) -> Quotation | None:
    """Return the speaker and the words of a beat that is a quotation, or else None."""
    found = _QUOTED.fullmatch(beat.text) if beat.text.endswith("”") else None
    return Quotation(found[1] or "", found[2]) if found else None


def lines_of(entry: Entry) -> tuple[Line, ...]:
    """Return the lines of an entry as they were first written."""
    if entry.is_line_edit:
        return (Line("", ""),)
    if entry.episode:
        return (Line(entry.summary.text, entry.summary.text),)
    quotations = filter(None, map(quotation, entry.story if entry.kind == "move" else ()))
    # A sentence of the rules may end in a quotation too, so a speaker's must have its event.
    texts = [fields["text"] for name, fields in entry.events if name == "narrated/1"]
    found = (q.words for q in quotations if not q.speaker or entry.past or q.words in texts)
    return tuple(Line(words, words) for words in dict.fromkeys([entry.narration, *found]))


def reworded(entry: Entry, lines: Sequence[Line]) -> Entry:
    """Return a stored entry with its mended lines in place of the originals."""
    words = _new_words(lines)
    narration = words.get(entry.narration, entry.narration)
    if not narration and entry.verb in ("whisper", "chat"):  # its sentence only led to its words
        return entry.but(narration="", story=(), seen=entry.seen and replace(entry.seen, story=()))
    seen = entry.seen and replace(entry.seen, story=tuple(_beats(entry.seen.story, words)))
    return entry.but(narration=narration, story=tuple(_beats(entry.story, words)), seen=seen)


def reworded_event(event: Event, lines: Sequence[Line]) -> Event:
    words, held = _new_words(lines), vars(event)
    changes = {
        name: words[held[name]]
        for name in _WORDED
        if isinstance(held.get(name), str) and held[name] in words
    }
    return replace(event, **changes) if changes else event  # type: ignore[type-var]


def _new_words(lines: Sequence[Line]) -> dict[str, str]:
    return {line.written: line.words for line in lines if line.written}


def _beats(story: Iterable[Beat], words: Mapping[str, str]) -> Iterator[Beat]:
    for beat in story:
        if beat.episode:
            yield replace(beat, text=words.get(beat.text) or default_title(beat.episode))
        elif not (found := quotation(beat)) or found.words not in words:
            yield beat
        elif new := words[found.words]:
            yield replace(beat, text=beat.text.removesuffix(f"“{found.words}”") + f"“{new}”")
