"""The rows that tie tables to Discord channels: one channel for a table, and one table for it."""

from sqlalchemy import delete, insert, select, update

from fracas.store.outbox import Transaction
from fracas.store.rows import Tie
from fracas.store.schema import ties


class Ties:
    def __init__(self, reading: Transaction, writing: Transaction) -> None:
        self._reading, self._writing = reading, writing

    def all(self) -> list[Tie]:
        with self._reading() as connection:
            rows = connection.execute(select(ties))
            return [Tie(*row)._replace(asked=tuple(row.asked)) for row in rows]

    def add(self, tie: Tie) -> None:
        """It replaces the table's old one. `Overtaken` if the channel has another table."""
        with self._writing() as connection:
            connection.execute(delete(ties).where(ties.c.table_id == tie.table_id))
            connection.execute(insert(ties), tie._asdict())

    def advance(self, tie: Tie) -> None:
        """Record what has been posted, unless the tie has been undone meanwhile."""
        same = (ties.c.table_id == tie.table_id, ties.c.channel == tie.channel)
        with self._writing() as connection:
            connection.execute(update(ties).where(*same).values(tie._asdict()))

    def remove(self, table_id: str) -> None:
        with self._writing() as connection:
            connection.execute(delete(ties).where(ties.c.table_id == table_id))
