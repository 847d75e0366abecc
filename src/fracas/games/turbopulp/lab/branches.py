"""Every way that a move can turn out, found by playing it through the rules with every die."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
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
from fracas.games.turbopulp.rules.model.state import Character, State, awaited

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

# The moves worth trying, given the state, the mover and what is awaited of them.
Chooser = Callable[[State, Id, str | None], Sequence[Move]]
# One fall of the dice that stands for all that the rules cannot tell from it, and their number.
Fall = tuple[Faces, int]
Outcomes = tuple[str, ...]  # of a skill roll: at its score, and with each face of a Trait's die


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

    def map(self, change: Callable[[T], U]) -> "Tree[U]":
        ends = [(weight, change(end)) for weight, end in self.ends]
        choices = [(weight, [t.map(change) for t in options]) for weight, options in self.choices]
        return Tree(self.total, ends, choices)


def mixed(parts: Sequence[tuple[int, Tree[T]]]) -> Tree[T]:
    """One tree from several, each with the number of ways in which chance may bring it."""
    if len(parts) == 1:
        return parts[0][1]
    common = lcm(*[tree.total for _, tree in parts])
    total, ends, choices = 0, dict[T, int](), []
    for ways, tree in parts:
        total += ways * common
        scale = ways * common // tree.total
        for weight, end in tree.ends:
            ends[end] = ends.get(end, 0) + weight * scale
        choices += [(weight * scale, options) for weight, options in tree.choices]
    return Tree(total, [(weight, end) for end, weight in ends.items()], choices)


def unfold(
    state: State,
    move: Move,
    chooser: Chooser,
    end: Callable[[State, Toll], T],
    toll: Toll,
    first: Sequence[Fall] = (),
) -> Tree[T]:
    """Play a move on until no choice is waiting. `end` says what to keep of each such state.

    `first` are the falls to try for the move's first roll, if not all.
    """
    dice, parts = _EveryFall(first), []
    while True:
        play = GAME.decide(state, move, dice)
        after, paid = play.state, toll.plus(play.events)
        if not (waits := awaited(after)):
            tree = Tree(1, [(1, end(after, paid))])
        else:
            moves = chooser(after, *next(iter(waits.items())))
            options = [unfold(after, each, chooser, end, paid) for each in moves]
            tree = options[0] if len(options) == 1 else Tree(1, [], [(1, options)])
        parts.append((dice.ways, dice.out_of, tree))
        if not dice.advance():
            break
    common = lcm(*[out_of for _, out_of, _ in parts])
    return mixed([(ways * common // out_of, tree) for ways, out_of, tree in parts])


class _EveryFall:
    """Dice that go through every fall, like an odometer, as one move is decided over and over."""

    def __init__(self, first: Sequence[Fall]) -> None:
        self._later = [list(first)] if first else []  # for each roll, the current fall last
        self._rolls, self.ways, self.out_of = 0, 1, 1

    def roll(self, count: int, sides: int, why: str) -> Faces:
        if self._rolls == len(self._later):
            self._later.append([(faces, 1) for faces in product(range(1, sides + 1), repeat=count)])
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


def skill_falls(options: Options, hero: Character, skill: str) -> Mapping[Outcomes, Fall]:
    """A skill roll's dice count only for their outcome, at each score that the roll may reach."""
    score = roll.score_of(roll.score_parts(options, hero, skill))
    may_add = options.trait_bonus == "d6" and hero.unused_traits
    return _skill_falls(options.die, score, score + Options.trait_die if may_add else score)


@cache
def _skill_falls(sides: int, least: int, most: int) -> Mapping[Outcomes, Fall]:
    falls: dict[Outcomes, Fall] = {}
    for faces in combinations_with_replacement(range(1, sides + 1), 2):
        outcomes = tuple([roll.outcome_of(score, faces) for score in range(least, most + 1)])
        first, ways = falls.get(outcomes, (faces, 0))
        falls[outcomes] = first, ways + len(set(faces))
    return falls
