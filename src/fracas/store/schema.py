"""The database's tables. A change here needs a migration, and a new `REVISION`."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0009"

metadata = MetaData()


def _owner() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
)

# The key is what keeps two processes from both writing entry N.
entries = Table(
    "entries",
    metadata,
    _owner(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("record", Text, nullable=False),
)

# Seats and secrets can be erased, so they are kept out of the log.
seats = Table(
    "seats",
    metadata,
    _owner(),
    Column("id", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("characters", JSON, nullable=False),
    Column("token_hash", Text, nullable=False),
    Column("receivers", JSON),
    Column("account", Text),
    Column("name", Text),
    Column("spare_hash", Text),
)

browser_seats = Table(
    "browser_seats",
    metadata,
    _owner(),
    Column("browser", Text, primary_key=True, index=True),
    Column("token_hash", Text, nullable=False),
    Column("sealed", LargeBinary, nullable=False),
    Column("taken", Double, nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    _owner(),
    Column("character", Integer, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
)

# A picture's id is a hash of its data. One that is replaced is kept, for an undo.
pictures = Table(
    "pictures",
    metadata,
    _owner(),
    Column("id", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    _owner(),
    Column("receiver", Text, primary_key=True),
    Column("reason", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("due", Double, nullable=False, index=True),
    Column("tries", Integer, nullable=False),
    Column("piece", Integer, nullable=False, server_default="0"),
)

# Discord's ids are text here, since they are unsigned and 64 bits long.
bindings = Table(
    "ties",
    metadata,
    _owner(),
    Column("channel", Text, nullable=False, unique=True),
    Column("told", Integer, nullable=False),
    Column("call", Text, nullable=False),
    Column("seal", Text, nullable=False),
    Column("asked", JSON, nullable=False),
    Column("fault", Text, nullable=False, server_default=""),
)

# Written only where several processes serve one database. A backup leaves it out.
presence = Table(
    "presence",
    metadata,
    Column("process", Text, primary_key=True),
    Column("seats", JSON, nullable=False),
    Column("until", Double, nullable=False),
)

# The server's own, which must outlive a restart.
keys = Table(
    "keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
