"""The rows that say which seat a browser holds at each table."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, insert, select

from fracas.engine import limits
from fracas.store.outbox import Transaction
from fracas.store.rows import BrowserSeat
from fracas.store.schema import browser_seats

_ROW = browser_seats.c


class Browsers:
    def __init__(self, reading: Transaction, writing: Transaction) -> None:
        self._reading, self._writing = reading, writing

    def seats(self, browsers: Collection[str] | None, table_id: str = "") -> list[BrowserSeat]:
        """Return the seats of these browsers (or all) at this table (or any), oldest first."""
        found = select(browser_seats).order_by(_ROW.taken)
        if browsers is not None:
            found = found.where(_ROW.browser.in_(list(browsers)))
        if table_id:
            found = found.where(_ROW.table_id == table_id)
        with self._reading() as connection:
            return [BrowserSeat(*row) for row in connection.execute(found)]

    def add(self, seats: Iterable[BrowserSeat]) -> None:
        """Replace each browser's seat at its table. Raises `WriteConflict` if that is gone."""
        with self._writing() as connection:
            for seat in seats:
                here = _ROW.table_id == seat.table_id
                # Or anyone with a link could fill the disk, by opening it again and again.
                surplus = (
                    select(_ROW.browser)
                    .where(here, _ROW.token_hash == seat.token_hash)
                    .order_by(_ROW.taken.desc())
                    .offset(limits.BROWSERS_A_SEAT - 1)
                )
                replaced = (_ROW.browser == seat.browser) | _ROW.browser.in_(surplus)
                connection.execute(delete(browser_seats).where(here, replaced))
                connection.execute(insert(browser_seats), seat._asdict())
