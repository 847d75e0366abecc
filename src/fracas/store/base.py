"""The store's one interface. Each database adds only how it connects, locks and fails."""

import time
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, Engine, bindparam, delete, false, func, insert, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from fracas.store import browsers, outbox, schema, ties
from fracas.store.migrating import is_current, migrate
from fracas.store.rows import (
    Heading,
    Last,
    Locked,
    Overtaken,
    Receiver,
    Role,
    Seat,
    Stored,
    StoreError,
    Write,
)

WAIT_SECONDS = 5  # for a database that is locked
LOCKED = "is locked by another program. Close that, and try again."

_TRIAL_BYTES = 32_000  # more room than an ordinary move needs

# Built once, since every move and every page asks.
_LAST_SEQ, _LAST_RECORD = (
    select(column)
    .where(schema.entries.c.table_id == schema.tables.c.id)
    .order_by(schema.entries.c.seq.desc())
    .limit(1)
    .scalar_subquery()
    for column in (schema.entries.c.seq, schema.entries.c.record)
)
_HEADS = select(schema.tables.c.id, _LAST_SEQ).where(schema.tables.c.id.in_(bindparam("ids")))
_LASTS = _HEADS.add_columns(_LAST_RECORD)
_ADD_ENTRIES = insert(schema.entries)


class Store:
    """A `deadline` ends a write's wait for a lock. It is read on `time.monotonic`."""

    def __init__(self, name: str, reader: Engine, writer: Engine) -> None:
        self.name = name  # for messages: it holds no password
        self._reader = reader
        self._writer = writer
        self._prepared = False
        self._failing = False  # whether the last commit failed
        self.outbox = outbox.Outbox(self._reading, lambda: self._writing(None))
        self.browsers = browsers.Browsers(self._reading, lambda: self._writing(None))
        self.ties = ties.Ties(self._reading, lambda: self._writing(None))

    def prepare(self) -> None:
        """Check the schema, and migrate it if that is due. The first use does this too."""
        with self._transaction(writes=False) as connection:
            current = is_current(connection, self.name)
        if not current:
            with self._transaction(writes=True) as connection:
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
                trial = Heading(uuid.uuid4().hex, "", " " * _TRIAL_BYTES, 0)
                connection.execute(insert(schema.tables), trial._asdict())
                connection.execute(delete(schema.tables).where(schema.tables.c.id == trial.id))
        self._failing = False

    def commit(self, writes: Sequence[Write], deadline: float | None = None) -> None:
        """Make all of these writes, or none."""
        try:
            with self._writing(deadline) as connection:
                _check_each_follows(connection, writes)
                if headings := [write.heading._asdict() for write in writes if write.heading]:
                    connection.execute(insert(schema.tables), headings)
                connection.execute(_ADD_ENTRIES, _entry_rows(writes))
                for write in writes:
                    _replace_erasable_rows(connection, write)
                    outbox.post(connection, write)
                    if write.pictures or write.erased:
                        _change_pictures(connection, write)
                    if write.title:
                        renamed = update(schema.tables).where(schema.tables.c.id == write.table_id)
                        connection.execute(renamed.values(title=write.title))
                self._announce(connection)
        except StoreError:
            self._failing = True
            raise
        self._failing = False

    def load(self, table_id: str, after: int = -1) -> Stored | None:
        """A table, with the records after a given one. None if there is no such table."""
        tables, entries = schema.tables.c, schema.entries.c
        seats, secrets = schema.seats.c, schema.secrets.c
        with self._reading() as connection:
            heading = connection.execute(select(*tables).where(tables.id == table_id)).first()
            if not heading:
                return None
            later = select(entries.record).where(entries.table_id == table_id, entries.seq > after)
            held = select(*(seats[name] for name in Seat._fields))
            kept = select(secrets.character, secrets.text).where(secrets.table_id == table_id)
            return Stored(
                Heading(*heading),
                list(connection.scalars(later.order_by(entries.seq))),
                [_seat(*row) for row in connection.execute(held.where(seats.table_id == table_id))],
                {row.character: row.text for row in connection.execute(kept)},
            )

    def pictures(self, table_id: str, ids: Collection[str] | None = None) -> dict[str, bytes]:
        """Some of a table's pictures, or all."""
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
        """One of the server's own keys. If it has none yet, it takes the `new` one."""
        if name not in self.keys():
            with suppress(Overtaken), self._writing(None) as connection:
                connection.execute(insert(schema.keys).values(name=name, value=new))
        return self.keys()[name]

    def heads(self, table_ids: Collection[str]) -> dict[str, int]:
        """The number of the last entry of each of these tables that exists."""
        with self._reading() as connection:
            found = connection.execute(_HEADS, {"ids": list(table_ids)})
            return {table_id: head for table_id, head in found}  # noqa: C416 (rows, not a mapping)

    def last(self, table_id: str) -> Last | None:
        """None if there is no such table."""
        with self._reading() as connection:
            return _lasts(connection, [table_id]).get(table_id)

    def headings(self) -> list[Heading]:
        """Newest first."""
        with self._reading() as connection:
            found = connection.execute(
                select(schema.tables).order_by(schema.tables.c.created.desc())
            )
            return [Heading(*row) for row in found]

    def delete(self, table_id: str, deadline: float | None = None) -> None:
        with self._writing(deadline) as connection:
            connection.execute(delete(schema.tables).where(schema.tables.c.id == table_id))
            self._announce(connection)

    def finish_erasing(self) -> None:
        """Wipe what a deletion had to leave on the disk, if that can be done without waiting."""

    def written_elsewhere(self) -> bool:
        """False if no other process can have written since this was last asked."""
        return True

    def listen(self, wake: Callable[[], object]) -> None:
        """Call `wake`, from any thread, when another process may have written."""

    def seal(self) -> None:
        """Leave a finished copy fit to be read from a place that cannot be written."""

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    def _begin(self, connection: Connection, writes: bool, seconds: float) -> None:
        """Start a transaction that waits no longer than this for a lock."""

    def _lock_schema(self, connection: Connection) -> None:
        """Keep other processes from migrating until this transaction ends."""

    def _announce(self, connection: Connection) -> None:
        """Tell other processes, once this transaction commits."""

    def _explain(self, fault: BaseException) -> str:
        return LOCKED if isinstance(fault, PoolTimeout) else f"cannot be used: {first_line(fault)}"

    def _reading(self) -> AbstractContextManager[Connection]:
        if not self._prepared:
            self.prepare()
        return self._transaction(writes=False)

    def _writing(self, deadline: float | None) -> AbstractContextManager[Connection]:
        if not self._prepared:
            self.prepare()
        return self._transaction(writes=True, deadline=deadline)

    @contextmanager
    def _transaction(self, writes: bool, deadline: float | None = None) -> Iterator[Connection]:
        deadline = deadline or time.monotonic() + WAIT_SECONDS
        with self._faults(), (self._writer if writes else self._reader).begin() as connection:
            self._begin(connection, writes, max(0, deadline - time.monotonic()))
            yield connection

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Overtaken from None
        except SQLAlchemyError as fault:
            original = fault.orig if isinstance(fault, DBAPIError) else None
            cause = self._explain(original or fault)
            raise (Locked if cause == LOCKED else StoreError)(self.name, cause) from None


