"""Bringing a database up to this version's schema, or refusing it untouched."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from fracas.store.rows import StoreError
from fracas.store.schema import REVISION, metadata

MIGRATIONS = Path(__file__).parent / "migrations"
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def is_current(connection: Connection, name: str) -> bool:
    """Whether no migration is due. Raises if the database is not ours to migrate."""
    present = inspect(connection).get_table_names()
    if not present:
        return False
    ours = {"alembic_version", "entries"} <= set(present)
    found = str(connection.scalar(select(_VERSION))) if ours else ""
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
    if not inspect(connection).get_table_names():
        metadata.create_all(connection)
        _VERSION.create(connection)
        connection.execute(_VERSION.insert().values(version_num=REVISION))
        return
    # Alembic is large and slow to load, and only an older database needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
