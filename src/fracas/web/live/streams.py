"""Server-sent events. Each stream reads the log at its own pace, so a slow one holds nobody up."""

import asyncio
import signal
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from fastapi import Request
from fastapi.sse import EventSourceResponse

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.table.host import Host
from fracas.table.view import View
from fracas.web.live.onlookers import Onlookers
from fracas.web.threads import in_thread, is_long

HEARTBEAT_SECONDS = 15
# Named, because a script cannot see a comment, and a phone drops a connection silently.
_HEARTBEAT = b"event: heartbeat\ndata: {}\n\n"
_GONE = b"event: gone\ndata: {}\n\n"

# Given the last entry that a reader has, and their view: the next message and its last entry.
Update = Callable[[int, View], tuple[bytes, int]]


def message(seq: int, data: str) -> bytes:
    return f"event: update\nid: {seq}\ndata: {data}\n\n".encode()


def stream(
    request: Request, view: View, after: int | None, update: Update, is_page: bool = False
) -> EventSourceResponse:
    resumed = request.headers.get("last-event-id", "")
    if resumed.isascii() and resumed.isdecimal():
        after = int(resumed[:12])
    streams: Streams = request.app.state.streams
    streams.check_room(view)
    seen = view.log.head if after is None else min(after, view.log.head)
    messages = streams.messages(view, seen, update, is_page)
    return EventSourceResponse(messages, headers={"X-Accel-Buffering": "no"})


class Streams:
    """This process's open streams, each a subscriber to its table."""

    def __init__(self, host: Host) -> None:
        self.onlookers = Onlookers()
        self._host = host
        self._alarms: set[asyncio.Event] = set()
        self._by_seat: Counter[str] = Counter()
        self._beats = 0
        self._ending = False

    def check_room(self, view: View) -> None:
        held = self._by_seat[view.seat.id]
        if held >= limits.STREAMS_A_SEAT or len(self._alarms) >= limits.STREAMS:
            raise Refusal("busy", "Too many screens are following this seat or this server.")

    async def messages(
        self, view: View, seen: int, update: Update, is_page: bool
    ) -> AsyncIterator[bytes]:
        seat, alarm, beats, first = view.seat, asyncio.Event(), self._beats, True
        self._alarms.add(alarm)
        self._by_seat[seat.id] += 1
        try:
            looking = self.onlookers.following(seat) if is_page else nullcontext()
            with self._host.subscribed(lambda _: alarm.set(), view.id), looking:
                while not self._ending:
                    alarm.clear()
                    if not (now := _while_seated(view)):
                        yield _GONE
                        return
                    if first or seen < now.log.head:
                        if first or is_long(now, seen):
                            data, seen = await in_thread(now, partial(update, seen))
                        else:
                            data, seen = update(seen, now)
                        first = False
                        yield data
                    elif beats < self._beats:  # and not for an entry that this seat may not see
                        beats = self._beats
                        yield _HEARTBEAT
                    if seen == now.log.head:
                        await alarm.wait()
        finally:
            self._alarms.discard(alarm)
            self._by_seat -= Counter([seat.id])

    async def keep_beating(self) -> None:
        """One timer for every stream. It wakes a few at a time, so that moves get in between."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._beats += 1
            for number, alarm in enumerate(list(self._alarms), 1):
                alarm.set()
                if number % 5 == 0:
                    await asyncio.sleep(0.002)

    def end_on_signal(self) -> None:
        """An open stream would keep uvicorn's shutdown waiting, so they end as it begins."""
        loop = asyncio.get_running_loop()

        def stop(theirs: Any, *signalled: object) -> None:
            loop.call_soon_threadsafe(self._end)
            theirs(*signalled)

        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(stop, handler))

    def _end(self) -> None:
        self._ending = True
        for alarm in self._alarms:
            alarm.set()


def _while_seated(view: View) -> View | None:
    """The latest view, unless the seat has changed or gone."""
    try:
        now = view.renewed()
    except Refusal:
        return None
    return now if now.seat.characters == view.seat.characters else None
