"""Bringing a database up to this version's schema, or refusing it untouched."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from fracas.store.rows import StoreError
from fracas.store.schema import REVISION

MIGRATIONS = Path(__file__).parent / "migrations"


def is_current(connection: Connection, name: str) -> bool:
    """Whether no migration is due. Raises if the database is not ours to migrate."""
    present = inspect(connection).get_table_names()
    if not present:
        return False
    ours = {"alembic_version", "entries"} <= set(present)
    found = str(connection.scalar(text("SELECT version_num FROM alembic_version"))) if ours else ""
    if not ours:
        raise StoreError(name, "holds another program's data. Give Fracas a database of its own.")
    # Revisions are numbers of one width, so they sort as text.
    if found > REVISION or len(found) != len(REVISION):
        raise StoreError(
            name,
            f"was written by a newer Fracas (schema {found}; this one knows {REVISION}). "
            "Upgrade Fracas. The database is untouched.",
        )
    return found == REVISION


def migrate(connection: Connection) -> None:
    # Alembic is slow to load, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
