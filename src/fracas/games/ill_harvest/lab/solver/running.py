"""Running the search: its memory, its budgets, and the chances that it returns."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from functools import cache
from math import ceil, comb, floor, inf, log
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from fracas.games.ill_harvest.lab.model.hands import BITS, die
from fracas.games.ill_harvest.lab.model.packing import faces_of, pack_hand
from fracas.games.ill_harvest.lab.model.position import Position, Rules, side_of
from fracas.games.ill_harvest.lab.model.rolls import falls
from fracas.games.ill_harvest.lab.solver.compiler import compiled_search
from fracas.games.ill_harvest.lab.solver.nodes import (
    MOST_BRANCHES,
    MOST_SEATS,
    Job,
    Node,
    Roll,
    Row,
    layout,
)
from fracas.games.ill_harvest.lab.solver.search import DEEPEST, copy_position, search
from fracas.games.ill_harvest.lab.solver.table import NEIGHBOURS

LOST, WON = Fraction(0), Fraction(1)
A_HAIR = Fraction(1, 1 << 64)  # less than any two chances differ by

_ROWS, _PLAIN_ROWS = 1 << 21, 1 << 19  # about 130 MB and 250 MB, when full
_SLICE = 200_000  # nodes between looks at the clock, and chances for Ctrl-C
_SLOWER = 50  # in plain Python a node counts as this many, so that a budget takes about as long
_MOST_ROLLED = 12  # dice at once
_GRANTS = 1, 2, 4, 8, 16, 32, 64, 128
# Bounds that only approach each other are read to one part in this. Half of it is prime, so that
# no such reading looks like a fraction of dice.
_PARTS = 2 * 1_000_000_007


class OutOfBudget(Exception):
    """The search stopped short. What it had learned stays in the table."""


class Budget:
    """What may be spent on a search: nodes, which is repeatable, or seconds."""

    def __init__(self, nodes: int = 1 << 40, seconds: float = inf, compiled: bool = True) -> None:
        self.compiled = compiled  # else it never loads Numba
        self.nodes = nodes
        self.deadline = monotonic() + seconds

    @property
    def seconds(self) -> float:
        return self.deadline - monotonic()


def chance(
    at: Position,
    rules: Rules,
    budget: Budget,
    side: int = 0,
    alpha: Fraction = LOST,
    beta: Fraction = WON,
) -> Fraction:
    """A side's chance under best play. One that is not between `alpha` and `beta` is a bound."""
    if side != side_of(at, at.actor):
        return 1 - chance(at, rules, budget, 1 - side, 1 - beta, 1 - alpha)
    if is_endless(rules):
        return _limit(at, rules, budget)
    # Most positions are surely won or lost, and that is far quicker to show than a chance.
    if beta == WON and _searched(_Question(at, rules, WON - A_HAIR, WON), budget) == WON:
        return WON
    if alpha == LOST and _searched(_Question(at, rules, LOST, A_HAIR), budget) == LOST:
        return LOST
    return _searched(_Question(at, rules, alpha, beta), budget)


def _limit(at: Position, rules: Rules, budget: Budget) -> Fraction:
    """Cut play short after so many Advantages, in each side's favour, until that hardly matters."""
    side = side_of(at, at.actor)
    for grants in _GRANTS:
        low = _searched(_Question(at, rules, LOST, WON, grants, 1 - side), budget)
        high = _searched(_Question(at, rules, LOST, WON, grants, side), budget)
        if low == high:
            return low
        if high - low < 0.01 / _PARTS:
            return Fraction(round(low * _PARTS), _PARTS)
    raise OutOfBudget


def is_endless(rules: Rules) -> bool:
    """Whether an exchange can end with as many dice in play as it began with."""
    fewest_spent = 2 if rules.even else 3 if rules.most > 1 else inf
    return rules.advantage >= fewest_spent


def as_fraction(found: Fraction, rules: Rules) -> Fraction | None:
    """The same, unless so many dice were rolled that it may be rounded."""
    return None if 2 * _power(rules.die, 6**18) % found.denominator else found


def forget() -> None:
    """Empty the table. A budget of nodes then goes as far as in a new process."""
    _memory.cache_clear()


