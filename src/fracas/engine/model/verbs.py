"""Verbs: a pattern of words, the rule behind it, and the function that decides it.

A pattern reads `challenge {target} with {dice}`. Square brackets mark a part as optional.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, Literal, NamedTuple, TypeVar

from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Line, Words, spell

# When a verb may be used: while nothing is awaited, at any time, or when the game
# awaits one of the named choices from the mover.
When = Literal["quiet", "anytime"] | tuple[str, ...]
By = Literal["character", "gm", "anyone"]
# Only a `move` is play, which an undo can take back.
LoggedAs = Literal["move", "paper", "chat"]

_SYNONYMS = {"vs.": "vs", "versus": "vs", "v": "vs"}
_READINGS = 50  # ways to cut one line that are worth trying
_WORDS_READ = 10_000  # over all of them, so a long line is cut in fewer ways


class Part(NamedTuple):
    keyword: str
    slot: str
    optional: bool


class Note(NamedTuple):
    """One thing to know before making a move."""

    text: str
    warning: bool = False
    grave: bool = False  # the move can kill, put out or give up a fight: a card asks again

    @staticmethod
    def gravely(text: str) -> "Note":
        return Note(text, warning=True, grave=True)

    @staticmethod
    def as_one(notes: Iterable["Note"]) -> Iterator["Note"]:
        """Join these notes into one, or yield nothing if there are none."""
        if columns := list(zip(*notes, strict=True)):
            texts, warnings, graves = columns
            yield Note(" ".join(texts), any(warnings), any(graves))


_Preview = TypeVar("_Preview", bound=Callable[..., Iterable[Note]])


@dataclass(eq=False)
class Verb:
    pattern: str
    rule: str | None
    help: str
    by: By
    when: When
    slots: Mapping[str, Slot]
    decide: Callable[..., None]
    of_table: bool  # it is talk, or the GM’s bookkeeping, and no part of the rules
    preview_notes: Callable[..., Iterable[Note]] | None = None
    logged_as: LoggedAs = "move"
    check: Callable[[Line], None] | None = None  # refuses a line that reads well, but is a slip
    choose: Callable[[Any, Id], Any] | None = None  # in a variant: what its slots may hold now

    @cached_property
    def word(self) -> str:
        return self.pattern.split()[0]

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        found = re.findall(r"(\[?)(?:(\w+) )?\{(\w+)\}|(\w+)", self.pattern.removeprefix(self.word))
        return tuple(Part(word or alone, slot, bool(mark)) for mark, word, slot, alone in found)

    @cached_property
    def keywords(self) -> set[str]:
        return {part.keyword for part in self.parts if part.keyword}

    @cached_property
    def usage(self) -> str:
        shown = re.sub(
            r"\{(\w+)\}", lambda m: self.slots[m[1]].placeholder or m[1].upper(), self.pattern
        )
        return f"{'GM' if self.by == 'gm' else 'X'}: {shown}"

    def previewed(self, preview_notes: _Preview) -> _Preview:
        """Register what to tell a player before they commit to this verb."""
        self.preview_notes = preview_notes
        return preview_notes

    def offered(self, choose: Callable[[Any, Id], Any]) -> Callable[[Any, Id], Any]:
        """Register when a variant's verb may be used, and with what."""
        self.choose = choose
        return choose

    def readings(self, words: Words) -> Iterator[dict[str, Words]]:
        """Yield the first few ways to divide these words among the slots."""
        most = max(2, min(_READINGS, _WORDS_READ // (len(words) or 1)))
        typed = [word.keyword for word in words]
        meant = [_SYNONYMS.get(word, word) for word in typed]
        # The keyword itself comes first: the V of Henry V is more likely his.
        tries = [typed] if typed == meant else [typed, meant]
        return chain.from_iterable(
            _WordSplitter(self, words, each, most).among(0, 0) for each in tries
        )

    def spaced(self, words: Words, state: State[Any], who: Id) -> Words:
        first = self.slots.get(self.parts[0].slot) if self.parts else None
        return first.spaced(words, state, who) if first else words


class _WordSplitter:
    """Finds the ways to divide a line's words among a verb's parts, with a cache."""

    def __init__(self, verb: Verb, words: Words, keywords: Sequence[str], most: int) -> None:
        self._verb, self._words, self._keywords, self._most = verb, words, keywords, most
        self._known: dict[tuple[int, int], list[dict[str, Words]]] = {
            (len(verb.parts), len(words)): [{}]
        }

    def among(self, place: int, start: int) -> list[dict[str, Words]]:
        """Return the ways to divide the words from `start` among the parts from `place`."""
        if place < len(self._verb.parts) and (place, start) not in self._known:
            self._known[place, start] = list(islice(self._ways(place, start), self._most))
        return self._known.get((place, start), [])

    def _ways(self, place: int, start: int) -> Iterator[dict[str, Words]]:
        verb, words, part = self._verb, self._words, self._verb.parts[place]
        first = start + bool(part.keyword)
        if not part.keyword or part.keyword in self._keywords[start:first]:
            if not part.slot:
                yield from self.among(place + 1, first)
            elif first < len(words):
                slot, last = verb.slots[part.slot], place == len(verb.parts) - 1
                reach = first if last else min(first + slot.longest + 1, len(words))
                for end in chain(range(first + 1, reach), [len(words)]):
                    rest = self.among(place + 1, end)
                    if rest and slot.fits(taken := words[first:end], verb.keywords):
                        yield from ({part.slot: taken, **others} for others in rest)
        if part.optional:
            yield from self.among(place + 1, start)


class Move(NamedTuple):
    who: Id
    verb: Verb
    arguments: Mapping[str, Any] = {}
    narration: str = ""
    faces: tuple[str, ...] | None = None  # real dice, as typed

    def line(self, state: State[Any]) -> str:
        """Return the move in notation, without its dice and narration."""
        words = [f"{spell(state.name(self.who))}:", self.verb.word]
        for part in self.verb.parts:
            if not part.slot:
                words.append(part.keyword)
            elif (value := self.arguments.get(part.slot)) is not None:
                words += [part.keyword, self.verb.slots[part.slot].spell(value, state)]
        return " ".join(word for word in words if word)

    def whole_line(self, state: State[Any]) -> str:
        return self.line(state) + (f" -- {self.narration}" if self.narration else "")
