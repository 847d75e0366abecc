"""The store in one SQLite file."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from msgspec.json import encode
from sqlalchemy import URL, Connection, Engine, bindparam, create_engine, event, func

from fracas.store.base import LOCKED, WAIT_SECONDS, Appended, Store, Use, appending
from fracas.store.rows import Locked, StoreError
from fracas.store.write_lock import WriteLock

_READERS_SECONDS = 0.25  # that a deletion waits for readers, while it holds up every move

_CAUSES = {
    "SQLITE_FULL": "cannot be written: the disk is full. Free some space, and try again.",
    "SQLITE_IOERR": "cannot be read or written: the disk is full or failing.",
    "SQLITE_BUSY": LOCKED,
    "SQLITE_LOCKED": LOCKED,
    "SQLITE_READONLY": "is read-only. Fracas must be able to write to it and to its folder.",
    "SQLITE_CANTOPEN": "cannot be opened. Fracas must be able to write to it and to its folder.",
    "SQLITE_CORRUPT": "is damaged. Keep a copy of it, and restore a backup.",
    "SQLITE_NOTADB": "is damaged, or is not a database. Keep a copy of it, and restore a backup.",
}

# A whole group goes in as one value. The driver lets go of the GIL for each statement and each row,
# and a busy server may take 5 ms to hand it back.
_ROWS = func.json_each(bindparam("rows")).table_valued("value")
_APPEND = appending(*(func.json_extract(_ROWS.c.value, f"$[{n}]") for n in range(4)))


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._version: object = None
        self._inode: int | None = None
        self._write_lock = WriteLock(path)
        # An earlier process may have stopped before it could finish erasing.
        self._unerased = os.path.exists(f"{path}-wal")
        super().__init__(str(path), _engine(path, 4), _engine(path, 1))

    def prepare(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it will hold secrets
        except OSError as fault:
            raise StoreError(self.name, f"cannot be made: {fault.strerror}.") from None
        self._inode = _inode(self.path)
        super().prepare()

    def check(self) -> None:
        """Look the file over first, since writing to a damaged one could lose more."""
        with self._reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise StoreError(self.name, _CAUSES["SQLITE_CORRUPT"])
        super().check()

    def delete(self, table_id: str, deadline: float | None = None) -> None:
        super().delete(table_id, deadline)
        self._empty_wal(_READERS_SECONDS)

    def finish_erasing(self) -> None:
        if self._unerased:
            self._empty_wal(0)

    def written_elsewhere(self) -> bool:
        before, self._version = self._version, self._pragma("data_version", WAIT_SECONDS)
        return self._version != before

    def seal(self) -> None:
        """Leave WAL mode, in which even a reader must make two files beside the database."""
        self.close()  # the mode cannot change while another connection is open
        self._pragma("journal_mode = DELETE", WAIT_SECONDS)
        self._write_lock.path.unlink(missing_ok=True)

    def close(self) -> None:
        super().close()
        self._write_lock.close()

    def _empty_wal(self, seconds: float) -> None:
        """Overwrite deleted pages with a checkpoint. If a reader holds it up, try again later."""
        self._unerased = True
        with suppress(StoreError), self._sole_writer(time.monotonic() + seconds):
            busy = self._pragma("wal_checkpoint(TRUNCATE)", seconds)
            self._unerased = bool(busy)

    def _pragma(self, pragma: str, seconds: float) -> object:
        """Run a pragma on the writing connection, outside any transaction."""
        with self._faults(), self._writer.connect() as connection:
            _wait_at_most(connection, seconds)
            return connection.exec_driver_sql(f"PRAGMA {pragma}").scalar()

    @contextmanager
    def _sole_writer(self, deadline: float) -> Iterator[None]:
        try:
            with self._write_lock.held(deadline):
                yield
        except TimeoutError:
            raise Locked(self.name, LOCKED) from None
        except OSError as fault:
            cause = "SQLITE_FULL" if fault.errno == errno.ENOSPC else "SQLITE_READONLY"
            raise StoreError(self.name, _CAUSES[cause]) from None

    @contextmanager
    def _transaction(self, use: Use, deadline: float | None = None) -> Iterator[Connection]:
        deadline = deadline or time.monotonic() + WAIT_SECONDS
        # The lock outlasts the commit, which is where SQLite runs its own checkpoints.
        lock = nullcontext() if use == "read" else self._sole_writer(deadline)
        with lock, super()._transaction(use, deadline) as connection:
            yield connection

    def _begin(self, connection: Connection, use: Use, seconds: float) -> None:
        if use == "read":
            connection.exec_driver_sql("BEGIN")
            return
        if _inode(self.path) != self._inode:  # a write would go to a file that has no name
            # Else the next start would lay the old file's last pages over the new file.
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
            raise StoreError(self.name, "was moved or replaced while in use. Restart Fracas.")
        _wait_at_most(connection, round(seconds, 1))
        # Not before a write, so that a file that is only read is left untouched.
        if "wal" not in connection.info:
            with suppress(Locked), self._faults():
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                connection.info["wal"] = True
        # A write takes the lock at once: SQLite cannot wait for it in mid-transaction.
        if use == "write":  # an append is one statement, and so a transaction by itself
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _append(self, connection: Connection, rows: Sequence[Appended]) -> None:
        connection.execute(_APPEND, {"rows": encode(rows).decode()})

    def _explain(self, fault: BaseException) -> str:
        code = "_".join(str(getattr(fault, "sqlite_errorname", "")).split("_")[:2])
        return _CAUSES.get(code) or super()._explain(fault)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _wait_at_most(connection: Connection, seconds: float) -> None:
    if connection.info.get("wait") != seconds:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {seconds * 1000:.0f}").close()
        connection.info["wait"] = seconds


def _engine(path: Path, connections: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # The driver's own transactions skip SELECT and DDL, so ours replace them.
        connect_args={"isolation_level": None, "timeout": WAIT_SECONDS},
        pool_size=connections,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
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

    return engine
