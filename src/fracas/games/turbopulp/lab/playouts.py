"""The heroes' chance in a fight too large to search, from playing it out many times."""

from itertools import accumulate
from random import Random

from fracas.games.turbopulp.lab.branches import Tree
from fracas.games.turbopulp.lab.transitions import Position, Step, Transitions
from fracas.games.turbopulp.rules.model.state import Character

PLAYOUTS = 1_000

_Ends = tuple[list[Step], list[float]]  # and their chances, added up


class Playouts:
    """Heroes roll against the obstacle that is nearest to falling, and stay in while they can."""

    def __init__(self, rules: Transitions) -> None:
        self._rules = rules
        self.rolls: dict[tuple[int, int, bool], _Ends] = {}

    def chance(self, opening: Tree[Step]) -> float:
        """Some fights reward keeping Traits and some spending them, so both are tried."""
        return max(self._chance(opening, thrifty) for thrifty in (True, False))

    def _chance(self, opening: Tree[Step], thrifty: bool) -> float:
        random, (steps, weights) = Random(0), _to_draw_from(opening, thrifty)
        starts = random.choices(steps, cum_weights=weights, k=PLAYOUTS)
        wins = sum(self._is_won(step.tail, thrifty, random) for step in starts)
        return (wins + 0.5) / (PLAYOUTS + 1)  # an estimate is never certain

    def _is_won(self, position: Position, thrifty: bool, random: Random) -> bool:
        while not (verdict := self._rules.verdict(position)):
            hero, scene = position[0], position[-1]
            if (key := (hero, scene, thrifty)) not in self.rolls:
                tree = self._rules.steps(hero, scene, self._easiest(scene))
                self.rolls[key] = _to_draw_from(tree, thrifty)
            steps, weights = self.rolls[key]
            [step] = random.choices(steps, cum_weights=weights)
            position = (position[1:-1] + step.tail)[step.start :]
        return verdict == "won"

    def _easiest(self, scene: int) -> int:
        """Ties go by the sheet, since an obstacle's number depends on what was searched before."""
        foes = [self._rules.foes.values[n] for n in self._rules.scenes.values[scene].obstacles]
        return foes.index(min(foes, key=lambda foe: (endurance(foe), repr(foe))))


def endurance(foe: Character | None) -> float:
    """About how many hits an obstacle has left in it."""
    return foe.withstands - foe.taken - min(foe.stress, foe.limit) / (foe.limit + 1) if foe else 1


def _ends(tree: Tree[Step], thrifty: bool) -> list[tuple[Step, float]]:
    """What comes of choosing so as to stay in, and next, unless `thrifty`, to mark the least."""

    def cost(ends: list[tuple[Step, float]]) -> tuple[float, float]:
        out = sum(share for step, share in ends if len(step.tail) == 1)
        marked = 0 if thrifty else sum(share * step.toll.conditions for step, share in ends)
        return round(out, 9), round(marked, 9)

    ends = [(step, weight / tree.total) for weight, step in tree.ends]
    for weight, options in tree.choices:
        chosen = min((_ends(option, thrifty) for option in options), key=cost)
        ends += [(step, share * weight / tree.total) for step, share in chosen]
    return ends


def _to_draw_from(tree: Tree[Step], thrifty: bool) -> _Ends:
    steps, shares = zip(*_ends(tree, thrifty), strict=True)
    return list(steps), list(accumulate(shares))
