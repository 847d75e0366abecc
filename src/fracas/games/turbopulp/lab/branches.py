"""Every way that a move can turn out, found by playing it through the rules with every die."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from fracas.engine.model.dice import Faces
from fracas.engine.model.events import Event
from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.rules import roll
from fracas.games.turbopulp.rules.model.hero_events import Died, Doomed, Marked, Scarred
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import State, awaited

T = TypeVar("T", bound=Hashable)

# The moves worth trying, given the state, the mover and what is awaited of them.
Chooser = Callable[[State, Id, str | None], Sequence[Move]]
# One fall of the dice for each group that the rules cannot tell apart, and the group's size.
Falls = Sequence[tuple[Faces, int]]


class Toll(NamedTuple):
    """What befell the heroes on the way."""

    died: bool = False
    doomed: bool = False
    scarred: bool = False
    conditions: int = 0

    def plus(self, events: Iterable[Event]) -> "Toll":
        kinds = list(map(type, events))
        return Toll(
            self.died or Died in kinds,
            self.doomed or Doomed in kinds,
            self.scarred or Scarred in kinds,
            self.conditions + kinds.count(Marked),
        )


class Tree(NamedTuple, Generic[T]):
    """What chance may bring: an end, or a choice among further trees. Weights are of `total`."""

    total: int
    ends: Sequence[tuple[int, T]]
    choices: Sequence[tuple[int, Sequence["Tree[T]"]]] = ()

    def leaves(self) -> Iterator[T]:
        yield from (end for _, end in self.ends)
        for _, options in self.choices:
            for option in options:
                yield from option.leaves()


def unfold(
    state: State, move: Move, chooser: Chooser, end: Callable[[State, Toll], T], toll: Toll
) -> Tree[T]:
    """Play a move on until no choice is waiting. `end` says what to keep of each such state."""
    ends: list[tuple[int, int, T]] = []
    choices: list[tuple[int, int, list[Tree[T]]]] = []

    def follow(state: State, move: Move, ways: int, out_of: int, toll: Toll) -> None:
        dice = _EveryFall(state, move)
        while True:
            play = GAME.decide(state, move, dice)
            after, paid = play.state, toll.plus(play.events)
            share = ways * dice.ways, out_of * dice.out_of
            if not (waits := awaited(after)):
                ends.append((*share, end(after, paid)))
            elif len(moves := chooser(after, *next(iter(waits.items())))) == 1:
                follow(after, moves[0], *share, paid)
            else:
                options = [unfold(after, each, chooser, end, paid) for each in moves]
                choices.append((*share, options))
            if not dice.advance():
                return

    follow(state, move, 1, 1, toll)
    total = lcm(*[each[1] for each in ends], *[each[1] for each in choices])
    weights: dict[T, int] = {}
    for ways, out_of, kept in ends:
        weights[kept] = weights.get(kept, 0) + ways * total // out_of
    return Tree(
        total,
        [(weight, kept) for kept, weight in weights.items()],
        [(ways * total // out_of, options) for ways, out_of, options in choices],
    )


class _EveryFall:
    """Dice that go through every fall, like an odometer, as one move is decided over and over."""

    def __init__(self, state: State, move: Move) -> None:
        self._state, self._move = state, move
        self._later: list[list[tuple[Faces, int]]] = []  # for each roll, the current fall last
        self._rolls, self.ways, self.out_of = 0, 1, 1

    def roll(self, count: int, sides: int, why: str) -> Faces:
        if self._rolls == len(self._later):
            self._later.append(list(self._falls(count, sides)))
        faces, ways = self._later[self._rolls][-1]
        self._rolls += 1
        self.ways *= ways
        self.out_of *= sides**count
        return faces

    def advance(self) -> bool:
        self._rolls, self.ways, self.out_of = 0, 1, 1
        while self._later and len(self._later[-1]) == 1:
            self._later.pop()
        if self._later:
            self._later[-1].pop()
        return bool(self._later)

    def _falls(self, count: int, sides: int) -> Falls:
        if self._rolls or self._move.verb is not roll.roll:
            return [(faces, 1) for faces in product(range(1, sides + 1), repeat=count)]
        hero = self._state.characters[self._move.who]
        parts = roll.score_parts(self._state.options, hero, self._move.arguments["skill"])
        score = roll.score_of(parts)
        may_add = self._state.options.trait_bonus == "d6" and hero.unused_traits
        return _skill_falls(sides, score, score + Options.trait_die if may_add else score)


@cache
def _skill_falls(sides: int, least: int, most: int) -> Falls:
    """A skill roll's dice count only for their result, at each score that the roll may reach."""
    groups: dict[tuple[str, ...], Faces] = {}
    sizes: Counter[Faces] = Counter()
    for faces in combinations_with_replacement(range(1, sides + 1), 2):
        results = tuple([roll.outcome_of(score, faces) for score in range(least, most + 1)])
        sizes[groups.setdefault(results, faces)] += len(set(faces))
    return list(sizes.items())
