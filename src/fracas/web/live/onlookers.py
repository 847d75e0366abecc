"""Which seats have the table on screen."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fracas.store.rows import Seat

_BETWEEN_POLLS = 6  # seconds, at most


class Onlookers:
    def __init__(self) -> None:
        self._in_sight: dict[object, str] = {}  # each page's seat
        self._polled: dict[str, float] = {}

    def __contains__(self, seat: Seat) -> bool:
        return seat.id in self._in_sight.values() or self._polled.get(seat.id, 0) > time.monotonic()

    @contextmanager
    def following(self, seat: Seat) -> Iterator[Callable[[bool], None]]:
        """Gives a function, which is told whenever the page comes into sight or leaves it."""
        page = object()

        def set_in_sight(is_in_sight: bool) -> None:
            self._in_sight[page] = seat.id if is_in_sight else ""

        set_in_sight(True)
        try:
            yield set_in_sight
        finally:
            del self._in_sight[page]

    def polled(self, seat: Seat) -> None:
        if seat.receivers:
            self._polled[seat.id] = time.monotonic() + _BETWEEN_POLLS
