"""Running a rule with every fall of the dice that it rolls, for exact chances."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from fracas.engine.model.dice import Dice, Faces, RandomDice

T = TypeVar("T")


class Ways(NamedTuple, Generic[T]):
    """Each way that something can turn out, with its chance."""

    found: list[tuple[Fraction, T]]
    exact: bool


class _TooMany(Exception):
    pass


class _EachFall:
    """Dice that follow one path through the possible falls, and note the paths not yet taken."""

    def __init__(self, most: int, unordered: str, extremes: bool) -> None:
        self._left, self._unordered, self._extremes = most - 1, unordered, extremes
        self._paths: list[list[tuple[Faces, Fraction]]] = [[]]

    def runs(self, run: Callable[[Dice], T]) -> Iterator[tuple[Fraction, T]]:
        while self._paths:
            self._path, self._step = self._paths.pop(), 0
            result = run(self)
            yield prod([chance for _, chance in self._path], start=Fraction(1)), result

    def roll(self, count: int, sides: int, why: str) -> Faces:
        if self._step == len(self._path):
            any_order = why == self._unordered
            faces = sorted({1, sides}) if self._extremes else range(1, sides + 1)
            size = comb(len(faces) + count - 1, count) if any_order else len(faces) ** count
            self._left -= size - 1
            if self._left < 0:
                raise _TooMany
            first, *others = _falls(count, tuple(faces), any_order)
            self._paths += [[*self._path, other] for other in reversed(others)]
            self._path.append(first)
        self._step += 1
        return self._path[self._step - 1][0]


@lru_cache(maxsize=32)
def _falls(count: int, faces: Faces, any_order: bool) -> list[tuple[Faces, Fraction]]:
    each = Fraction(1, len(faces) ** count)
    if not any_order:
        return [(fall, each) for fall in product(faces, repeat=count)]
    return [
        (fall, each * factorial(count) / prod(map(factorial, Counter(fall).values())))
        for fall in combinations_with_replacement(faces, count)
    ]


def every_way(
    run: Callable[[Dice], T],
    unordered: str = "",
    extremes: bool = False,
    most: int = 1000,
) -> Ways[T]:
    """Call `run` with every fall of the dice that it rolls, or with `most` random ones.

    Dice that are rolled for `unordered` are tried in one order only. With `extremes`, each die
    shows only its lowest or its highest face, so the chances mean nothing.
    """
    try:
        return Ways(list(_EachFall(most, unordered, extremes).runs(run)), exact=True)
    except _TooMany:
        dice = RandomDice(Random(0))
        return Ways([(Fraction(1, most), run(dice)) for _ in range(most)], exact=False)
