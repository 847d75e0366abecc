"""What a player has in place of a field of a veiled sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Unknown:
    """A hidden value. It is empty and false, and arithmetic on it raises.

    Code that must compute with a veiled sheet asks for `state.guessed()`.
    """

    guess: Any  # what an ordinary sheet would have

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __str__(self) -> str:
        return "unknown"
