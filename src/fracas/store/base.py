"""The store's one interface. Each database adds only how it connects, locks and fails."""

import json
import time
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Insert,
    bindparam,
    delete,
    false,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from fracas.store import bindings, browsers, outbox, presence, schema
from fracas.store.migrating import is_current, migrate
from fracas.store.rows import (
    Locked,
    Receiver,
    Role,
    Seat,
    StoredTable,
    StoreError,
    TableRow,
    Write,
    WriteConflict,
)

WAIT_SECONDS = 5  # for a database that is locked
LOCKED = "is locked by another program. Close that, and try again."

RECORDS_AT_ONCE = 200  # read or written. So many of the longest take about 100 MB
_TRIAL_BYTES = 32_000  # more room than an ordinary move needs

# What a transaction is for. An `append` calls `_append` once, and writes nothing else.
Use = Literal["read", "append", "write"]
Appended = tuple[str, int, str | None, str]  # the arguments of `appending`

_ENTRY = schema.entries.c


def appending(
    table_id: ColumnElement[Any],
    seq: ColumnElement[Any],
    follows: ColumnElement[Any],
    record: ColumnElement[Any],
) -> Insert:
    """Return SQL that adds rows to their logs, and fails if one does not come after `follows`.

    The key refuses an entry that is there already. But after a restore or a failover the stored
    log can also be shorter, or have gone another way. The row's number is then NULL, and refused.
    """
    before = schema.entries.alias("before").c
    is_same = before.record == func.coalesce(follows, before.record)
    found = select(before.seq + 1).where(before.table_id == table_id, before.seq == seq - 1)
    rows = select(table_id, found.where(is_same).scalar_subquery(), record)
    return insert(schema.entries).from_select(_ENTRY.keys(), rows)


# Built once, since every move and every page asks.
_LAST_SEQ, _LAST_RECORD = (
    select(column).where(_ENTRY.table_id == table_id).order_by(_ENTRY.seq.desc()).limit(1)
    for column, table_id in ((_ENTRY.seq, schema.tables.c.id), (_ENTRY.record, bindparam("id")))
)
_HEADS = select(schema.tables.c.id, _LAST_SEQ.scalar_subquery()).where(
    schema.tables.c.id.in_(bindparam("ids"))
)


