"""Caching what is computed from each sheet of a cast."""

from collections.abc import Callable
from itertools import compress, count
from operator import is_not
from typing import Any

from fracas.engine.model.value import Value


class CachingValue(Value):
    """A value with a cache of what was computed from it. A copy or a pickle has no cache."""

    __slots__ = ("made",)
    made: dict[object, Any]

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__


class ConcealedCast(tuple[Any, ...]):
    """A cast as players see it, whose sheets may have `Unknown` fields."""


class CachedSheetMap:
    """Maps a function over a cast, and calls it again only for sheets that have changed."""

    def __init__(self, make: Callable[[Any], Any], cast_type: type[tuple[Any, ...]] = tuple):
        self._make, self._cast_type = make, cast_type
        self._last: tuple[tuple[Any, ...], tuple[Any, ...]] = ((), ())

    def __call__(self, cast: tuple[Any, ...]) -> tuple[Any, ...]:
        """Return the mapped cast, or the very same cast if the function changes no sheet."""
        last, last_made = self._last  # one read, since threads share this
        if cast is last:
            return last_made
        made = list(last_made[: len(cast)])
        for place in compress(count(), map(is_not, cast, last)):
            made[place] = self._of(cast[place], made[place])
        made += map(self._of, cast[len(made) :])
        result = self._cast_type(made) if any(map(is_not, cast, made)) else cast
        self._last = cast, result
        return result

    def _of(self, sheet: CachingValue, before: CachingValue | None = None) -> Any:
        if not hasattr(sheet, "made"):
            object.__setattr__(sheet, "made", {})
        if self not in sheet.made:
            made = self._make(sheet)
            if made is sheet:
                sheet.made[self] = None  # not itself, which would be a cycle for the collector
            else:  # a change that does not show leaves the same object, and what was made of that
                sheet.made[self] = before if made == before else made
        return sheet.made[self] or sheet
