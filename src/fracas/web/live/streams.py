"""Server-sent events. Each stream reads the log at its own pace, so a slow one holds nobody up."""

import asyncio
import signal
from collections import Counter
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from fastapi import Request
from fastapi.sse import EventSourceResponse

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.table.host import Host
from fracas.table.table import Table
from fracas.web.middleware.seated import Seated, host_of
from fracas.web.threads import aside, is_long

HEARTBEAT_SECONDS = 15
# Named, because a script cannot see a comment, and a phone drops a connection silently.
_HEARTBEAT = b"event: heartbeat\ndata: {}\n\n"
_GONE = b"event: gone\ndata: {}\n\n"

# Given a table and the last entry that a reader has, the next message and the last entry in it.
Update = Callable[[Table, int], tuple[bytes, int]]

_open: Counter[str] = Counter()


def message(seq: int, data: str) -> bytes:
    return f"event: update\nid: {seq}\ndata: {data}\n\n".encode()


def stream(
    request: Request, visit: Seated, after: int | None, update: Update
) -> EventSourceResponse:
    if _open[visit.seat.id] >= limits.STREAMS_A_SEAT or _open.total() >= limits.STREAMS:
        raise Refusal("busy", "Too many screens are following this seat or this server.")
    resumed = request.headers.get("last-event-id", "")
    if resumed.isascii() and resumed.isdecimal():
        after = int(resumed[:12])
    head = visit.table.log.head
    seen = head if after is None else min(after, head)
    messages = _messages(host_of(request), visit, seen, update)
    return EventSourceResponse(messages, headers={"X-Accel-Buffering": "no"})


async def _messages(host: Host, visit: Seated, seen: int, update: Update) -> AsyncIterator[bytes]:
    table, seat, seats = visit.table, visit.seat, None
    _open[seat.id] += 1
    try:
        with host.watching(table) as changed:
            first = True
            while not host.closing:
                changed.clear()
                if table.deleted or (table.seats is not seats and seat not in table.seats):
                    yield _GONE
                    return
                seats = table.seats
                if first or seen < table.log.head:
                    if first or is_long(table, seen):
                        data, seen = await aside(table, partial(_since, update, seen))
                    else:
                        data, seen = update(table, seen)
                    first = False
                    yield data
                else:
                    yield _HEARTBEAT
                if seen == table.log.head:
                    await changed.wait()
    finally:
        _open[seat.id] -= 1
        if not _open[seat.id]:
            del _open[seat.id]


def _since(update: Update, seen: int, table: Table) -> tuple[bytes, int]:
    return update(table, seen)


async def keep_beating(host: Host) -> None:
    """One timer for every stream: woken with nothing new, a stream sends a heartbeat."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        await host.wake_all()


def end_streams_on_signal(host: Host) -> None:
    """An open stream would keep uvicorn's shutdown waiting, so they end as it begins."""
    loop = asyncio.get_running_loop()

    def stop(theirs: Any, *signalled: object) -> None:
        host.closing = True
        asyncio.run_coroutine_threadsafe(host.wake_all(), loop)
        theirs(*signalled)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(number)):
            signal.signal(number, partial(stop, handler))
