"""The tables that one process serves: decide, commit, and only then tell anyone.

Other processes may share the store. Every change adds an entry, so a table's head is its
version: a write from a stale table is overtaken, catches up and is decided again.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from itertools import count
from typing import Any, TypeVar

from fracas import plugins
from fracas.engine import limits
from fracas.engine.log.entry import Entry, UnknownEvent
from fracas.engine.log.log import Log
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.text import quoted
from fracas.slices import in_slices, lock_of, make_way
from fracas.store.base import RECORDS_AT_ONCE, WAIT_SECONDS, Store
from fracas.store.rows import Locked, Seat, StoredTable, StoreError, TableRow, Write, WriteConflict
from fracas.table.outbox import with_alerts
from fracas.table.table import Change, Guide, Table
from fracas.table.writer import Writer

POLL_SECONDS = 0.5  # for what other processes write
IDLE_SECONDS = 900  # before a table that nobody uses leaves memory
_CROWDED_SECONDS = 30  # likewise, while the tables in memory are large
PROBE_SECONDS = 2  # that a health check waits for a lock
_GRACE_SECONDS = 1  # past a deadline, for the store to give its own answer
_TRIES = 50

T = TypeVar("T")
Subscriber = Callable[[Table], object]

logger = logging.getLogger("fracas")


class _OpenTable:
    """A table that is in memory, with its lock and its subscribers."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.lock = asyncio.Lock()  # one change at a time
        self.subscribers: set[Subscriber] = set()
        self.used = time.monotonic()