class Store:
    """Keeps tables in a database. A `deadline`, on `time.monotonic`, ends a wait for a lock."""

    def __init__(self, name: str, reader: Engine, writer: Engine) -> None:
        self.name = name  # for messages: it holds no password
        self._reader = reader
        self._writer = writer
        self._prepared = False
        self._failing = False  # whether the last commit failed
        self.outbox = outbox.Outbox(self._reading, self._writing)
        self.browsers = browsers.Browsers(self._reading, self._writing)
        self.presence = presence.Presence(self._reading, self._writing)
        self.bindings = bindings.Bindings(self._reading, self._writing)

    def prepare(self) -> None:
        """Check the schema, and migrate it if that is due. The first use does this too."""
        with self._transaction("read") as connection:
            current = is_current(connection, self.name)
        if not current:
            with self._transaction("write") as connection:
                self._lock_schema(connection)
                if not is_current(connection, self.name):
                    migrate(connection)
        self._prepared = True

    def check(self) -> None:
        """Raise unless the database is fit to serve."""
        self.probe()

    def probe(self, deadline: float | None = None) -> None:
        """Raise unless a move could be written now. It changes nothing."""
        with self._writing(deadline) as connection:
            for table in schema.metadata.sorted_tables:
                connection.execute(delete(table).where(false()))
            if self._failing:  # only a real write shows whether a full disk has room again
                trial = TableRow(uuid.uuid4().hex, "", " " * _TRIAL_BYTES, 0)
                connection.execute(insert(schema.tables), trial._asdict())
                connection.execute(delete(schema.tables).where(schema.tables.c.id == trial.id))
        self._failing = False

    def commit(self, writes: Sequence[Write], deadline: float | None = None) -> None:
        """Make all of these writes, or none."""
        try:
            # In one order, so that two processes cannot deadlock.
            writes = sorted(writes, key=lambda write: write.table_id)
            larger = [write for write in writes if not _is_one_entry(write)]
            with self._writing(deadline, "write" if larger else "append") as connection:
                if appended := [write for write in writes if not write.heading]:
                    rows = [(w.table_id, w.first_seq, w.follows, w.records[0]) for w in appended]
                    self._append(connection, rows)
                for write in larger:
                    _write_the_rest(connection, write)
                self._announce(connection, [write.table_id for write in appended])
        except StoreError:
            self._failing = True
            raise
        self._failing = False

    def load(self, table_id: str, after: int = -1, most: int | None = None) -> StoredTable | None:
        """Return a table with up to `most` records after `after`, or None if there is none."""
        tables, entries = schema.tables.c, schema.entries.c
        seats, secrets = schema.seats.c, schema.secrets.c
        with self._reading() as connection:
            heading = connection.execute(select(*tables).where(tables.id == table_id)).first()
            if not heading:
                return None
            later = select(entries.record).where(entries.table_id == table_id, entries.seq > after)
            held = select(*(seats[name] for name in Seat._fields))
            kept = select(secrets.character, secrets.text).where(secrets.table_id == table_id)
            return StoredTable(
                TableRow(*heading),
                list(connection.scalars(later.order_by(entries.seq).limit(most))),
                [_seat(*row) for row in connection.execute(held.where(seats.table_id == table_id))],
                {row.character: row.text for row in connection.execute(kept)},
            )

    def pictures(self, table_id: str, ids: Collection[str] | None = None) -> dict[str, bytes]:
        """Return some of a table's pictures by id, or all of them."""
        kept = schema.pictures.c
        found = select(kept.id, kept.data).where(kept.table_id == table_id).order_by(kept.id)
        with self._reading() as connection:
            rows = connection.execute(found if ids is None else found.where(kept.id.in_(ids)))
            return {row.id: row.data for row in rows}

    def picture_sizes(self, table_id: str) -> dict[str, int]:
        kept = schema.pictures.c
        with self._reading() as connection:
            sizes = select(kept.id, func.length(kept.data)).where(kept.table_id == table_id)
            return {row[0]: row[1] for row in connection.execute(sizes)}

    def keys(self) -> dict[str, str]:
        with self._reading() as connection:
            return {row.name: row.value for row in connection.execute(select(schema.keys))}

    def key(self, name: str, new: str) -> str:
        """Return one of the server's own keys, saving the `new` one if it has none yet."""
        if name not in self.keys():
            with suppress(WriteConflict), self._writing() as connection:
                connection.execute(insert(schema.keys).values(name=name, value=new))
        return self.keys()[name]

    def heads(self, table_ids: Collection[str]) -> dict[str, int]:
        """Return the number of the last entry of each of these tables that exists."""
        with self._reading() as connection:
            found = connection.execute(_HEADS, {"ids": list(table_ids)})
            return {table_id: head for table_id, head in found}  # noqa: C416 (rows, not a mapping)

    def last_record(self, table_id: str) -> str | None:
        """Return a table's last record, or None if there is no such table."""
        with self._reading() as connection:
            record: str | None = connection.scalar(_LAST_RECORD, {"id": table_id})
            return record

    def last_changes(self) -> dict[str, int]:
        """Return the Unix time of each table's last entry, or else of its creation."""
        tables = schema.tables.c
        last = select(_ENTRY.record).where(_ENTRY.table_id == tables.id).order_by(_ENTRY.seq.desc())
        found = select(tables.id, tables.created, last.limit(1).scalar_subquery())
        times = {}
        with self._reading() as connection:
            for table_id, created, record in connection.execute(found):
                with suppress(ValueError, TypeError, AttributeError):  # a damaged log
                    times[table_id] = max(created, json.loads(record).get("at", 0))
        return times

    def headings(self) -> list[TableRow]:
        """Return every table's row, newest first."""
        with self._reading() as connection:
            found = connection.execute(
                select(schema.tables).order_by(schema.tables.c.created.desc())
            )
            return [TableRow(*row) for row in found]

    def delete(self, table_id: str, deadline: float | None = None) -> None:
        with self._writing(deadline) as connection:
            connection.execute(delete(schema.tables).where(schema.tables.c.id == table_id))
            self._announce(connection, [table_id])

    def delete_entries(self, table_id: str, first: int, deadline: float) -> None:
        """Cut a log short, as a step towards deleting its table."""
        with self._writing(deadline) as connection:
            doomed = (_ENTRY.table_id == table_id) & (_ENTRY.seq >= first)
            connection.execute(delete(schema.entries).where(doomed))

    def finish_erasing(self) -> None:
        """Wipe what a deletion had to leave on the disk, if that can be done without waiting."""

    def written_elsewhere(self) -> bool:
        """Whether another process may have written since this was last asked."""
        return True

    def listen(self, hear: Callable[[str], object]) -> None:
        """Call `hear`, from any thread, with the id of a table that another process has written."""

    def seal(self) -> None:
        """Leave a finished copy fit to be read from a place that cannot be written."""

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    def _begin(self, connection: Connection, use: Use, seconds: float) -> None:
        """Start a transaction that waits no longer than this for a lock."""

    def _append(self, connection: Connection, rows: Sequence[Appended]) -> None:
        """Run `appending` on these rows, in one statement."""
        raise NotImplementedError

    def _lock_schema(self, connection: Connection) -> None:
        """Keep other processes from migrating until this transaction ends."""

    def _announce(self, connection: Connection, table_ids: Sequence[str]) -> None:
        """Tell other processes, once this transaction commits."""

    def _explain(self, fault: BaseException) -> str:
        return LOCKED if isinstance(fault, PoolTimeout) else f"cannot be used: {first_line(fault)}"

    def _reading(self) -> AbstractContextManager[Connection]:
        if not self._prepared:
            self.prepare()
        return self._transaction("read")

    def _writing(
        self, deadline: float | None = None, use: Use = "write"
    ) -> AbstractContextManager[Connection]:
        if not self._prepared:
            self.prepare()
        return self._transaction(use, deadline)

    @contextmanager
    def _transaction(self, use: Use, deadline: float | None = None) -> Iterator[Connection]:
        deadline = deadline or time.monotonic() + WAIT_SECONDS
        engine = self._reader if use == "read" else self._writer
        with self._faults(), engine.begin() as connection:
            self._begin(connection, use, max(0, deadline - time.monotonic()))
            yield connection

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise WriteConflict from None
        except SQLAlchemyError as fault:
            original = fault.orig if isinstance(fault, DBAPIError) else None
            cause = self._explain(original or fault)
            raise (Locked if cause == LOCKED else StoreError)(self.name, cause) from None


