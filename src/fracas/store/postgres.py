"""The store in PostgreSQL, which several processes or machines can share."""

import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, func, select, text

from fracas.store.base import Store

_CHANNEL = "fracas"
_SCHEMA_LOCK = 0x66726163  # any number that only Fracas uses
_RETRY_SECONDS = 1

# A server that vanishes without closing its connections must not hang a move for ever.
_CONNECT: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
    "client_encoding": "utf8",
}


class PostgresStore(Store):
    def __init__(self, url: URL) -> None:
        self._url = url.set(drivername="postgresql")
        self._me = uuid.uuid4().hex
        self._closed = threading.Event()
        name = self._url.difference_update_query(["password"]).render_as_string()
        # A table is read in several queries, which must see one moment.
        reader = _engine(url, 4).execution_options(isolation_level="REPEATABLE READ")
        super().__init__(name, reader, _engine(url, 2))

    def listen(self, wake: Callable[[], object]) -> None:
        threading.Thread(target=self._listen, args=(wake,), daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        super().close()

    def _listen(self, wake: Callable[[], object]) -> None:
        """NOTIFY has no replay, so it only wakes the host, which then reads by entry number."""
        address = self._url.render_as_string(hide_password=False)
        while not self._closed.is_set():
            # RuntimeError: the host's loop has closed.
            with (
                suppress(psycopg.Error, RuntimeError),
                psycopg.connect(address, autocommit=True, **_CONNECT) as connection,
            ):
                connection.execute(f"LISTEN {_CHANNEL}")
                while not self._closed.is_set():
                    for notice in connection.notifies(timeout=_RETRY_SECONDS):
                        if notice.payload != self._me:
                            wake()
            self._closed.wait(_RETRY_SECONDS)

    def _lock_schema(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))

    def _announce(self, connection: Connection) -> None:
        # Whatever the server's default, a commit must wait for the disk.
        durable = "current_setting('synchronous_commit') = 'off'"
        connection.execute(
            text(
                f"SELECT pg_notify('{_CHANNEL}', :me), "
                f"CASE WHEN {durable} THEN set_config('synchronous_commit', 'on', true) END"
            ),
            {"me": self._me},
        )


def _engine(url: URL, connections: int) -> Engine:
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args=_CONNECT,
        pool_size=connections,
        max_overflow=0,
        pool_pre_ping=True,  # so that the first move after a restart finds a live connection
    )