class Host:
    def __init__(self, store: Store, guide_of: Callable[[Entry], Guide | None]) -> None:
        """`guide_of` finds a table's guide, if it has one, in the first entry of its log."""
        self.store = store
        self._guide_of = guide_of
        self._subscribers: set[Subscriber] = set()  # to every table
        self._writer = Writer(store)
        self._open_tables: dict[str, _OpenTable] = {}
        self._opening: dict[str, asyncio.Task[Table]] = {}
        self._named: set[_OpenTable] = set()  # by other processes' notices, and not yet read
        self._connected: dict[str, frozenset[str]] = {}  # seats' ids, by table
        self._noticed = asyncio.Event()
        self._probing = asyncio.Lock()  # so that health checks cannot take every thread

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Host"]:
        loop = asyncio.get_running_loop()

        def hear(table_id: str) -> None:
            # In the store's thread, so a table that nobody follows here never wakes the loop.
            if (opened := self._open_tables.get(table_id)) and opened.subscribers:
                loop.call_soon_threadsafe(self._take_notice, opened)

        self.store.listen(hear)
        tasks = [asyncio.create_task(self._poll()), asyncio.create_task(self._follow_notices())]
        try:
            yield self
        finally:
            for task in tasks:
                task.cancel()
            await self._writer.close()
            self.store.close()

    async def create(
        self,
        table_id: str,
        log: Log[Any],
        kept: Mapping[Id, str],
        seats: Sequence[Seat],
        pictures: Mapping[str, bytes] = {},
    ) -> Table:
        """Save a new table that goes on with this log. If the id is taken, return that table."""
        table = Table(table_id, log, int(time.time()))
        await in_slices(table_id, map(table.index, map(Entry.read, log.records)))
        table.seats, table.secrets = seats, {who: text for who, text in kept.items() if text}
        async with lock_of(f"creating {table_id}"):  # the same form may be sent twice
            try:
                await self._save_new(table, pictures)
            except WriteConflict:
                return await self.table(table_id)
        self._keep_open(table)
        return table

    async def _save_new(self, table: Table, pictures: Mapping[str, bytes]) -> None:
        """Write a long log in parts, so that other tables' moves are saved in between.

        Until its last part, the table has no seats, and its title says that it is unfinished.
        """
        records = table.log.records
        starts = range(0, len(records), RECORDS_AT_ONCE)
        title = f"Unfinished import of {table.title}" if starts[1:] else table.title
        heading = TableRow(table.id, table.game.name, title, table.created)
        for start in starts:
            some = records[start : start + RECORDS_AT_ONCE]
            write = Write(table.id, start, some, heading=None if start else heading)
            if start == starts[-1]:
                write = write._replace(seats=table.seats, secrets=table.secrets, pictures=pictures)
                write = write._replace(title=table.title if start else "")
            try:
                await self._writer.write(write, time.monotonic() + WAIT_SECONDS)
            except StoreError:
                if start:
                    await asyncio.to_thread(self.store.delete, table.id)
                raise

    async def table(self, table_id: str) -> Table:
        """Return a table, brought up to date with what other processes have written."""
        opened = await self._open_table(table_id)
        async with _in_time(WAIT_SECONDS):
            # Asked first, so that a page does not queue behind a move that waits for a lock.
            if not await self._is_current(opened.table):
                async with opened.lock:
                    await self._catch_up(opened)
        return opened.table

    async def cached_table(self, table_id: str) -> Table:
        """Return a table as this process last saw it."""
        return (await self._open_table(table_id)).table

    async def peek(self, table_id: str) -> Table:
        """Read a table without keeping it in memory, or telling any subscriber."""
        table = await self._open(table_id)
        table.guide = self._guide_of(table.log[0])
        return table

    async def seat(self, table_id: str, token: str) -> Seat:
        """Return a token's seat, from memory if possible. `submit` checks it again."""
        with suppress(Refusal):
            return (await self.cached_table(table_id)).seat(token)
        return (await self.table(table_id)).seat(token)

    async def change(self, table_id: str, propose: Callable[[Table], Change | None]) -> Table:
        """Decide a change against the latest state, and return once it is on disk."""
        make_way()
        opened = await self._open_table(table_id)
        table = opened.table
        async with _in_time(WAIT_SECONDS) as deadline, opened.lock:
            for _ in range(_TRIES):
                try:
                    change = propose(table)
                except Refusal:
                    if await self._catch_up(opened):
                        continue
                    raise
                if change is None:
                    if await self._catch_up(opened):
                        continue
                    return table
                record = change.entry.record()
                write = Write(
                    table.id,
                    change.entry.seq,
                    [record],
                    change.seats,
                    change.secrets,
                    follows=table.log.records[-1],
                    title=change.entry.title,
                    pictures=change.pictures,
                    erased=change.erased,
                )
                try:
                    await self._writer.write(with_alerts(write, table, change), deadline)
                except WriteConflict:
                    await self._read_new(opened)
                    continue
                table.take(change, record)
                self._notify(opened)
                return table
        raise Refusal("too-fast", "This table is too busy just now. Try again.")

    async def delete(self, table_id: str) -> None:
        """Delete a long log in parts, from its end, so that other tables' moves get in between."""
        opened = await self._open_table(table_id)
        for first in reversed(range(RECORDS_AT_ONCE, opened.table.log.head, RECORDS_AT_ONCE)):
            async with _in_time(WAIT_SECONDS) as deadline:
                await asyncio.to_thread(self.store.delete_entries, table_id, first, deadline)
        async with _in_time(WAIT_SECONDS) as deadline, opened.lock:
            await asyncio.to_thread(self.store.delete, table_id, deadline)
            self._forget(opened)

    async def ask(self, question: Callable[[Store], T]) -> T:
        """Run a short query on the store, in a thread and under the usual time limit."""
        async with _in_time(WAIT_SECONDS):
            return await asyncio.to_thread(question, self.store)

    async def probe(self) -> None:
        """Raise unless a move could be saved now."""
        async with _in_time(PROBE_SECONDS) as deadline, self._probing:
            await asyncio.to_thread(self.store.probe, deadline)

    @contextmanager
    def subscribed(self, subscriber: Subscriber, table_id: str = "") -> Iterator[None]:
        """Call `subscriber` whenever a table is opened, changed or deleted.

        It hears of every table that is in memory, or else of one, which then stays in memory
        and is kept up with what other processes write. It must return at once.
        """
        opened = self._open_tables.get(table_id)
        subscribers = opened.subscribers if opened else set() if table_id else self._subscribers
        subscribers.add(subscriber)
        try:
            yield
        finally:
            subscribers.discard(subscriber)
            if opened:
                opened.used = time.monotonic()

    def set_connected(self, table_id: str, seat_ids: frozenset[str]) -> None:
        """Say which seats have the table open. It adds no entry, so only its followers hear."""
        if seat_ids:
            self._connected[table_id] = seat_ids
        else:
            self._connected.pop(table_id, None)
        if (opened := self._open_tables.get(table_id)) and seat_ids != opened.table.connected:
            opened.table.set_connected(seat_ids)
            for subscriber in tuple(opened.subscribers):
                subscriber(opened.table)

    def _notify(self, opened: _OpenTable) -> None:
        for subscriber in (*opened.subscribers, *self._subscribers):
            try:
                subscriber(opened.table)
            except Exception:  # the move is made, and the others must hear of it
                logger.exception("A subscriber to table %s failed.", opened.table.id)

    def _keep_open(self, table: Table) -> None:
        table.guide = self._guide_of(table.log[0])
        table.set_connected(self._connected.get(table.id, frozenset()))
        self._open_tables[table.id] = _OpenTable(table)
        self._notify(self._open_tables[table.id])

    async def _open_table(self, table_id: str) -> _OpenTable:
        if table_id not in self._open_tables:
            if not re.fullmatch("[0-9a-f]{12}", table_id):
                raise _no_such_table()
            if table_id not in self._opening:
                task = asyncio.create_task(self._open(table_id))
                task.add_done_callback(lambda _: self._opening.pop(table_id))
                self._opening[table_id] = task
            table = await asyncio.shield(self._opening[table_id])
            if table_id not in self._open_tables:
                self._keep_open(table)
        opened = self._open_tables[table_id]
        opened.used = time.monotonic()
        return opened

    async def _open(self, table_id: str) -> Table:
        # A long log takes a while to read, so the time limit is on a short question before it.
        if not await self.ask(lambda store: store.heads([table_id])):
            raise _no_such_table()
        stored = await self._load_some(table_id, -1)
        if isinstance(game := plugins.load(stored.heading.game), str):
            raise Refusal(
                "game-not-installed",
                f"{game} The table {quoted(stored.heading.title)} is safe. To bring it back, "
                "its host starts Fracas with --game and the game’s .py file, or installs the game.",
            )
        table = Table(table_id, Log(game), stored.heading.created)
        while True:
            table.seats, table.secrets = stored.seats, stored.secrets
            await in_slices(table_id, map(partial(_replay, table), stored.records))
            if len(stored.records) < RECORDS_AT_ONCE:
                return table
            stored = await self._load_some(table_id, table.log.head)

    async def _load_some(self, table_id: str, after: int) -> StoredTable:
        stored = await asyncio.to_thread(self.store.load, table_id, after, RECORDS_AT_ONCE)
        if not stored:
            raise _no_such_table()
        return stored

    async def _is_current(self, table: Table) -> bool:
        # By its record, since a restored log may have grown to the same length another way.
        return await asyncio.to_thread(self.store.last_record, table.id) == table.log.records[-1]

    async def _catch_up(self, opened: _OpenTable) -> bool:
        """Read what other processes wrote, under the table's lock. Return True if any did."""
        return not await self._is_current(opened.table) and await self._read_new(opened)

    async def _read_new(self, opened: _OpenTable) -> bool:
        """Do as `_catch_up` does, without first asking whether there is anything to read."""
        table = opened.table
        stored = await asyncio.to_thread(self.store.load, table.id, table.log.head - 1)
        if not stored:
            self._forget(opened)
            raise _no_such_table()
        if stored.records[:1] != table.log.records[-1:]:
            self._forget(opened)
            raise StoreError("The database", "has gone back to an earlier copy. Reload the table.")
        if len(stored.records) == 1:
            return False
        for record in stored.records[1:]:
            _replay(table, record)
        table.seats, table.secrets = stored.seats, stored.secrets
        self._notify(opened)
        return True

    def _forget(self, opened: _OpenTable) -> None:
        opened.table.deleted = True
        if self._open_tables.get(opened.table.id) is opened:  # it may have been opened afresh
            del self._open_tables[opened.table.id]
        self._notify(opened)

    def _take_notice(self, opened: _OpenTable) -> None:
        self._named.add(opened)
        self._noticed.set()

    async def _follow_notices(self) -> None:
        while await self._noticed.wait():
            self._noticed.clear()
            named, self._named = self._named, set()
            await asyncio.gather(*map(self._follow, named), return_exceptions=True)

    async def _follow(self, opened: _OpenTable) -> None:
        async with _in_time(WAIT_SECONDS), opened.lock:
            await self._read_new(opened)

    async def _poll(self) -> None:
        """Look for others' writes, since SQLite sends no notices and PostgreSQL's can be lost."""
        failing = False
        for turn in count():
            await asyncio.sleep(POLL_SECONDS)
            try:
                # Now and then look regardless, for a subscriber who came just after a write.
                if await asyncio.to_thread(self.store.written_elsewhere) or turn % 60 == 0:
                    await self._refresh_watched()
                await asyncio.to_thread(self.store.finish_erasing)
                failing = False
            except StoreError as fault:
                if not failing:
                    logger.error("%s", fault)
                failing = True

    def _drop_idle(self) -> None:
        """Drop tables that nobody uses, and sooner once those used later hold a full log in all."""
        now, size = time.monotonic(), 0
        for opened in sorted(self._open_tables.values(), key=lambda each: -each.used):
            size += opened.table.log.size
            seconds = IDLE_SECONDS if size <= limits.LOG_BYTES else _CROWDED_SECONDS
            if not opened.subscribers and opened.used <= now - seconds:
                del self._open_tables[opened.table.id]

    async def _refresh_watched(self) -> None:
        self._drop_idle()
        watched = {
            key: opened.table.log for key, opened in self._open_tables.items() if opened.subscribers
        }
        heads = await asyncio.to_thread(self.store.heads, list(watched)) if watched else {}
        behind = [key for key, log in watched.items() if heads.get(key) != log.head]
        await asyncio.gather(*map(self.table, behind), return_exceptions=True)


@asynccontextmanager
async def _in_time(seconds: float) -> AsyncIterator[float]:
    """Limit the time of all of a request's waits, and yield the deadline for the store.

    A write that is cut off may still reach the disk. The table then catches up with it.
    """
    try:
        async with asyncio.timeout(seconds + _GRACE_SECONDS):
            yield time.monotonic() + seconds
    except TimeoutError:
        raise Locked(
            "The database",
            "is locked by another program, or is not answering. "
            "Look for your move in the log before you send it again.",
        ) from None


def _replay(table: Table, record: str) -> None:
    try:
        table.replay(record)
    except UnknownEvent:
        cause = f"has table {table.id} from a newer Fracas. Upgrade to open it."
        raise StoreError("The database", cause) from None
    except (ValueError, LookupError):
        raise StoreError(
            "The database",
            f"is damaged at entry {table.log.head + 1} of table {table.id}. Restore a backup.",
        ) from None


def _no_such_table() -> Refusal:
    return Refusal("not-found", "There is no such table. It may have been deleted.")
