"""Reaching the store from a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.console import fail
from fracas.engine.refusal import Refusal
from fracas.store.rows import StoreError

if TYPE_CHECKING:
    from fracas.table.host import Host

Database = Annotated[
    str | None,
    typer.Option(
        metavar="PATH_OR_URL",
        envvar="FRACAS_DB",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]


@asynccontextmanager
async def hosting(db: str | None) -> AsyncIterator["Host"]:
    from fracas.store.opening import open_store
    from fracas.table.host import Host

    try:
        async with Host(open_store(db)).running() as host:
            yield host
    except (StoreError, Refusal) as fault:
        fail(fault)
