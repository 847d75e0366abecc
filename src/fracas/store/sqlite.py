"""The store in one SQLite file."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

from fracas.store.base import Store, entry_rows
from fracas.store.rows import Overtaken, StoreError, Write

BUSY_SECONDS = 5
_ROWS = 300  # older builds allow 999 values in a statement

_CAUSES = {
    "SQLITE_FULL": "cannot be written: the disk is full. Free some space, and try again.",
    "SQLITE_IOERR": "cannot be read or written: the disk is full or failing.",
    "SQLITE_BUSY": "is locked by another program. Close that, and try again.",
    "SQLITE_LOCKED": "is locked by another program. Close that, and try again.",
    "SQLITE_READONLY": "is read-only. Fracas must be able to write to it and to its folder.",
    "SQLITE_CANTOPEN": "cannot be opened. Fracas must be able to write to it and to its folder.",
    "SQLITE_CORRUPT": "is damaged. Keep a copy of it, and restore a backup.",
    "SQLITE_NOTADB": "is damaged, or is not a database. Keep a copy of it, and restore a backup.",
}


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._version: object = None
        # A write takes the lock at once: SQLite cannot wait for it in mid-transaction.
        super().__init__(str(path), _engine(path, "BEGIN", 4), _engine(path, "BEGIN IMMEDIATE", 1))

    def prepare(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it will hold private notes
        except OSError as fault:
            raise StoreError(self.name, f"cannot be made: {fault.strerror}.") from None
        super().prepare()
        # Only now, so that a database that is not ours is left untouched.
        self._execute("PRAGMA journal_mode = WAL")

    def check(self) -> None:
        """Writing to a damaged file could lose more, so it is looked over first."""
        with self._reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise StoreError(self.name, _CAUSES["SQLITE_CORRUPT"])
        super().check()

    def delete(self, table_id: str) -> None:
        super().delete(table_id)
        with suppress(StoreError):  # it is deleted either way
            self._execute(
                "PRAGMA wal_checkpoint(TRUNCATE)"
            )  # old pages linger in the write-ahead log

    def commit(self, writes: Sequence[Write]) -> None:
        rows = entry_rows(writes)
        if len(rows) > _ROWS or not all(write.is_plain for write in writes):
            super().commit(writes)
            return
        # Most groups are moves alone. One statement is its own transaction, and this thread
        # must queue for the GIL after every statement. A file cannot go back in time under an
        # open connection, as a server can, so there is no gap to check for.
        marks = ", ".join(["(?, ?, ?)"] * len(rows))
        self._execute(f"INSERT INTO entries (table_id, seq, record) VALUES {marks}", *chain(*rows))

    def written_elsewhere(self) -> bool:
        before, self._version = self._version, self._execute("PRAGMA data_version")
        return self._version != before

    def _execute(self, statement: str, *values: object) -> object:
        """Run one statement on the writing connection, outside any transaction."""
        try:
            with self._faults(), closing(self._writer.raw_connection()) as connection:
                cursor = connection.cursor()
                cursor.execute(statement, values)
                return cursor.fetchall()
        except sqlite3.IntegrityError:
            raise Overtaken from None
        except sqlite3.Error as fault:
            raise StoreError(self.name, self._explain(fault)) from None

    def _explain(self, fault: BaseException) -> str:
        code = "_".join(str(getattr(fault, "sqlite_errorname", "")).split("_")[:2])
        return _CAUSES.get(code) or super()._explain(fault)


def _engine(path: Path, begin: str, connections: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # The driver's own transactions skip SELECT and DDL, so ours replace them.
        connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        pool_size=connections,
        max_overflow=0,
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: sqlite3.Connection, record: Any) -> None:
        for pragma in (
            "synchronous = FULL",
            "fullfsync = ON",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def _begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
