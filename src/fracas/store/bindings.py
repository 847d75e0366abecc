"""Which Discord channel each table is played in. A channel has at most one table."""

from sqlalchemy import delete, insert, select, update

from fracas.store.outbox import Transaction
from fracas.store.rows import Binding
from fracas.store.schema import bindings

_ROW = bindings.c


class Bindings:
    def __init__(self, reading: Transaction, writing: Transaction) -> None:
        self._reading, self._writing = reading, writing

    def all(self, table_id: str = "") -> list[Binding]:
        """Return every table's binding, or only that of the table that is named."""
        found = select(bindings).where(_ROW.table_id == table_id) if table_id else select(bindings)
        with self._reading() as connection:
            rows = connection.execute(found)
            return [Binding(*row)._replace(asked=tuple(row.asked)) for row in rows]

    def add(self, binding: Binding) -> None:
        """Replace the table's old binding. Raises `Overtaken` if the channel has another table."""
        with self._writing() as connection:
            connection.execute(delete(bindings).where(_ROW.table_id == binding.table_id))
            connection.execute(insert(bindings), binding._asdict())

    def advance(self, binding: Binding) -> None:
        """Record what has been posted, unless the table has left that channel meanwhile."""
        same = (_ROW.table_id == binding.table_id, _ROW.channel == binding.channel)
        with self._writing() as connection:
            connection.execute(update(bindings).where(*same).values(binding._asdict()))

    def remove(self, table_id: str) -> None:
        with self._writing() as connection:
            connection.execute(delete(bindings).where(_ROW.table_id == table_id))
