"""Running a rule with every fall of the dice that it rolls, for exact chances."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from fracas.engine.model.dice import FATE, Dice, Faces, RandomDice

T = TypeVar("T")

_ceiling: ContextVar[int | None] = ContextVar("ceiling", default=None)


@contextmanager
def trying_at_most(falls: int) -> Iterator[None]:
    """Make `every_way` sample sooner, for a caller that needs many answers and no exact one."""
    token = _ceiling.set(falls)
    try:
        yield
    finally:
        _ceiling.reset(token)


class Ways(NamedTuple, Generic[T]):
    """Each way that something can turn out, with its chance."""

    found: list[tuple[Fraction, T]]
    exact: bool


class _Fall(NamedTuple):
    faces: Faces
    ways: int
    out_of: int


class _TooMany(Exception):
    pass


class _EachFall:
    """Dice that follow one path through the possible falls, and note the paths not yet taken."""

    def __init__(self, most: int, unordered: str, extremes: Callable[[str], bool]) -> None:
        self._left, self._unordered, self._extremes = most - 1, unordered, extremes
        self._paths: list[list[_Fall]] = [[]]

    def runs(self, run: Callable[[Dice], T]) -> Iterator[tuple[Fraction, T]]:
        while self._paths:
            self._path, self._step = self._paths.pop(), 0
            result = run(self)
            ways, out_of = 1, 1
            for fall in self._path:
                ways, out_of = ways * fall.ways, out_of * fall.out_of
            yield Fraction(ways, out_of), result

    def roll(self, count: int, sides: int, why: str) -> Faces:
        if self._step == len(self._path):
            faces: Faces = (-1, 0, 1) if sides == FATE else tuple(range(1, sides + 1))
            if self._extremes(why):
                faces = (faces[0], faces[-1])
            any_order = why == self._unordered
            size = comb(len(faces) + count - 1, count) if any_order else len(faces) ** count
            self._left -= size - 1
            if self._left < 0:
                raise _TooMany
            first, *others = _falls(count, faces, any_order)
            self._paths += [[*self._path, other] for other in reversed(others)]
            self._path.append(first)
        self._step += 1
        return self._path[self._step - 1].faces


@lru_cache(maxsize=32)
def _falls(count: int, faces: Faces, any_order: bool) -> list[_Fall]:
    out_of = len(faces) ** count
    if not any_order:
        return [_Fall(fall, 1, out_of) for fall in product(faces, repeat=count)]
    return [
        _Fall(fall, factorial(count) // prod(map(factorial, Counter(fall).values())), out_of)
        for fall in combinations_with_replacement(faces, count)
    ]


def every_way(
    run: Callable[[Dice], T],
    unordered: str = "",
    extremes: Callable[[str], bool] = lambda why: False,
    most: int = 1000,
    sample: bool = True,
) -> Ways[T]:
    """Call `run` with every fall of the dice that it rolls, or else with `most` random ones.

    Rolls are told apart by their `why`. That of `unordered` is tried in one order only. Those that
    `extremes` picks show only their lowest and highest faces, so the chances then mean nothing.
    Without `sample`, none is found if there are more than `most`.
    """
    most = min(most, _ceiling.get() or most)
    try:
        return Ways(list(_EachFall(most, unordered, extremes).runs(run)), exact=True)
    except _TooMany:
        dice, tries = RandomDice(Random(0)), range(most if sample else 0)
        return Ways([(Fraction(1, most), run(dice)) for _ in tries], exact=False)
