"""What a player has in place of a field of a veiled sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Unknown:
    """It is empty and false, and nothing can be worked out from it.

    Code that must reckon with a veiled sheet asks for `state.guessed()`.
    """

    guess: Any  # what an ordinary sheet would have

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __str__(self) -> str:
        return "unknown"
