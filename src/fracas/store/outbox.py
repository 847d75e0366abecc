"""The outbox's rows. Several processes may read one, and only one can claim it."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, or_, select, update

from fracas.store.rows import Alert, Write
from fracas.store.schema import outbox

Transaction = Callable[[], AbstractContextManager[Connection]]

_ROW, _OTHER = outbox.c, outbox.alias().c
_IS_FIRST = _ROW.seq == (
    select(func.min(_OTHER.seq))
    .where(*(_OTHER[name] == _ROW[name] for name in ("table_id", "receiver", "reason")))
    .scalar_subquery()
)
_AT_ONCE = 100


def post(connection: Connection, write: Write) -> None:
    """Add and withdraw a write's alerts, in the transaction of the move that causes them."""
    for receiver, reason in write.withdrawn:
        connection.execute(delete(outbox).where(_queue(write.table_id, receiver, reason)))
    if rows := [each._asdict() for each in write.alerts]:
        connection.execute(insert(outbox).values(table_id=write.table_id), rows)


class Outbox:
    def __init__(self, reading: Transaction, writing: Transaction) -> None:
        self._reading, self._writing = reading, writing

    def due(self, now: float, turns_wait: float) -> list[tuple[str, Alert]]:
        """Return the first alert of each queue that is due, with its table's id."""
        has_waited = or_(_ROW.reason != "turn", _ROW.tries > 0, _ROW.due <= now - turns_wait)
        found = select(outbox).where(_ROW.due <= now, has_waited, _IS_FIRST).order_by(_ROW.due)
        with self._reading() as connection:
            return [(row[0], Alert(*row[1:])) for row in connection.execute(found.limit(_AT_ONCE))]

    def queued(self, table_id: str, receivers: Collection[str], reason: str) -> list[Alert]:
        """Return these receivers' alerts for one reason, whether or not they are due."""
        wanted = (_ROW.table_id == table_id, _ROW.receiver.in_(receivers), _ROW.reason == reason)
        with self._reading() as connection:
            return [Alert(*row[1:]) for row in connection.execute(select(outbox).where(*wanted))]

    def change(self, table_id: str, was: Alert, now: Alert) -> bool:
        """Update an alert. Returns False if a move or another process changed it first."""
        same = (_ROW.seq == was.seq, _ROW.due == was.due, _ROW.tries == was.tries)
        changing = update(outbox).where(_queue(table_id, was.receiver, was.reason), *same)
        with self._writing() as connection:
            return bool(connection.execute(changing.values(now._asdict())).rowcount)

    def remove(self, table_id: str, alert: Alert, through: int) -> None:
        """Remove this alert, and those behind it in its queue up to the entry `through`."""
        queue = _queue(table_id, alert.receiver, alert.reason)
        with self._writing() as connection:
            connection.execute(delete(outbox).where(queue, _ROW.seq <= max(through, alert.seq)))


def _queue(table_id: str, receiver: str, reason: str) -> ColumnElement[bool]:
    return and_(_ROW.table_id == table_id, _ROW.receiver == receiver, _ROW.reason == reason)
