"""Prompts: the one source of what is legal. Buttons, completion and bots all read them.

A prompt describes a choice, and lists its moves only on request: there may be millions.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from itertools import combinations, permutations
from random import Random
from typing import Any, ClassVar, NamedTuple

from fracas.engine.model.dice import Faces, high_to_low
from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move, Verb


@dataclass(slots=True)
class Choice:
    """What may go in one slot of a verb. `widget` names the control that asks for it."""

    widget: ClassVar[str]
    label: str

    def values(self) -> Iterator[Any]:
        raise NotImplementedError

    def pick(self, random: Random) -> Any:
        return random.choice(list(self.values()))


@dataclass(slots=True)
class OneOf(Choice):
    """A choice of one option. A None option leaves the slot out, and is labelled `unset`."""

    widget = "one"
    options: Sequence[Any]
    notes: Mapping[Any, str] = field(default_factory=dict)
    unset: str = ""
    preset: bool = False  # a form starts with the first one picked
    on_table: bool = False  # picked by tapping whoever it names

    def values(self) -> Iterator[Any]:
        return iter(self.options)

    @property
    def is_preset(self) -> bool:
        return self.preset or len(self.options) == 1


@dataclass(slots=True)
class SomeOf(Choice):
    widget = "some"
    options: Sequence[Any]
    least: int
    most: int
    notes: Mapping[Any, str] = field(default_factory=dict)
    ordered: bool = False
    usual: Sequence[Any] = ()  # what a form starts with
    # Another slot, and what is usual instead after each of its picks.
    usual_after: tuple[str, Mapping[Any, Sequence[Any]]] | None = None

    def values(self) -> Iterator[tuple[Any, ...]]:
        arrange = permutations if self.ordered else combinations
        for size in range(self.least, self.most + 1):
            yield from arrange(self.options, size)

    def pick(self, random: Random) -> tuple[Any, ...]:
        size = random.randint(self.least, min(self.most, len(self.options)))
        return tuple(random.sample(self.options, size))


@dataclass(slots=True)
class SomeDice(Choice):
    """Some of these dice, `most` at most, adding up to `reach` or more."""

    widget = "dice"
    hand: Faces
    most: int
    reach: int = 1

    def values(self) -> Iterator[Faces]:
        counts = sorted(Counter(self.hand).items(), reverse=True)

        def fill(index: int, size: int, short: int) -> Iterator[Faces]:
            if size == 0 and short <= 0:
                yield ()
            elif size and index < len(counts) and counts[index][0] * size >= short:
                face, held = counts[index]
                for taken in range(min(held, size), -1, -1):
                    for rest in fill(index + 1, size - taken, short - face * taken):
                        yield (face,) * taken + rest

        for size in range(1, min(self.most, len(self.hand)) + 1):
            yield from fill(0, size, self.reach)

    def pick(self, random: Random) -> Faces:
        dice = random.sample(self.hand, len(self.hand))
        size = random.randint(1, min(self.most, len(dice)))
        while sum(dice[:size]) < self.reach:
            size += 1
        return high_to_low(dice[:size])


@dataclass(slots=True)
class Amount(Choice):
    widget = "amount"
    least: int
    most: int
    usual: int

    def values(self) -> Iterator[int]:
        yield self.usual
        yield from (n for n in range(self.least, self.most + 1) if n != self.usual)

    def pick(self, random: Random) -> int:
        return random.randint(max(self.least, self.usual - 2), min(self.most, self.usual + 2))


@dataclass(slots=True)
class AnyName(Choice):
    """A name that is typed in. Only `example` and the suggestions are listed as moves.

    With `needed_for`, the name is asked for only after certain picks in another slot.
    """

    widget = "name"
    example: str
    suggestions: Sequence[str] = ()
    usual: str = ""  # what a form starts with
    needed_for: tuple[str, Sequence[Any]] | None = None  # a slot, and its picks that need a name
    suited: Mapping[Any, Sequence[str]] = field(default_factory=dict)  # for each such pick
    asked_as: Mapping[Any, tuple[str, str]] = field(default_factory=dict)  # its label and example

    def values(self) -> Iterator[str]:
        suited = [name for names in self.suited.values() for name in names]
        return iter([*self.suggestions, *(suited or [self.example])])

    def suiting(self, chosen: Mapping[str, Any]) -> Sequence[str]:
        """Return the names that suit these picks, or none if they need no name."""
        if (
            not self.needed_for
            or (pick := chosen.get(self.needed_for[0])) not in self.needed_for[1]
        ):
            return ()
        return self.suited.get(pick) or (self.example,)


def follows_a_pick(choice: Choice) -> bool:
    return isinstance(choice, AnyName) and choice.needed_for is not None


class Offer(NamedTuple):
    verb: Verb
    label: str
    choices: Mapping[str, Choice] = {}
    asks: str = ""  # what the narration should say, if it matters
    minor: tuple[str, ...] = ()  # slots that are seldom changed, which a form tucks away
    apart: bool = False  # its lists may have nobody in common
    rare: bool = False  # a card keeps it one tap further away
    betrayal: bool = False  # it turns on the mover's own side, which no bot does

    def moves(self, who: Id) -> Iterator[Move]:
        def fill(slots: Sequence[str], chosen: dict[str, Any]) -> Iterator[Move]:
            if not slots:
                yield self.move(who, **chosen)
                return
            for value in self._left_for(slots[0], chosen).values():
                yield from fill(slots[1:], chosen | {slots[0]: value})

        return fill([slot for slot, each in self.choices.items() if not follows_a_pick(each)], {})

    def pick(self, who: Id, random: Random) -> Move:
        """Return one of the moves, at random."""
        chosen: dict[str, Any] = {}
        for slot, choice in self.choices.items():
            if isinstance(choice, AnyName) and choice.needed_for:
                if suiting := choice.suiting(chosen):
                    chosen[slot] = random.choice(suiting)
                continue
            chosen[slot] = self._left_for(slot, chosen).pick(random)
        return self.move(who, **chosen)

    def move(self, who: Id, /, **arguments: Any) -> Move:
        """Return the move with these picks. If they need a name, it takes the first that suits."""
        for slot, choice in self.choices.items():
            if type(choice) is AnyName and (suiting := choice.suiting(arguments)):
                arguments.setdefault(slot, suiting[0])
        return Move(who, self.verb, arguments)

    def head(self, state: State[Any], who: Id) -> str:
        """Return the start of the line, before any choice."""
        return self.move(who).line(state)

    def _left_for(self, slot: str, chosen: Mapping[str, Any]) -> Choice:
        """Return a slot's choice. With `apart`, it leaves out whoever the other lists need."""
        choice = self.choices[slot]
        if not (self.apart and isinstance(choice, SomeOf)):
            return choice
        lists = {name: each for name, each in self.choices.items() if isinstance(each, SomeOf)}
        taken = {value for name in lists for value in chosen.get(name, ())}
        free = [value for value in choice.options if value not in taken]
        owed = sum(each.least for name, each in lists.items() if name not in (slot, *chosen))
        return replace(choice, options=free, most=min(choice.most, len(free) - owed))


def digest(facts: object) -> str:
    """Return a short hash, which is the same in every process."""
    return blake2s(repr(facts).encode(), digest_size=6).hexdigest()


class Prompt(NamedTuple):
    """What one mover may do now."""

    who: Id
    awaited: str | None  # the choice that the game is waiting on, if any
    text: str
    offers: Sequence[Offer]
    # What must stay the same for a reply to stand. It has names, since ids would count the hidden.
    about: object = None

    @property
    def id(self) -> str:
        """An id that stays the same while the same thing is being asked, whatever others do."""
        return digest((self.awaited, self.about))

    def moves(self) -> Iterator[Move]:
        return (move for offer in self.offers for move in offer.moves(self.who))
