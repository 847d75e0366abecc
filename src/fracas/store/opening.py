"""Opening the store that a path or a URL names."""

import os
from pathlib import Path

import platformdirs
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from fracas.store.base import Store
from fracas.store.rows import StoreError
from fracas.store.sqlite import SqliteStore


def open_store(where: str | None = None, create: bool = True) -> Store:
    """Open a store, ready for use. By default it is in the user's data folder."""
    store = store_at(where)
    if not create and isinstance(store, SqliteStore) and not os.path.exists(store.path):
        raise StoreError(store.name, "does not exist, so it holds no tables.")
    try:
        store.prepare()
    except StoreError:
        store.close()
        raise
    return store


def store_at(where: str | None) -> Store:
    """Return a store that connects on first use, so that its database may be down for now."""
    where = where or str(platformdirs.user_data_path("fracas", False) / "fracas.db")
    where = where.removeprefix("sqlite:///")
    if where.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        return _postgres(where)
    if "://" in where or where == ":memory:":
        raise StoreError("The database", "must be a file's path or a postgresql:// URL.")
    return SqliteStore(Path(os.path.expanduser(where)))


def _postgres(where: str) -> Store:
    try:
        from fracas.store.postgres import PostgresStore
    except ImportError:
        raise StoreError("PostgreSQL", 'needs its extra: pip install ".[postgresql]"') from None
    try:
        return PostgresStore(make_url(where))
    except (ArgumentError, ValueError):
        raise StoreError("The database's URL", "cannot be read.") from None
