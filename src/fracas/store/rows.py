"""What goes into a store and comes out of it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

# A `guest` holds the invitation: they may watch, and take a character.
Role = Literal["gm", "player", "guest", "spectator", "bot"]
Reason = Literal["turn", "reminder", "nudge", "story"]


class Receiver(NamedTuple):
    """Where a seat's alerts go. Its address is a secret, and is erased with the seat."""

    id: str
    kind: Literal["webhook", "push", "story"]  # a `story` is a webhook for all that is public
    address: str
    origin: str  # of this server, as the seat knew it
    keys: tuple[str, ...] = ()  # a phone's, which a push is encrypted to
    fault: str = ""  # why its last post did not arrive, and what to do

    def stopped(self, why: str) -> "Receiver":
        """Return this receiver with its address erased. It is kept only to say why."""
        return self._replace(address="", keys=(), fault=why)


class Alert(NamedTuple):
    """A row of the outbox. Those with one receiver and reason are sent in the order of `seq`."""

    receiver: str
    reason: Reason
    seq: int  # the entry that caused it
    due: float  # Unix time; a turn's first try waits longer, as the server is told to
    tries: int = 0
    piece: int = 0  # how many pieces of a long post have been sent


class Seat(NamedTuple):
    id: str
    role: Role
    characters: tuple[int, ...]
    token_hash: str
    receivers: tuple[Receiver, ...] = ()
    account: str = ""  # the id of the Discord user who sits here
    name: str = ""  # the person's own, if they have given one
    spare_hash: str = ""  # of a second token, which the GM can be shown and send again

    @property
    def active_receivers(self) -> list[Receiver]:
        return [each for each in self.receivers if each.address]


class BrowserSeat(NamedTuple):
    """The seat that a browser holds at a table."""

    table_id: str
    browser: str  # the hash of its cookie's secret
    token_hash: str
    sealed: bytes  # the token, which only that secret can read
    taken: float  # Unix time


class Binding(NamedTuple):
    """A table's Discord channel, and how far that has been brought up to date."""

    table_id: str
    channel: str
    told: int  # the last entry that has been posted
    call: str = ""  # the id of the message that says whose move it is
    seal: str = ""  # a hash of that message
    asked: tuple[str, ...] = ()  # hashes of the choices that people have been mentioned for
    fault: str = ""  # why the bot cannot post there, and what to do


class TableRow(NamedTuple):
    id: str
    game: str
    title: str
    created: int  # Unix time


class Write(NamedTuple):
    """Records to add to one table's log, and whatever changes with them."""

    table_id: str
    first_seq: int
    records: Sequence[str]
    seats: Sequence[Seat] | None = None  # all of them, if any changed
    secrets: Mapping[int, str] | None = None  # likewise
    heading: TableRow | None = None  # for a new table
    follows: str | None = None  # the record that the writer takes to be the log's last
    title: str = ""  # if the table is renamed
    pictures: Mapping[str, bytes] = {}  # to add, by id
    erased: Sequence[str] = ()  # pictures to take out
    withdrawn: Sequence[tuple[str, str]] = ()  # alerts to take out, by receiver and reason
    alerts: Sequence[Alert] = ()  # and then to put in


class StoredTable(NamedTuple):
    heading: TableRow
    records: list[str]
    seats: list[Seat]
    secrets: dict[int, str]


class StoreError(Exception):
    """The database cannot be used. `cause` finishes a sentence that starts with `subject`."""

    def __init__(self, subject: str, cause: str) -> None:
        super().__init__(f"{subject} {cause}")
        self.public = f"The host’s database {cause}"  # players need not learn where it is


class Locked(StoreError):
    """The wait for the database ran out. A later try may succeed."""


class WriteConflict(Exception):
    """The log does not end where the write begins: it was added to, deleted or restored."""
