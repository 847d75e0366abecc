"""Presence: which seats have the table's page open, and which of those have it on screen."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from fracas.store.rows import Seat, StoreError
from fracas.table.host import Host
from fracas.table.view import View

_BETWEEN_POLLS = 6  # seconds, at most, for a page that is in sight
_BETWEEN_HIDDEN_POLLS = 20
SHARE_SECONDS = 1
_PUBLISHED_SECONDS = 30  # seconds, and renewed halfway


class Presence:
    """The pages that this process serves. A big screen or a GM's preview counts for no seat."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._in_sight: dict[object, str] = {}  # each page's seat
        self._polled: dict[str, float] = {}
        self._pages: defaultdict[str, dict[object, str]] = defaultdict(dict)  # likewise, by table
        self._lapses: dict[str, asyncio.TimerHandle] = {}  # by seat, for pages with no socket
        self._elsewhere: dict[str, frozenset[str]] = {}  # other processes' seats, by table

    def is_looking(self, seat: Seat) -> bool:
        return seat.id in self._in_sight.values() or self._polled.get(seat.id, 0) > time.monotonic()

    @contextmanager
    def following(self, view: View) -> Iterator[Callable[[bool], None]]:
        """Count a page as open. It yields a function to call when it is shown or hidden."""
        page, seat_id = object(), "" if view.viewing_as else view.seat.id

        def set_in_sight(is_in_sight: bool) -> None:
            self._in_sight[page] = seat_id if is_in_sight else ""

        set_in_sight(True)
        self._open(view.id, page, seat_id)
        self._end_polling(view.id, seat_id)
        try:
            yield set_in_sight
        finally:
            del self._in_sight[page]
            self._close(view.id, page)

    def polled(self, view: View) -> None:
        """Note that a page with no socket is in sight."""
        if view.seat.receivers and not view.viewing_as:
            self._polled[view.seat.id] = time.monotonic() + _BETWEEN_POLLS

    def is_up_to_date(self, view: View, after: int, connected: str | None) -> bool:
        """Whether a page that polls has missed nothing.

        The page counts as connected until its next poll is overdue.
        `connected` has a digit for each of its people: 1 for one whom it shows as connected.
        """
        if connected is not None and not view.viewing_as:
            self._keep_connected(view)
        return after == view.log.head and connected in (None, view.dots)

    def _keep_connected(self, view: View) -> None:
        seat_id = view.seat.id
        if seat_id in self._lapses:
            self._lapses[seat_id].cancel()
        self._lapses[seat_id] = asyncio.get_running_loop().call_later(
            _BETWEEN_HIDDEN_POLLS, self._end_polling, view.id, seat_id
        )
        self._open(view.id, seat_id, seat_id)

    def _end_polling(self, table_id: str, seat_id: str) -> None:
        if lapse := self._lapses.pop(seat_id, None):
            lapse.cancel()
            self._close(table_id, seat_id)

    def _open(self, table_id: str, page: object, seat_id: str) -> None:
        self._pages[table_id][page] = seat_id
        self._tell(table_id)

    def _close(self, table_id: str, page: object) -> None:
        del self._pages[table_id][page]
        if not self._pages[table_id]:
            del self._pages[table_id]
        self._tell(table_id)

    def _tell(self, table_id: str) -> None:
        here = self._pages.get(table_id, {}).values()
        self._host.set_connected(table_id, self._elsewhere.get(table_id, frozenset()).union(here))

    async def keep_sharing(self) -> None:
        """Trade lists of connected seats with the other processes that serve this database."""
        process, presence = secrets.token_hex(8), self._host.store.presence
        published: dict[str, list[str]] = {}
        renewal = 0.0
        while True:
            await asyncio.sleep(SHARE_SECONDS)
            here = {table: sorted(set(pages.values())) for table, pages in self._pages.items()}
            with suppress(StoreError):  # the host reports it, and the dots stay as they are
                if here != published or (here and time.monotonic() > renewal):
                    await asyncio.to_thread(presence.publish, process, here, _PUBLISHED_SECONDS)
                    published, renewal = here, time.monotonic() + _PUBLISHED_SECONDS / 2
                now = await asyncio.to_thread(presence.elsewhere, process)
                before, self._elsewhere = self._elsewhere, now
                for table_id, _ in before.items() ^ now.items():
                    self._tell(table_id)
