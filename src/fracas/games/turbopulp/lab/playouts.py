"""Fights that are too large to search, played out many times instead."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from random import Random

from fracas.games.turbopulp.lab.branches import Toll, Tree
from fracas.games.turbopulp.lab.transitions import Step, Transitions, verdict
from fracas.games.turbopulp.rules.model.state import Character

PLAYOUTS = 1_000

_Ends = Sequence[tuple[float, Step]]  # each with its weight


class Playouts:
    """`roll` says where a hero's roll in a scene may lead, once their choices are made."""

    def __init__(self, roll: Callable[[int, int], _Ends]) -> None:
        self._roll = roll
        self.rolls = cache(self._listed)
        self.steps_listed = 0

    def play(self, opening: _Ends, count: int, random: Random) -> Iterator[tuple[bool, list[Toll]]]:
        """For each of so many fights: whether the heroes won, and what each step cost them."""
        weights, starts = zip(*opening, strict=True)
        for position, _, toll in random.choices(starts, weights, k=count):
            tolls = [toll]
            while not (result := verdict(position)):
                steps, sums = self.rolls(position[0], position[-1])
                [step] = random.choices(steps, cum_weights=sums)
                position = (position[1:-1] + step.tail)[step.start :]
                tolls.append(step.toll)
            yield result == "won", tolls

    def _listed(self, hero: int, scene: int) -> tuple[Sequence[Step], list[float]]:
        weights, steps = zip(*self._roll(hero, scene), strict=True)
        self.steps_listed += len(steps)
        return steps, list(accumulate(weights))


class RuleOfThumb(Playouts):
    """Heroes roll against the obstacle that is nearest to falling, and stay in while they can."""

    def __init__(self, rules: Transitions, thrifty: bool) -> None:
        super().__init__(self._against_the_easiest)
        self._rules, self._thrifty = rules, thrifty

    def chance(self, opening: Tree[Step]) -> float:
        fights = self.play(self._ends(opening), PLAYOUTS, Random(0))
        return (sum(won for won, _ in fights) + 0.5) / (PLAYOUTS + 1)  # an estimate is never sure

    def _against_the_easiest(self, hero: int, scene: int) -> _Ends:
        """Ties go by the sheet, since an obstacle's number depends on what was searched before."""
        foes = [self._rules.foes.values[n] for n in self._rules.scenes.values[scene].obstacles]
        easiest = min(foes, key=lambda foe: (endurance(foe), repr(foe)))
        return self._ends(self._rules.steps(hero, scene, foes.index(easiest)))

    def _ends(self, tree: Tree[Step]) -> _Ends:
        """What comes of choosing so as to stay in, and next, unless thrifty, to mark the least."""
        ends = [(weight / tree.total, step) for weight, step in tree.ends]
        for weight, options in tree.choices:
            chosen = min(map(self._ends, options), key=self._cost)
            ends += [(share * weight / tree.total, step) for share, step in chosen]
        return ends

    def _cost(self, ends: _Ends) -> tuple[float, float]:
        out = sum(share for share, step in ends if len(step.tail) == 1)
        marked = 0 if self._thrifty else sum(share * step.toll.conditions for share, step in ends)
        return round(out, 9), round(marked, 9)


def endurance(foe: Character | None) -> float:
    """About how many hits an obstacle has left in it."""
    return foe.withstands - foe.taken - min(foe.stress, foe.limit) / (foe.limit + 1) if foe else 1
