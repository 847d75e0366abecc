"""Which seats have the table on screen. A page that is out of sight stops following it."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from fracas.store.rows import Seat

_BETWEEN_POLLS = 6  # seconds, at most


class Onlookers:
    def __init__(self) -> None:
        self._following: Counter[str] = Counter()
        self._polled: dict[str, float] = {}

    def __contains__(self, seat: Seat) -> bool:
        return seat.id in self._following or self._polled.get(seat.id, 0) > time.monotonic()

    @contextmanager
    def following(self, seat: Seat) -> Iterator[None]:
        self._following[seat.id] += 1
        try:
            yield
        finally:
            self._following -= Counter([seat.id])

    def polled(self, seat: Seat) -> None:
        if seat.receivers:
            self._polled[seat.id] = time.monotonic() + _BETWEEN_POLLS
