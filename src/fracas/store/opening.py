"""Opening the store that a path or a URL names."""

from pathlib import Path

import platformdirs

from fracas.store.base import Store
from fracas.store.rows import StoreError
from fracas.store.sqlite import SqliteStore


def open_store(where: str | None = None) -> Store:
    """Open a store, ready for use. By default it is in the user's data folder."""
    store = _store(where or str(platformdirs.user_data_path("fracas", False) / "fracas.db"))
    try:
        store.prepare()
    except StoreError:
        store.close()
        raise
    return store


def _store(where: str) -> Store:
    where = where.removeprefix("sqlite:///")
    if "://" in where or where == ":memory:":
        raise StoreError("The database", "must be a file's path.")
    return SqliteStore(Path(where).expanduser())
