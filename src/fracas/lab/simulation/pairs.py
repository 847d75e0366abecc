"""Dice that fall alike in two fights, however else the fights differ."""

from collections import Counter
from random import Random

from fracas.engine.model.dice import Faces, RandomDice


class PairedDice:
    """Each roll has its own stream, named for what it is for, so an extra one shifts no other.

    A die that is high on six sides is as high on eight.
    """

    def __init__(self, fight: str) -> None:
        self._fight = fight
        self._rolls: Counter[str] = Counter()

    def roll(self, count: int, sides: int, why: str) -> Faces:
        self._rolls[why] += 1
        stream = Random(f"{self._fight} {why} {self._rolls[why]}")
        return RandomDice(stream).roll(count, sides, why)
