"""The store's one interface. Each database adds only how it connects, locks and fails."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, delete, false, func, insert, select, tuple_
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from fracas.store import schema
from fracas.store.migrating import is_current, migrate
from fracas.store.rows import Heading, Overtaken, Seat, Stored, StoreError, Write


class Store:
    def __init__(self, name: str, reader: Engine, writer: Engine) -> None:
        self.name = name  # for messages: it holds no password
        self._reader = reader
        self._writer = writer

    def prepare(self) -> None:
        """Check the schema, and migrate it if that is due."""
        with self._reading() as connection:
            current = is_current(connection, self.name)
        if not current:
            with self._writing() as connection:
                self._lock_schema(connection)
                if not is_current(connection, self.name):
                    migrate(connection)

    def check(self) -> None:
        """Raise unless the database can be written."""
        with self._writing() as connection:
            connection.execute(delete(schema.tables).where(false()))

    def commit(self, writes: Sequence[Write]) -> None:
        """Make all of these writes, or none."""
        with self._writing() as connection:
            if headings := [write.heading._asdict() for write in writes if write.heading]:
                connection.execute(insert(schema.tables), headings)
            _check_no_gap(connection, writes)
            columns = schema.entries.columns.keys()
            rows = [dict(zip(columns, row, strict=True)) for row in entry_rows(writes)]
            connection.execute(insert(schema.entries), rows)
            for write in writes:
                _replace_erasable_rows(connection, write)
            self._announce(connection)

    def load(self, table_id: str, after: int = -1) -> Stored | None:
        """A table, with the records after a given one. None if there is no such table."""
        tables, entries = schema.tables.c, schema.entries.c
        seats, secrets = schema.seats.c, schema.secrets.c
        with self._reading() as connection:
            heading = connection.execute(select(*tables).where(tables.id == table_id)).first()
            if not heading:
                return None
            later = select(entries.record).where(entries.table_id == table_id, entries.seq > after)
            held = select(seats.id, seats.role, seats.characters, seats.token_hash)
            kept = select(secrets.character, secrets.text).where(secrets.table_id == table_id)
            return Stored(
                Heading(*heading),
                list(connection.scalars(later.order_by(entries.seq))),
                [
                    Seat(row.id, row.role, tuple(row.characters), row.token_hash)
                    for row in connection.execute(held.where(seats.table_id == table_id))
                ],
                {row.character: row.text for row in connection.execute(kept)},
            )

    def heads(self, table_ids: Collection[str]) -> dict[str, int]:
        """The last entry of each of these tables that exists."""
        tables, entries = schema.tables.c, schema.entries.c
        last = select(func.max(entries.seq)).where(entries.table_id == tables.id).scalar_subquery()
        with self._reading() as connection:
            found = connection.execute(select(tables.id, last).where(tables.id.in_(table_ids)))
            return {table_id: head for table_id, head in found}  # noqa: C416 (rows, not a mapping)

    def headings(self) -> list[Heading]:
        """Newest first."""
        with self._reading() as connection:
            found = connection.execute(
                select(schema.tables).order_by(schema.tables.c.created.desc())
            )
            return [Heading(*row) for row in found]

    def delete(self, table_id: str) -> None:
        with self._writing() as connection:
            connection.execute(delete(schema.tables).where(schema.tables.c.id == table_id))
            self._announce(connection)

    def written_elsewhere(self) -> bool:
        """False if no other process can have written since this was last asked."""
        return True

    def listen(self, wake: Callable[[], object]) -> None:
        """Call `wake`, from any thread, when another process may have written."""

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    def _lock_schema(self, connection: Connection) -> None:
        """Keep other processes from migrating until this transaction ends."""

    def _announce(self, connection: Connection) -> None:
        """Tell other processes, once this transaction commits."""

    def _explain(self, fault: BaseException) -> str:
        return f"cannot be used: {str(fault).strip().splitlines()[0]}"

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._faults(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._faults(), self._writer.begin() as connection:
            yield connection

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Overtaken from None
        except SQLAlchemyError as fault:
            cause = fault.orig if isinstance(fault, DBAPIError) and fault.orig else fault
            raise StoreError(self.name, self._explain(cause)) from None


def entry_rows(writes: Sequence[Write]) -> list[tuple[str, int, str]]:
    """In one order, so that two processes cannot deadlock."""
    return sorted(
        (write.table_id, seq, record)
        for write in writes
        for seq, record in enumerate(write.records, write.first_seq)
    )


def _check_no_gap(connection: Connection, writes: Sequence[Write]) -> None:
    """After a restore or a failover, a table in memory can be ahead of the database."""
    entries = schema.entries.c
    before = {(write.table_id, write.first_seq - 1) for write in writes if write.first_seq}
    found = select(func.count()).where(tuple_(entries.table_id, entries.seq).in_(before))
    if before and connection.scalar(found) != len(before):
        raise Overtaken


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
