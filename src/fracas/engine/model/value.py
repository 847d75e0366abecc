"""The base of every immutable value in a game's state."""

from typing import Any, Self

_new = object.__new__
_set = object.__setattr__


class Value:
    """Mix into a frozen dataclass to get cheap changed copies."""

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed.

        A simulation makes millions, and `dataclasses.replace` would add a quarter or more to its
        time: see `benchmarks/copies.py`.
        """
        fields = self.__dict__ | changes
        if len(fields) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no {[*changes.keys() - vars(self)]}")
        copy = _new(type(self))
        _set(copy, "__dict__", fields)
        return copy
