"""Every way that a move can turn out, found by playing it through the rules with every die."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from math import lcm
from typing import Any, Generic, NamedTuple, TypeVar

from fracas.engine.model.dice import DiceNeeded, Faces, TypedDice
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
    rolled: Faces = (),
) -> Tree[T]:
    """Play a move on until no choice is waiting. `end` says what to keep of each such state.

    `rolled` is how its first dice fall. Any more are tried with every face.
    """
    try:
        play = GAME.decide(state, move, TypedDice(map(str, rolled)))
    except DiceNeeded as short:
        needs: Any = short.needs
        falls = product(range(needs["sides"], 0, -1), repeat=needs["count"])
        return mixed([(1, unfold(state, move, chooser, end, toll, rolled + f)) for f in falls])
    after, toll = play.state, toll.plus(play.events)
    if not (waits := awaited(after)):
        return Tree(1, [(1, end(after, toll))])
    moves = chooser(after, *next(iter(waits.items())))
    options = [unfold(after, each, chooser, end, toll) for each in moves]
    return options[0] if len(options) == 1 else Tree(1, [], [(1, options)])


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
    return dict(reversed(falls.items()))  # the order fixes what a seed gives
