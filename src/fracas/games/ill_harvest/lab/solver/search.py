"""Running the compiled search: its memory, its budgets, and the chances that it returns."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from math import inf
from struct import pack_into
from threading import Lock
from time import monotonic
from types import ModuleType
from typing import Any

from fracas.games.ill_harvest.lab.solver import general
from fracas.games.ill_harvest.lab.solver.compiler import PLAIN, load_numba
from fracas.games.ill_harvest.lab.solver.packing import CERTAIN, MOST_ROLLED, Position, pack_hand
from fracas.games.ill_harvest.lab.solver.rolls import falls

_KERNEL = "fracas.games.ill_harvest.lab.solver.compiled"
_ROWS = 1 << 22  # of 32 bytes
_PLAIN_ROWS = 1 << 16  # for the short searches that do not wait for the compiler
_STACK = 1 << 18
_SLICE = 1_000_000  # nodes between looks at the clock, and chances for Ctrl-C
_SLOWER = 50  # without Numba a node counts as this many, so that a budget takes about as long
_GENERAL = 100  # and so does a node of the search under house rules


class OutOfBudget(Exception):
    """The search stopped short. What it had learned stays in the table."""


class Budget:
    """What may be spent on a search: nodes, which is repeatable, or seconds."""

    def __init__(self, nodes: int = 1 << 60, seconds: float = inf, compiled: bool = True) -> None:
        self.compiled = compiled  # else the search is slow, but starts at once
        _memory(compiled)  # compiling is not charged to the clock
        self.nodes = nodes
        self.deadline = monotonic() + seconds

    @property
    def seconds(self) -> float:
        return self.deadline - monotonic()

    def spend_general(self) -> None:
        self.nodes -= _GENERAL
        if self.nodes < 0 or monotonic() >= self.deadline:
            raise OutOfBudget


class _Memory:
    era = 1  # rows of an earlier one count as empty

    def __init__(self, compiled: bool) -> None:
        import numpy as np

        self.compiled = import_module(_KERNEL) if compiled else _plain_copy()
        self.lock = Lock()
        fast = compiled and load_numba()
        self.cost = 1 if fast else _SLOWER
        # A view gives Python's own integers, which plain Python handles faster than NumPy's.
        cells: Any = np.asarray if fast else memoryview
        self.table = cells(np.zeros((_ROWS if compiled else _PLAIN_ROWS, 4), np.int64))
        self.stack = cells(np.zeros(_STACK, np.int64))
        self.rolls = cells(np.array(_rolls(), np.int64))

    def run(
        self, position: Position, side: int, alpha: int, beta: int, nodes: int
    ) -> tuple[int, int]:
        """A value, or a negative number if it stopped short; and the nodes left."""
        (_, most, advantage, _, _), sides, hands, reserves, *moment = position
        head = (nodes // self.cost, self.era, most << 8 | advantage, len(sides), most, advantage)
        cells, at = (*head, *sides, *hands, *reserves), len(head) + len(sides)
        with self.lock:
            pack_into(f"{len(cells)}q", self.stack, 0, *cells)
            try:
                value = self.compiled.search(
                    self.table, self.stack, self.rolls, at, *moment, side, alpha, beta
                )
            except RecursionError:  # plain Python cannot follow so long a line
                value = self.compiled.STOPPED
            return value, int(self.stack[self.compiled.NODES]) * self.cost


_memory = cache(_Memory)


def _plain_copy() -> ModuleType:
    """The search's module, loaded apart and told to leave its functions as Python."""
    spec = find_spec(_KERNEL)
    assert spec and spec.loader
    module = module_from_spec(spec)
    setattr(module, PLAIN, True)
    spec.loader.exec_module(module)
    return module


def _rolls() -> list[tuple[int, int, int]]:
    """For each number of dice: its first row, its rows, and 6 to that power. Then those rows.

    Each is a hand, its weight, and a rank that counts the dice at or above each face.
    """
    heads: list[tuple[int, int, int]] = []
    rows: list[tuple[int, int, int]] = []
    for count in range(MOST_ROLLED + 1):
        # The worst and the best roll bound all the others, and a middling one bounds about half.
        ways = sorted(falls(count), key=lambda way: abs(sum(way[0]) - 3.5 * count))
        ways = ways[-2:] + ways[:-2]
        heads.append((MOST_ROLLED + 1 + len(rows), len(ways), 6**count))
        for hand, weight in ways:
            rank = pack_hand(lower for face in hand for lower in range(1, face + 1))
            rows.append((pack_hand(hand), weight, rank))
    return heads + rows


def forget() -> None:
    """Empty the table, at no cost. A budget of nodes then goes as far as in a new process."""
    general.forget()
    _Memory.era += 1


def chance(
    position: Position,
    budget: Budget,
    side: int = 0,
    alpha: int = 0,
    beta: int = CERTAIN,
) -> int:
    """A side's share of `CERTAIN`.

    A result that is not between `alpha` and `beta` is only a bound.
    """
    if position.rules.is_general:
        try:
            return general.chance(position, budget.spend_general, side, alpha, beta)
        except general.TooWide:
            raise OutOfBudget from None
    while budget.nodes > 0 and budget.seconds > 0:
        nodes = min(budget.nodes, _SLICE)
        value, left = _memory(budget.compiled).run(position, side, alpha, beta, nodes)
        budget.nodes -= nodes - left
        if value >= 0:
            return value
        if left >= 0:  # it had more moves than it can list, and would have again
            break
    raise OutOfBudget
