"""Slots: the arguments of a verb, each able to read itself from a line and to write itself back."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from fracas.engine import names
from fracas.engine.dice import Faces, face
from fracas.engine.kinds import Kind, Name, Number
from fracas.engine.notation import Token, Words, face_words, joined, spell
from fracas.engine.refusal import Refusal
from fracas.engine.state import Id, State


class Slot:
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        """Whether these words have the right shape, whatever they turn out to mean."""
        return True

    def read(self, words: Words, state: Any, who: Id) -> Any:
        raise NotImplementedError

    def label(self, value: Any, state: Any) -> str:
        """The value as a button shows it."""
        return str(value)

    def spell(self, value: Any, state: Any) -> str:
        """The value as a line holds it."""
        return spell(self.label(value, state))


class Someone(Slot):
    """A character, by id."""

    def read(self, words: Words, state: State[Any], who: Id) -> Id:
        return find_character(joined(words), state)

    def label(self, value: Id, state: State[Any]) -> str:
        return state.name(value)


def find_character(typed: str, state: State[Any]) -> Id:
    ids = {character.name: character.id for character in state.cast}
    ids |= {name: who for who, name in state.voices().items()}
    return int(ids[names.find(typed, ids, "character")])


@dataclass(frozen=True)
class Named(Slot):
    """One of some names that depend on the state and the mover, such as their Traits."""

    what: str
    among: Callable[[Any, Id], Collection[str]]

    def read(self, words: Words, state: Any, who: Id) -> str:
        return names.find(joined(words), self.among(state, who), self.what)


@dataclass(frozen=True)
class Term(Slot):
    """One of the rulebook's own words."""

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
    """A list with commas. `empty` is the word for none at all, if that is allowed."""

    item: Slot
    empty: str = ""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return bool(_between_commas(words))

    def read(self, words: Words, state: Any, who: Id) -> tuple[Any, ...]:
        if self.empty and len(words) == 1 and words[0].keyword in ("nothing", "none"):
            return ()
        parts = _between_commas(words)
        if isinstance(self.item, Term):
            parts = [[token] for part in parts for token in part]
        values = [self.item.read(part, state, who) for part in parts]
        for value in values:
            if values.count(value) > 1:
                raise Refusal("named-twice", f"{self.item.label(value, state)} is named twice.")
        return tuple(values)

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
    """Faces of dice that somebody holds."""

    sides: int

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        faces = face_words(words)
        return bool(faces) and not any(word[0].isalpha() for word in faces)

    def read(self, words: Words, state: Any, who: Id) -> Faces:
        return self.faces(face_words(words))

    def faces(self, typed: Collection[str]) -> Faces:
        digits = [digit for word in typed for digit in (word if word.isdecimal() else [word])]
        return tuple(face(digit, self.sides) for digit in digits)

    def spell(self, value: Faces, state: Any) -> str:
        return " ".join(map(str, value))


SOMEONE = Someone()
SOME_OF_THE_CAST = Several(SOMEONE)
NEW_NAME = Typed(Name())