def first_line(fault: BaseException) -> str:
    return str(fault).strip().partition("\n")[0]


def _seat(
    id_: str, role: Role, characters: list[int], hashed: str, receivers: Any, *texts: str | None
) -> Seat:
    kept = (Receiver(*each) for each in receivers or ())
    whole = tuple(each._replace(keys=tuple(each.keys)) for each in kept)
    return Seat(id_, role, tuple(characters), hashed, whole, *(text or "" for text in texts))


def _is_one_entry(write: Write) -> bool:
    """Whether it adds a record and changes nothing else, as most moves do."""
    if len(write.records) > 1 or write.seats is not None or write.secrets is not None:
        return False
    more = write.heading, write.title, write.pictures, write.erased, write.withdrawn, write.alerts
    return not any(more)


def _write_the_rest(connection: Connection, write: Write) -> None:
    """Write all of a new table, or all of an addition to one but its first record."""
    rows = (
        {"table_id": write.table_id, "seq": seq, "record": record}
        for seq, record in enumerate(write.records, write.first_seq)
    )
    if write.heading:
        connection.execute(insert(schema.tables), write.heading._asdict())
    else:
        next(rows)
    while some := list(islice(rows, RECORDS_AT_ONCE)):
        connection.execute(insert(schema.entries), some)
    _replace_erasable_rows(connection, write)
    outbox.post(connection, write)
    if write.pictures or write.erased:
        _change_pictures(connection, write)
    if write.title:
        renamed = update(schema.tables).where(schema.tables.c.id == write.table_id)
        connection.execute(renamed.values(title=write.title))


def _change_pictures(connection: Connection, write: Write) -> None:
    kept = schema.pictures.c
    erased = (kept.table_id == write.table_id) & kept.id.in_(write.erased)
    connection.execute(delete(schema.pictures).where(erased))
    held = set(connection.scalars(select(kept.id).where(kept.table_id == write.table_id)))
    if rows := [{"id": id_, "data": d} for id_, d in write.pictures.items() if id_ not in held]:
        connection.execute(insert(schema.pictures).values(table_id=write.table_id), rows)


def _replace_erasable_rows(connection: Connection, write: Write) -> None:
    secrets = [{"character": who, "text": text} for who, text in (write.secrets or {}).items()]
    for table, changed, rows in (
        (schema.seats, write.seats, [seat._asdict() for seat in write.seats or ()]),
        (schema.secrets, write.secrets, secrets),
    ):
        if changed is not None:
            connection.execute(delete(table).where(table.c.table_id == write.table_id))
        if rows:
            connection.execute(insert(table).values(table_id=write.table_id), rows)
