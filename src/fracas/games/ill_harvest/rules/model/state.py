"""The state of a game of Land of Ill Harvest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas import authoring
from fracas.authoring import GM, Faces, Id, Value
from fracas.games.ill_harvest.rules.model.options import Options

STATS = ("cool", "breath", "blood")
USUAL_STAT = 3  # for one that a sheet leaves out
HITS = {"cool": "Upset", "breath": "Exhaust", "blood": "Injure"}  # IH-2

Sides = tuple[tuple[Id, ...], ...]

THE_QUESTION: Id = -2
QUESTION_NAME = "The Question"


@dataclass(frozen=True)
class Character(authoring.Character):
    cool: int = USUAL_STAT
    breath: int = USUAL_STAT
    blood: int = USUAL_STAT
    full_cool: int = USUAL_STAT
    full_breath: int = USUAL_STAT
    full_blood: int = USUAL_STAT
    pain: int = 0
    traits: tuple[tuple[str, int], ...] = ()
    winded: bool = False
    recovering: tuple[str, ...] = ()  # stats that rise at each new scene
    questioned: tuple[str, ...] = ()  # stats asked about in this scene

    def now(self, stat: str) -> int:
        value: int = getattr(self, stat)
        return value

    def full(self, stat: str) -> int:
        value: int = getattr(self, f"full_{stat}")
        return value

    @property
    def status(self) -> str:
        return "dead" if self.dead else "unconscious" if self.blood == 0 else "ok"

    def barred_by(self, kind: str) -> str | None:
        """IH-4: why they lose a conflict of this kind without rolling, if they do."""
        if not self.blood:
            return "zero Blood"
        if kind == "cool":
            return None if self.cool else "zero Cool"
        if not self.breath:
            return "zero Breath"
        return "being winded" if self.winded else None


def high_to_low(faces: Iterable[int]) -> Faces:
    return tuple(sorted(faces, reverse=True))


def hand_without(hand: Faces, dice: Faces) -> Faces:
    left = list(hand)
    for face in dice:
        left.remove(face)
    return tuple(left)


class Challenge(NamedTuple):
    by: Id
    target: Id
    dice: Faces


class Question(NamedTuple):
    who: Id
    pain_before: int


class Spent(NamedTuple):
    who: Id
    dice: Faces
    move: int


@dataclass(frozen=True)
class Conflict(Value):
    number: int
    kind: str
    stakes: str
    sides: Sides  # one that all have left stays, empty, so that each keeps its number
    order: tuple[Id, ...]
    hands: Mapping[Id, Faces]  # the Active Dice of everyone who is still in
    bringing: tuple[Id, ...]
    question: Question | None = None
    brought: Mapping[Id, tuple[str, ...]] = field(default_factory=dict)
    turn: Id | None = None
    last_turn: Id | None = None
    turns_used: int = 0
    passed: tuple[Id, ...] = ()  # one after another
    challenge: Challenge | None = None
    advantage: Id | None = None
    empty_handed: tuple[Id, ...] = ()
    spent: tuple[Spent, ...] = ()
    changed_sides: Mapping[Id, int] = field(default_factory=dict)  # at what `turns_used`

    def side_of(self, who: Id) -> int:
        for number, side in enumerate(self.sides):
            if who in side:
                return number
        raise LookupError("they are on no side")

    @property
    def sides_in(self) -> list[int]:
        """The sides that have somebody left."""
        still_in = self.hands.keys()
        return [number for number, side in enumerate(self.sides) if not still_in.isdisjoint(side)]

    def opponents(self, who: Id) -> list[Id]:
        """IH-20: those of every other side who are still in."""
        hands = self.hands
        return [each for side in self.sides if who not in side for each in side if each in hands]

    @property
    def next_place(self) -> int:
        """IH-8: the turn is for this place in the order, or for the first after it who is in."""
        if self.turn is not None:
            return self.order.index(self.turn)
        after = 0 if self.last_turn is None else self.order.index(self.last_turn) + 1
        return after % len(self.order)

    @property
    def mid_exchange(self) -> bool:
        """A Challenge awaits its Answer, or an Advantage its free dice."""
        return self.challenge is not None or self.advantage is not None


class Spoils(NamedTuple):
    chooser: Id
    kind: str
    winners: tuple[Id, ...]
    losers: tuple[Id, ...]  # who may still be hit


@dataclass(frozen=True)
class State(authoring.State[Character]):
    options: Options
    conflict: Conflict | None = None
    conflicts: int = 0
    winners: tuple[Id, ...] | None = None
    spoils: Spoils | None = None
    reckoning: bool = False

    def voices(self) -> dict[Id, str]:
        return {THE_QUESTION: QUESTION_NAME} if self.conflict and self.conflict.question else {}

    def name(self, who: Id) -> str:
        if who >= 0:
            return self.characters[who].name
        return QUESTION_NAME if who == THE_QUESTION else "GM"

    @property
    def running(self) -> Conflict:
        """The conflict, where the caller knows that there is one."""
        if self.conflict is None:
            raise LookupError("no conflict is running")
        return self.conflict

    def is_in(self, who: Id) -> bool:
        """Whether they are still in a conflict."""
        return self.conflict is not None and who in self.conflict.hands

    def active(self, who: Id) -> Faces:
        """Their Active Dice, from high to low."""
        return self.conflict.hands.get(who, ()) if self.conflict else ()

    def allies(self, who: Id) -> list[Id]:
        """The others of their side who are still in."""
        sides = self.conflict.sides if self.conflict else ()
        return [w for side in sides if who in side for w in side if w != who and self.is_in(w)]

    def opponents(self, who: Id) -> list[Id]:
        """Those of the other sides who are still in."""
        return self.running.opponents(who) if self.conflict and who in self.conflict.order else []

    def in_conflict(self, **changes: object) -> "State":
        return self.but(conflict=self.running.but(**changes))

    def dies_at_zero(self, who: Id) -> bool:
        return self.characters[who].npc and self.options.npc_at_zero == "dies"  # IH-5

    def unused_traits(self, who: Id) -> dict[str, int]:
        """IH-3: each Trait comes in once a conflict."""
        if who == THE_QUESTION:
            return {}
        brought = self.conflict.brought.get(who, ()) if self.conflict else ()
        return {name: dice for name, dice in self.characters[who].traits if name not in brought}

    def largest_traits(self, who: Id) -> tuple[str, ...]:
        """The unused ones, from the most dice to the fewest."""
        unused = self.unused_traits(who)
        return tuple(sorted(unused, key=unused.__getitem__, reverse=True))


Play = authoring.Play[State]  # what each verb is given: one move, while it is decided


def awaited(state: State) -> dict[Id, str]:
    """Who must choose, and what."""
    if conflict := state.conflict:
        if conflict.challenge:
            return {conflict.challenge.target: "answer"}
        if conflict.advantage is not None:
            return {GM: "advantage"}
        if conflict.bringing:
            return dict.fromkeys(conflict.bringing, "bring")
        if conflict.empty_handed:
            return dict.fromkeys(conflict.empty_handed, "empty-hand")
        return {} if conflict.turn is None else {conflict.turn: "turn"}
    if state.spoils:
        return {state.spoils.chooser: "spoils"}
    if state.reckoning:
        return {
            character.id: "shed"
            for character in state.cast
            if character.pain and not character.hidden
        }
    return {}
