"""The store in PostgreSQL, which several processes or machines can share."""

import logging
import threading
import uuid
from collections.abc import Callable, Sequence
from typing import Any

import psycopg
from sqlalchemy import (
    ARRAY,
    URL,
    Connection,
    Engine,
    Integer,
    Text,
    bindparam,
    create_engine,
    event,
    func,
    select,
    text,
)

from fracas.store.base import LOCKED, WAIT_SECONDS, Appended, Store, Use, appending, first_line

_CHANNEL = "fracas"
_SCHEMA_LOCK = 0x66726163  # any number that only Fracas uses
_RETRY_SECONDS = 1

# A group goes in as arrays. Row by row, psycopg would log a warning for each ordinary conflict.
_COLUMNS = {"ids": Text, "seqs": Integer, "follows": Text, "records": Text}
_ROWS = func.unnest(*(bindparam(name, type_=ARRAY(kind)) for name, kind in _COLUMNS.items()))
_APPEND = appending(*_ROWS.table_valued(*_COLUMNS).render_derived().c)

# Whatever the server's default, a commit must wait for the disk.
_ANNOUNCE = text(
    f"SELECT (SELECT count(pg_notify('{_CHANNEL}', t)) FROM unnest(CAST(:said AS text[])) t), "
    "CASE WHEN current_setting('synchronous_commit') = 'off' "
    "THEN set_config('synchronous_commit', 'on', true) END"
)

# A server that vanishes without closing its connections must not hang a move for ever.
_CONNECT: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
    "client_encoding": "utf8",
    # Behind a pooler, each transaction may get a session that has not seen the statement.
    "prepare_threshold": None,
}

logger = logging.getLogger("fracas")


class PostgresStore(Store):
    def __init__(self, url: URL) -> None:
        self._me = uuid.uuid4().hex
        self._closed = threading.Event()
        name = (
            url.set(drivername="postgresql")
            .difference_update_query(["password"])
            .render_as_string()
        )
        # A table is read in several queries, which must see one moment.
        reader = _engine(url, 4).execution_options(isolation_level="REPEATABLE READ")
        super().__init__(name, reader, _engine(url, 2))

    def listen(self, hear: Callable[[str], object]) -> None:
        threading.Thread(target=self._listen, args=(hear,), daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        super().close()

    def _listen(self, hear: Callable[[str], object]) -> None:
        """Pass on the tables that NOTIFY names, and reconnect if the connection is lost."""
        address = self._writer.dialect.create_connect_args(self._writer.url)[1]
        failing = False
        while not self._closed.is_set():
            try:
                with psycopg.connect(**{**address, **_CONNECT}, autocommit=True) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    failing = False
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=_RETRY_SECONDS):
                            writer, _, table_id = notice.payload.partition(" ")
                            if writer != self._me:
                                hear(table_id)
            except RuntimeError:  # the host's loop has closed
                return
            except psycopg.Error as fault:
                if not (failing or self._closed.is_set()):
                    late = "Moves made through other processes may show late: LISTEN failed: %s"
                    logger.warning(late, first_line(fault))
                failing = True
            self._closed.wait(_RETRY_SECONDS)

    def _begin(self, connection: Connection, use: Use, seconds: float) -> None:
        # For the transaction, since a pooler shares sessions. Zero would mean no limit.
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {max(1, round(seconds * 1000))}")

    def _append(self, connection: Connection, rows: Sequence[Appended]) -> None:
        connection.execute(_APPEND, dict(zip(_COLUMNS, zip(*rows, strict=True), strict=True)))

    def _explain(self, fault: BaseException) -> str:
        locked = isinstance(fault, psycopg.errors.LockNotAvailable)
        return LOCKED if locked else super()._explain(fault)

    def _lock_schema(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))

    def _announce(self, connection: Connection, table_ids: Sequence[str]) -> None:
        connection.execute(_ANNOUNCE, {"said": [f"{self._me} {each}" for each in table_ids]})


def _engine(url: URL, connections: int) -> Engine:
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args=_CONNECT,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_pre_ping=True,  # so that the first move after a restart finds a live connection
    )

    @event.listens_for(engine, "connect")
    def _drop_notices(connection: psycopg.Connection[Any], record: Any) -> None:
        """Discard notices, which would pile up if a pooler lent out the listening session."""
        connection.add_notify_handler(lambda notice: None)

    return engine
