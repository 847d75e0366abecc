"""The base of every immutable value in a game's state."""

from typing import Any, Self

_new = object.__new__
_set = object.__setattr__


class Value:
    """Mix into a frozen dataclass to get cheap changed copies."""

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed.

        `dataclasses.replace` does the same at several times the cost, and a simulation
        makes millions of these.
        """
        copy = _new(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        return copy