def first_line(fault: BaseException) -> str:
    return str(fault).strip().partition("\n")[0]


def _seat(
    id_: str, role: Role, characters: list[int], hashed: str, receivers: Any, account: str | None
) -> Seat:
    kept = (Receiver(*each) for each in receivers or ())
    whole = tuple(each._replace(keys=tuple(each.keys)) for each in kept)
    return Seat(id_, role, tuple(characters), hashed, whole, account or "")


def _lasts(connection: Connection, table_ids: list[str]) -> dict[str, Last]:
    found = connection.execute(_LASTS, {"ids": table_ids}).all()
    return {table_id: Last(seq, record) for table_id, seq, record in found}


def _check_each_follows(connection: Connection, writes: Sequence[Write]) -> None:
    """After a restore or a failover, the stored log can be shorter, or have gone another way."""
    added = [write for write in writes if not write.heading]
    lasts = _lasts(connection, [write.table_id for write in added])
    for write in added:
        last = lasts.get(write.table_id)
        if not last or last.seq != write.first_seq - 1 or write.follows not in (None, last.record):
            raise Overtaken


def _entry_rows(writes: Sequence[Write]) -> list[dict[str, object]]:
    """In one order, so that two processes cannot deadlock."""
    return [
        {"table_id": write.table_id, "seq": seq, "record": record}
        for write in sorted(writes, key=lambda write: write.table_id)
        for seq, record in enumerate(write.records, write.first_seq)
    ]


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
