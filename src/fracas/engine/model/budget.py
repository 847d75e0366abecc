"""How a draft stands against the GM's budget. A game declares its own in `Options.budget`."""

from collections.abc import Sequence
from typing import NamedTuple


class Allowance(NamedTuple):
    """One line of a budget."""

    label: str
    spent: int
    allowed: int | None  # None if there is no limit
    is_cap: bool = False  # a maximum for one item, which is shown only when it is exceeded
    words: Sequence[str] = ()  # for the figures from 1 up, if they are ranks

    @property
    def is_over(self) -> bool:
        return self.allowed is not None and self.spent > self.allowed

    @property
    def figures(self) -> str:
        if not self.is_cap:
            return f"{self.spent} of {self.allowed}"
        both = self.spent, self.allowed
        spent, most = (self.words[n - 1] if self.words and n else n for n in both)
        return f"{spent} (at most {most})"

    def __str__(self) -> str:
        return f"{self.label} {self.figures}"
