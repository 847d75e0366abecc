"""Slots: the arguments of a verb, each able to read itself from a line and to write itself back."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from fracas.engine import limits
from fracas.engine.model.dice import Faces, face
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.options import die_of
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.notation import names
from fracas.engine.notation.tokenizer import AND, Line, Token, Words, face_words, joined, spell
from fracas.engine.papers.scenes import MentionKind
from fracas.engine.sheets.kinds import Kind, Name, Number


class Slot:
    longest: ClassVar[int] = limits.NAME  # words that it may take, if more of the move follows
    placeholder: ClassVar[str] = ""  # what a verb's usage shows, if not the slot's name

    def choices(self, state: Any, who: Id) -> Collection[str]:
        """Return the names that this slot takes, if it takes a name."""
        return ()

    def gone(self, state: Any) -> Sequence[str]:
        """Return the names that it took until their owners left, once for each who left."""
        return ()

    def spaced(self, words: Words, state: Any, who: Id) -> Words:
        """Return the words from this slot on, with any optional space put back."""
        return words

    def mentions(self, words: Words, state: Any) -> Iterable[tuple[MentionKind, Words]]:
        """Return the words that name a character or a page, for a prepared scene to track."""
        return ()

    def runs_on(self, value: Any, line: Line) -> bool:
        """Whether the value is free text, which a short dash or `rolled` does not end."""
        return False

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        """Whether these words have the right shape, whatever they turn out to mean."""
        return True

    def read(self, words: Words, state: Any, who: Id) -> Any:
        """Return the value that these words mean. By default, they are kept as typed."""
        return joined(words)

    def label(self, value: Any, state: Any) -> str:
        """Return the value as a button shows it."""
        return str(value)

    def spell(self, value: Any, state: Any) -> str:
        """Return the value as a line holds it."""
        return spell(self.label(value, state))


class Someone(Slot):
    """A character, by id."""

    def choices(self, state: State[Any], who: Id) -> Collection[str]:
        return _ids(state)

    def gone(self, state: State[Any]) -> Sequence[str]:
        return [each.name for each in state.characters if each.retired and not each.hidden]

    def read(self, words: Words, state: State[Any], who: Id) -> Id:
        return find_character(joined(words), state)

    def mentions(self, words: Words, state: Any) -> Iterable[tuple[MentionKind, Words]]:
        return [("character", words)]

    def label(self, value: Id, state: State[Any]) -> str:
        return state.name(value)


THE_PLAYERS: Id = -100  # it stands in a move for whoever can take part when that is decided


class _SomeoneOrThePlayers(Someone):
    def choices(self, state: State[Any], who: Id) -> Collection[str]:
        return [*_ids(state), "the players"]

    def read(self, words: Words, state: State[Any], who: Id) -> Id:
        is_all = means_the_players(joined(words), state)
        return THE_PLAYERS if is_all else super().read(words, state, who)

    def mentions(self, words: Words, state: Any) -> Iterable[tuple[MentionKind, Words]]:
        return () if means_the_players(joined(words), state) else super().mentions(words, state)

    def label(self, value: Id, state: State[Any]) -> str:
        return "the players" if value == THE_PLAYERS else state.name(value)


def means_the_players(typed: str, state: State[Any]) -> bool:
    """Whether the text is `the players`, and no character has that name."""
    folded = names.fold(typed)
    return names.loose(typed) == "the players" and folded not in map(names.fold, _ids(state))


def _ids(state: State[Any]) -> dict[str, Id]:
    ids = {character.name: character.id for character in state.cast}
    return ids | {name: who for who, name in state.voices().items()}


def find_character(typed: str, state: State[Any]) -> Id:
    ids = _ids(state)
    return int(ids[names.find(typed, ids, "character")])


@dataclass(frozen=True)
class Named(Slot):
    """One of some names that depend on the state and the mover, such as their Traits."""

    what: str
    among: Callable[[Any, Id], Collection[str]]

    def choices(self, state: Any, who: Id) -> Collection[str]:
        return self.among(state, who)

    def read(self, words: Words, state: Any, who: Id) -> str:
        return names.find(joined(words), self.among(state, who), self.what)


@dataclass(frozen=True)
class Term(Slot):
    """One of the rulebook's own words."""

    longest = 1
    what: str
    terms: tuple[str, ...]

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return len(words) == 1

    def read(self, words: Words, state: Any, who: Id) -> str:
        return names.find(words[0].text, self.terms, self.what)

    def label(self, value: str, state: Any) -> str:
        return value.capitalize()

    def spell(self, value: str, state: Any) -> str:
        return value


