"""`--db`: opening the database from a command, and finding a table in it."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from fracas.cli.console import fail
from fracas.cli.game_option import load_games
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.names import matches
from fracas.engine.text import quoted
from fracas.store.rows import StoreError, TableRow

if TYPE_CHECKING:
    from fracas.table.host import Host
    from fracas.table.view import View

Database = Annotated[
    str | None,
    typer.Option(
        metavar="PATH_OR_URL",
        envvar="FRACAS_DB",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]

TableName = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id, or its title.")]


@asynccontextmanager
async def open_host(db: str | None, create: bool = True) -> AsyncIterator["Host"]:
    from fracas.scenario.solo.starting import guide_of
    from fracas.store.opening import open_store
    from fracas.table.host import Host

    try:
        async with Host(open_store(db, create), guide_of).running() as host:
            yield host
    except (StoreError, Refusal) as fault:
        fail(fault)


@asynccontextmanager
async def open_table(
    db: str | None, typed: str, games: Sequence[str] | None
) -> AsyncIterator[tuple["Host", "View"]]:
    """Load any files of games, and open a saved table by its id or title, as its GM."""
    from fracas.table.seats import TERMINAL
    from fracas.table.view import View

    load_games(games)
    async with open_host(db, create=False) as host:
        yield host, View(await host.table(find_table(host, typed)), TERMINAL)


def find_table(host: "Host", typed: str) -> str:
    """Find a table by its id or by any unique part of its title, and return its id."""
    headings = host.store.headings()
    if any(each.id == typed for each in headings):
        return typed
    titles = matches(typed, {each.title for each in headings})
    found = [each for each in headings if each.title in titles]
    if len(found) == 1:
        return found[0].id
    if found:
        heads = host.store.heads([each.id for each in found])
        listing = "\n".join(f"{described(each)}, at entry {heads[each.id]}" for each in found)
        fail(f"{quoted(typed)} could be:\n{listing}\nGive its id in place of the title.")
    fail(f"There is no table {quoted(typed)} in {host.store.name}. `fracas tables` lists them.")


def described(heading: TableRow) -> str:
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(heading.created))
    return f"{heading.id}  {made}  {heading.title} ({heading.game})"
