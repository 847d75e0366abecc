"""Where faces come from: a random source, or real dice that somebody typed."""

import re
from collections import deque
from collections.abc import Iterable
from contextvars import ContextVar
from random import Random
from typing import Protocol

from fracas.engine.model.refusal import Refusal
from fracas.engine.text import counted, quoted

Faces = tuple[int, ...]
FATE = 0  # in place of a number of sides: a die that shows -1, 0 or 1


class Dice(Protocol):
    def roll(self, count: int, sides: int, why: str) -> Faces:
        """Roll `count` dice. `why` says what for, such as `Ruth's Traits`."""


class RandomDice:
    def __init__(self, source: Random) -> None:
        self._random = source.random

    def roll(self, count: int, sides: int, why: str) -> Faces:
        # Of Random's methods only random() keeps its sequence between Python versions.
        random = self._random
        if sides == FATE:
            return tuple(int(random() * 3) - 1 for _ in range(count))
        return tuple([int(random() * sides) + 1 for _ in range(count)])


class StandInDice(RandomDice):
    """Dice for a trial move. The first 30 show a fixed face, from 1 (lowest) to 6 (highest)."""

    def __init__(self, sixth: int = 3) -> None:
        self._sixth, self.count = sixth, 0

    def roll(self, count: int, sides: int, why: str) -> Faces:
        is_first, self.count = not self.count, self.count + count
        if is_first:
            super().__init__(Random(self._sixth))
        # Later rolls vary, so that a die which is rolled again on some face comes to an end.
        if self.count - count > 30 or sides == FATE:
            return super().roll(count, sides, why)
        return (1 + (sides - 1) * (self._sixth - 1) // 5,) * count


# What a trial rolls unless it is given dice. A preview sets it, to learn whether dice matter.
stand_in: ContextVar[StandInDice | None] = ContextVar("stand_in", default=None)


class DiceNeeded(Refusal):
    """The typed faces ran out. Ask for these dice, and send the line again."""

    def __init__(self, count: int, sides: int, why: str, given: int) -> None:
        die = "dF, typed as -1, 0 or 1" if sides == FATE else f"d{sides}"
        wanted = f"{counted(count, 'die', 'dice')} ({die}) for {why}"
        short = f", and only {given} of them {'is' if given == 1 else 'are'} typed" if given else ""
        super().__init__("dice-needed", f"This move needs {wanted}{short}.")
        self.needs = {"count": count - given, "sides": sides, "why": why}

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {"needs": self.needs}


class TypedDice:
    """Real dice, handed out in the order typed."""

    def __init__(self, faces: Iterable[str]) -> None:
        self._faces = deque(faces)

    def roll(self, count: int, sides: int, why: str) -> Faces:
        self._spread(count, sides)
        typed = [self._faces.popleft() for _ in range(min(count, len(self._faces)))]
        faces = tuple(face(word, sides) for word in typed)
        if len(faces) < count:
            raise DiceNeeded(count, sides, why, len(faces))
        return faces

    def finish(self) -> None:
        if self._faces:
            spare = quoted(" ".join(self._faces))
            raise Refusal("too-many-dice", f"This move does not roll that many: {spare} is over.")

    def _spread(self, count: int, sides: int) -> None:
        """Split digits such as `6553321` or `654 32` into faces, where that is unambiguous."""
        if sides > 10 or sides == FATE:  # 12 may be one face
            return
        pattern = r"10|\d" if sides >= 10 else r"\d"
        runs = [re.findall(pattern, word) if word.isdecimal() else [word] for word in self._faces]
        faces = [each for run in runs for each in run]
        has_a_run = any(len(run) > 2 for run in runs[:count])  # a later 100 may be a d100's
        if len(faces) == count or has_a_run or len(runs) == 1 < count:
            self._faces = deque(faces)
        elif runs and len(runs[0]) == count:
            self._faces.popleft()
            self._faces.extendleft(reversed(runs[0]))


def face(word: str, sides: int) -> int:
    if sides == FATE:
        if (plain := word.replace("−", "-")) not in ("-1", "0", "1"):
            raise Refusal("impossible-face", f"A Fate die shows -1, 0 or 1, not {quoted(word)}.")
        return int(plain)
    if word.isdecimal() and len(word) <= 4 and 1 <= int(word) <= sides:
        return int(word)
    zero = " Type 10 for its 0." if word == "0" and sides == 10 else ""
    raise Refusal("impossible-face", f"A d{sides} shows 1 to {sides}, not {quoted(word)}.{zero}")


def high_to_low(faces: Iterable[int]) -> Faces:
    return tuple(sorted(faces, reverse=True))
