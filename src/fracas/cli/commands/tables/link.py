"""`fracas link`."""

import asyncio
from typing import Annotated

import typer

from fracas.cli.addresses import USUAL_ADDRESS, Address
from fracas.cli.console import fail, out, plain
from fracas.cli.stores import Database, described, find_table, hosting


def link(
    table: Annotated[
        str, typer.Argument(metavar="[TABLE]", help="A table's id or title, if there are several.")
    ] = "",
    db: Database = None,
    address: Address = USUAL_ADDRESS,
) -> None:
    """Give a table's GM a new link. The old one stops working."""
    out.print(plain(address + asyncio.run(_replace(db, table))))


async def _replace(db: str | None, typed: str) -> str:
    from fracas.table.seating import replace_gm
    from fracas.table.seats import issue

    async with hosting(db, create=False) as host:
        if not typed and len(saved := host.store.headings()) != 1:
            fail(
                "\n".join(["Say which table:", *map(described, saved)])
                if saved
                else "No tables yet."
            )
        table_id = find_table(host, typed or saved[0].id)
        seat, token = issue("gm")
        await host.change(table_id, lambda table: replace_gm(table, seat, token))
        return f"/t/{table_id}#{token}"
