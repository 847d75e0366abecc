"""How the lab is to work on a question: the settings of every game, and a game's own."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

SECONDS = 30


class LabSettings:
    """Each analysis and bot reads the settings that concern it."""

    def __init__(self, seconds: float = SECONDS, seed: int = 0, **own: Any) -> None:
        self.seconds = seconds  # before an exact answer gives way to an estimate
        self.seed = seed  # for estimates
        self.own = own  # the games' own, by each one's `keyword`
        self.of_a_table = False  # the log is a table's play, so every roll in it is a fact

    def but(self, seconds: float, of_a_table: bool) -> "LabSettings":
        settings = copy(self)
        settings.seconds, settings.of_a_table = seconds, of_a_table
        return settings


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A setting of one game. A default of True makes it a flag, None a word, and () a list."""

    name: str
    default: T
    help: str
    commands: Sequence[str]  # those that take it

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    @property
    def is_flag(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, tuple)

    def read(self, typed: str | bool) -> Any:
        """The value, from a flag or a form."""
        if self.is_list:
            return tuple(str(typed).replace(",", " ").split())
        return typed not in (False, "no") if self.is_flag else typed

    def of(self, settings: LabSettings) -> T:
        value: T = settings.own.get(self.keyword, self.default)
        return value
