"""Following a table. Each stream reads the log at its own pace, so a slow one holds nobody up."""

import asyncio
import signal
import sys
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from functools import partial
from typing import Any, TypeVar

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.slices import in_turn
from fracas.table.host import Host
from fracas.table.view import View
from fracas.web.live.presence import Presence

HEARTBEAT_SECONDS = 15
# On Windows the event loop can watch 512 sockets in all, and a screen uses more than one.
_MOST_STREAMS = 100 if sys.platform == "win32" else limits.STREAMS
_FAR_BEHIND = 10  # entries

Message = TypeVar("Message", str, bytes)


class _Stream:
    def __init__(self) -> None:
        self.alarm = asyncio.Event()
        self.is_silent = False  # it has sent nothing since the last beat
        self.owes_heartbeat = False


class Streams:
    """This process's open sockets and event streams, each a subscriber to its table."""

    def __init__(self, host: Host) -> None:
        self.presence = Presence(host)
        self._host = host
        self._open: set[_Stream] = set()
        self._by_seat: Counter[str] = Counter()
        self._ending = False

    def check_room(self, view: View) -> None:
        if self._is_full(view):
            raise Refusal("busy", "Too many screens are following this seat or this server.")

    def _is_full(self, view: View) -> bool:
        held = self._by_seat[view.seat.id]
        return held >= limits.STREAMS_A_SEAT or len(self._open) >= _MOST_STREAMS

    async def messages(
        self,
        view: View,
        seen: int,
        update: Callable[[int, View], tuple[Message, int]],
        heartbeat: Message,
        gone: Message,
        is_behind: Callable[[View], bool] = lambda view: False,
    ) -> AsyncGenerator[Message]:
        """Yield a stream's messages until it ends.

        `update` takes the last entry that was sent, and returns a message and its last entry.

        `is_behind` says whether there is something to send, though the log has not grown.
        """
        seat, stream = view.seat, _Stream()
        seen, is_new = min(seen, view.log.head), True

        def news() -> Message | None:
            nonlocal view, seen, is_new
            stream.alarm.clear()
            if not (now := _while_seated(view)):
                return gone
            view = now
            if not is_new and seen == view.log.head and not is_behind(view):
                return None
            (message, seen), is_new = update(seen, view), False
            return message

        if self._is_full(view):  # others came at the same time, and passed `check_room` too
            return
        self._open.add(stream)
        self._by_seat[seat.id] += 1
        try:
            with self._host.subscribed(lambda _: stream.alarm.set(), view.id):
                while not self._ending:
                    is_long = is_new or view.log.head - seen > _FAR_BEHIND
                    message = await in_turn(view.id, news) if is_long else news()
                    # Not on every waking, which may be for an entry that this seat cannot see.
                    if message is not None or stream.owes_heartbeat:
                        stream.is_silent = stream.owes_heartbeat = False
                        yield heartbeat if message is None else message
                    if message is gone:
                        return
                    if seen == view.log.head:
                        await stream.alarm.wait()
        finally:
            self._open.discard(stream)
            self._by_seat -= Counter([seat.id])

    async def keep_beating(self) -> None:
        """Send heartbeats until cancelled. One timer serves every stream."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS / 2)
            await self.beat()

    async def beat(self) -> None:
        """Wake the streams that were silent since the last beat, with room for moves between."""
        silent = [each for each in self._open if each.is_silent]
        for stream in self._open:
            stream.is_silent = True
        for number, stream in enumerate(silent, 1):
            stream.owes_heartbeat = True
            stream.alarm.set()
            if number % 5 == 0:
                await asyncio.sleep(0.002)

    def end_on_signal(self) -> None:
        """End every stream when the server is told to stop, or uvicorn would wait for them."""
        loop = asyncio.get_running_loop()

        def stop(theirs: Any, *signalled: object) -> None:
            loop.call_soon_threadsafe(self._end)
            theirs(*signalled)

        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(stop, handler))

    def _end(self) -> None:
        self._ending = True
        for stream in self._open:
            stream.alarm.set()


def _while_seated(view: View) -> View | None:
    """Return the latest view, or None if the seat has changed or gone."""
    try:
        now = view.renewed()
    except Refusal:
        return None
    return now if now.seat.characters == view.seat.characters else None