class _Question(NamedTuple):
    """The chance of the side that is to act, as a `Node` and a `Job` ask for it."""

    at: Position
    rules: Rules
    alpha: Fraction
    beta: Fraction
    grants: int = 0  # no limit
    favoured: int = 0


def _searched(question: _Question, budget: Budget) -> Fraction:
    at, memory = question.at, None
    # Numba's integers have room for ten faces, and for Traits of nine dice.
    fits = max(die(question.rules.die), *at.reserves) < 1 << 60 and at.seats <= MOST_SEATS
    with _lock:
        while budget.nodes > 0 and budget.seconds > 0:
            load = _memory(search).spent >= _SLICE  # a small search is over before Numba is loaded
            fastest = _memory((fits and budget.compiled and compiled_search(load)) or search)
            if memory is not fastest:
                memory = fastest
                memory.begin(question)
            if (found := memory.go_on(question.rules, budget)) is not None:
                return found
    raise OutOfBudget


def _power(sides: int, most: int) -> int:
    power: int = sides ** int(log(most, sides) + 1e-9)
    return power


class _Memory:
    """The records that one form of the search works in: NumPy's, or plain Python's."""

    def __init__(self, run: Callable[..., bool]) -> None:
        self._run, self._is_plain = run, run is search
        self.spent = 0
        self._job = self._records(Job, 1)[0]
        self._job.rows = rows = _PLAIN_ROWS if self._is_plain else _ROWS
        self._table = self._records(Row, rows + NEIGHBOURS)
        self._line = self._records(Node, DEEPEST + 1)
        self._rolls = self._records(Roll, _MOST_ROLLED + 1)

    def _records(self, kind: type, count: int) -> Any:
        if not self._is_plain:
            import numpy as np

            return np.zeros(count, layout(kind))
        lists = [each.name for each in fields(kind) if each.type is not int]
        return defaultdict(lambda: kind(**{name: {} for name in lists}))

    def begin(self, question: _Question) -> None:
        at, rules, alpha, beta, grants, favoured = question
        root, job, certain = self._line[0], self._job, 2 * _power(rules.die, 1 << 61)
        copy_position(at, root)
        root.side, root.grants, root.began = side_of(at, at.actor), grants, 0
        root.alpha, root.beta = floor(alpha * certain), ceil(beta * certain)
        job.certain, job.salt, job.top_die = certain, abs(hash(rules)), die(rules.die)
        job.favoured, job.depth, job.nodes, job.is_too_large = favoured, 0, 0, 0
        traits = (size for reserve in at.reserves for size in faces_of(reserve >> BITS))
        for count in {rules.advantage, *at.rolling, *traits} - {0}:
            self._list_falls(count, rules.die)

    def go_on(self, rules: Rules, budget: Budget) -> Fraction | None:
        """Search for one slice of the budget."""
        root, job, cost = self._line[0], self._job, _SLOWER if self._is_plain else 1
        before = job.nodes
        job.stop_at = before + min(budget.nodes, _SLICE) // cost + 1
        is_decided = self._run(self._line, self._table, self._rolls, job, rules)
        spent = int(job.nodes - before) * cost
        budget.nodes, self.spent = budget.nodes - spent, self.spent + spent
        if job.is_too_large:
            raise OutOfBudget
        if not is_decided:
            return None
        return Fraction(int(root.high if root.high <= root.alpha else root.low), int(job.certain))

    def _list_falls(self, count: int, sides: int) -> None:
        if count > _MOST_ROLLED or comb(count + sides - 1, count) >= MOST_BRANCHES:
            raise OutOfBudget
        if (roll := self._rolls[count]).out_of == sides**count:
            return
        # The worst and the best roll bound all the others, and a middling one bounds about half.
        best, *others, worst = falls(count, sides)
        others.sort(key=lambda way: abs(2 * sum(way[0]) - (sides + 1) * count))
        for way, (faces, weight) in enumerate([worst, best, *others]):
            roll.dice[way], roll.weights[way] = pack_hand(faces), weight
        roll.ways, roll.out_of = len(others) + 2, sides**count


_memory = cache(_Memory)
_lock = Lock()
