"""The rows by which processes tell one another which seats are connected to them."""

import time
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, insert, select

from fracas.store.outbox import Transaction
from fracas.store.schema import presence


class Presence:
    def __init__(self, reading: Transaction, writing: Transaction) -> None:
        self._reading, self._writing = reading, writing

    def publish(self, process: str, seats: Mapping[str, Sequence[str]], seconds: float) -> None:
        """Replace a process's seats, by table. They expire, in case the process is killed."""
        now, row = time.time(), presence.c
        with self._writing() as connection:
            connection.execute(delete(presence).where((row.process == process) | (row.until < now)))
            if seats:
                values = {"process": process, "seats": seats, "until": now + seconds}
                connection.execute(insert(presence), values)

    def elsewhere(self, process: str) -> dict[str, frozenset[str]]:
        """Return the seats that are connected to other processes, by table."""
        row, found = presence.c, dict[str, frozenset[str]]()
        others = select(row.seats).where(row.process != process, row.until > time.time())
        with self._reading() as connection:
            for tables in connection.scalars(others):
                for table_id, seats in tables.items():
                    found[table_id] = found.get(table_id, frozenset()).union(seats)
        return found
