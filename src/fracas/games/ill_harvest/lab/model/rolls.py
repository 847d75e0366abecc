"""The ways that some dice can fall."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from fracas.engine.model.dice import Faces
from fracas.games.ill_harvest.rules.model.options import Options


@cache
def falls(count: int, sides: int = Options.die) -> list[tuple[Faces, int]]:
    """Each hand, high to low, and how many of the sides**count rolls give it."""
    hands = combinations_with_replacement(range(sides, 0, -1), count)
    return [
        (hand, factorial(count) // prod(map(factorial, Counter(hand).values()))) for hand in hands
    ]


class AverageDice:
    """Dice that fall 4, 3, 4, 3 on a d6, for looking ahead without luck."""

    def roll(self, count: int, sides: int, why: str) -> Faces:
        return tuple([(sides + 2 - index % 2) // 2 for index in range(count)])
