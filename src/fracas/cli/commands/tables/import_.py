"""`fracas import`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.addresses import USUAL_ADDRESS, Address
from fracas.cli.console import out, plain, print_warnings, reporting_errors_in
from fracas.cli.database import Database, open_host
from fracas.cli.game_option import Games, load_games


async def import_(
    file: Annotated[
        Path,
        typer.Argument(help="An export, an adventure, a scenario, or a spreadsheet of a cast."),
    ],
    game: Games = None,
    db: Database = None,
    address: Address = USUAL_ADDRESS,
) -> None:
    """Make a new table from a file, and print its GM's link."""
    from fracas.hosting.new_table import create_table
    from fracas.table.export.as_scenario import load_source
    from fracas.table.seating import links
    from fracas.table.seats import TERMINAL
    from fracas.table.view import View

    played = load_games(game)
    with reporting_errors_in(file):
        source = load_source(file, played)
        if not isinstance(source, bytes):
            print_warnings(file, source)
        async with open_host(db) as host:
            founded = await create_table(host, source, game=played)
    table, whose = founded.table, "player" if founded.table.guide else "GM"
    out.print(plain(f"Imported {table.title} as table {table.id}."))
    link = f"{address}/t/{table.id}#{founded.own_token}"
    out.print(plain(f"The {whose}'s link, to keep private: {link}"))
    if isinstance(source, bytes) and not table.guide:
        invitation = links(View(table, TERMINAL), founded.own_token)["guest"]
        out.print("An export holds no seats, so each player takes their character again.")
        out.print(plain(f"The invitation, to send them: {address}/t/{table.id}#{invitation}"))