@dataclass(frozen=True)
class Several(Slot):
    """A list with commas or `and`. `empty` is the word for none at all, if that is allowed."""

    longest = limits.LINE
    item: Slot
    empty: str = ""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return any(token.keyword != "," for token in words)

    def read(self, words: Words, state: Any, who: Id) -> tuple[Any, ...]:
        values = []
        for item in self._items(words, state, who):
            value = self.item.read(item, state, who)
            if value in values:
                raise Refusal("named-twice", f"That names {self.item.label(value, state)} twice.")
            values.append(value)
        return tuple(values)

    def mentions(self, words: Words, state: Any) -> Iterable[tuple[MentionKind, Words]]:
        if not isinstance(self.item, Someone):
            return ()
        return [
            m for item in self._items(words, state, GM) for m in self.item.mentions(item, state)
        ]

    def _items(self, words: Words, state: Any, who: Id) -> Iterator[Words]:
        if self.empty and len(words) == 1 and words[0].keyword in ("nothing", "none"):
            return
        choices = self.item.choices(state, who)
        with_and = [name for name in choices if set(AND) & set(names.loose(name).split())]
        for place, part in enumerate(_between_commas(words)):
            for item in _between_ands(part, with_and, after_comma=place > 0):
                yield from ([token] for token in item) if isinstance(self.item, Term) else [item]

    def spell(self, value: tuple[Any, ...], state: Any) -> str:
        return ", ".join(self.item.spell(each, state) for each in value) or self.empty


def _between_commas(words: Words) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in words:
        if token.keyword == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _between_ands(words: Words, with_and: Collection[str], after_comma: bool) -> Iterator[Words]:
    """Cut at each `and`, except inside one of these names. The longest name wins."""
    start = 0
    if after_comma and len(words) > 1 and words[0].keyword in AND and words[1].keyword not in AND:
        lead = names.loose(joined(words[:2]))  # A, B, and C
        start = 0 if any(names.loose(name).startswith(lead) for name in with_and) else 1
    while start < len(words):
        reach = min(start + limits.NAME, len(words) - 1)
        ends = [n for n in range(start + 1, reach) if words[n].keyword in AND]
        if not ends or reach == len(words) - 1:
            ends.append(len(words))
        named = (
            n for n in ends[::-1] if with_and and names.matches(joined(words[start:n]), with_and)
        )
        end = next(named, ends[0])
        yield words[start:end]
        start = end + 1


@dataclass(frozen=True)
class Typed(Slot):
    """A value of some kind, as a sheet would hold it."""

    kind: Kind

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        if isinstance(self.kind, Number):
            return len(words) == 1 and bool(re.match(r"[-+–−.]?\d", words[0].text))
        return not any(token.keyword in keywords for token in words)

    def read(self, words: Words, state: Any, who: Id) -> Any:
        return self.kind.read(joined(words))

    def label(self, value: Any, state: Any) -> str:
        return self.kind.say(value)


@dataclass(frozen=True)
class Held(Slot):
    """Faces of dice that somebody holds. Without `sides`, they are of the table's `die`."""

    sides: int = 0

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        faces = face_words(words)
        return bool(faces) and not any(word[0].isalpha() for word in faces)

    def read(self, words: Words, state: Any, who: Id) -> Faces:
        return Held(self.sides or die_of(state.options)).faces(face_words(words))

    def faces(self, typed: Collection[str]) -> Faces:
        """Read `653` as three faces, unless the die is so large that `12` may be one."""
        one = r"\d" if self.sides < 10 else r"10|\d" if self.sides == 10 else r"\d+"
        runs = (re.findall(one, word) if word.isdecimal() else [word] for word in typed)
        return tuple(face(each, self.sides) for run in runs for each in run)

    def spell(self, value: Faces, state: Any) -> str:
        return " ".join(map(str, value))


class _BeforeBraces(Typed):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        # Else a slip after the braces would make a name of the sheet, secret and all.
        return not any(
            token.source.lstrip().startswith(("{", "[")) or re.search("[{:]", token.keyword)
            for token in words
        )


SOMEONE = Someone()
COMPANY = Several(_SomeoneOrThePlayers())
NAME_BEFORE_BRACES = _BeforeBraces(Name())
