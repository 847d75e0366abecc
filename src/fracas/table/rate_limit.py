"""How fast one seat may act."""

import time

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal


class RateLimiter:
    """A token bucket for each seat of a table."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def delay(self, seat_id: str) -> float:
        """Return the seconds until this seat may act."""
        return max(0, 1 - self._left(seat_id)) / limits.MOVES_A_SECOND

    def check(self, seat_id: str) -> None:
        if (left := self._left(seat_id)) < 1:
            message = f"A seat may make {limits.MOVES_A_SECOND} moves a second. Slow down."
            raise Refusal("too-fast", message)
        self._buckets[seat_id] = left - 1, time.monotonic()

    def _left(self, seat_id: str) -> float:
        now = time.monotonic()
        left, then = self._buckets.get(seat_id, (limits.MOVE_BURST, now))
        return min(limits.MOVE_BURST, left + (now - then) * limits.MOVES_A_SECOND)
