"""`fracas link`."""

from typing import Annotated

import typer

from fracas.cli.addresses import USUAL_ADDRESS, Address
from fracas.cli.console import err, fail, out, plain
from fracas.cli.database import Database, described, find_table, open_host
from fracas.cli.game_option import GameFiles, load_games


async def link(
    table: Annotated[
        str, typer.Argument(metavar="[TABLE]", help="A table's id or title, if there are several.")
    ] = "",
    db: Database = None,
    game: GameFiles = None,
    address: Address = USUAL_ADDRESS,
) -> None:
    """Give a table's GM a new link. The old one stops working."""
    from fracas.table.seating import replace_gm
    from fracas.table.seats import issue

    load_games(game)
    async with open_host(db, create=False) as host:
        if not table and len(saved := host.store.headings()) != 1:
            choices = "\n".join(map(described, saved))
            fail(f"Say which table:\n{choices}" if saved else "No tables yet.")
        table_id = find_table(host, table or saved[0].id)
        seat, token = issue("gm")
        await host.change(table_id, lambda it: replace_gm(it, seat, token))
    out.print(plain(f"{address}/t/{table_id}#{token}"))
    if err.is_terminal:
        err.print("Open it now, since the GM's old link has stopped working.")
        err.print("If your server printed another address, put that in front of /t/.")
