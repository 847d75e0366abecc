"""`fracas backup`."""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import REFUSED, fail, out, plain
from fracas.cli.database import Database
from fracas.engine.text import counted
from fracas.store.rows import StoreError


def backup(
    to: Annotated[str, typer.Argument(help="A new SQLite file, or an empty PostgreSQL database.")],
    db: Database = None,
) -> None:
    """Copy every table, with its seats, while the server runs. `--db` can serve the copy."""
    from fracas.store.copying import copy_tables
    from fracas.store.opening import open_store

    file = None if "://" in to else Path(os.path.expanduser(to))
    if file and os.path.exists(file):
        fail(f"{to} already exists. A backup needs a new file.")
    # A file takes its name only once it is whole, so that half a backup is never trusted.
    part = file and file.with_name(f"{file.name}.{os.getpid()}.part")
    try:
        with closing(open_store(db, create=False)) as source:
            if not source.headings():
                fail(f"{source.name} holds no tables, so there is nothing to copy.")
            with closing(open_store(str(part or to))) as target:
                copied, unreadable = copy_tables(source, target)
        if file and part:
            part.replace(file)
    except (StoreError, OSError) as fault:
        fail(fault)
    finally:
        if part:
            with suppress(OSError):
                part.unlink()
    out.print(plain(f"Copied {counted(copied, 'table')} to {file or target.name}."))
    if unreadable:
        fail("These could not be read:\n  " + "\n  ".join(unreadable), REFUSED)
