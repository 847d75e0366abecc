"""`fracas save` and `fracas add`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import Force, OutFile, err, out, plain, reporting_errors_in, write_file
from fracas.cli.database import Database, TableName, open_table
from fracas.cli.game_option import GameFiles
from fracas.scenario.bundled import bundled, is_bundled
from fracas.scenario.reading import Scenario, load_scenario


async def save(
    table: TableName,
    file: OutFile = None,
    db: Database = None,
    game: GameFiles = None,
    force: Force = False,
) -> None:
    """Write a table's adventure as a zip: the GM's characters, pages, scenes and pictures."""
    from fracas.hosting.adventures import adventure_of, as_zip

    async with open_table(db, table, game) as (host, gm):
        content = await as_zip(host, gm, saved := await adventure_of(gm))
    for remark in saved.remarks:
        err.print(plain(remark, "yellow"))
    write_file(file, content, force)


async def add(
    table: TableName,
    file: Annotated[
        Path, typer.Argument(help="An adventure, a scenario, or a folder of Markdown pages.")
    ],
    db: Database = None,
    game: GameFiles = None,
) -> None:
    """Add an adventure's characters, pages and scenes to a table. Nothing is replaced."""
    from fracas.hosting.adventures import add_adventure

    def read(played: str) -> Scenario:
        return (
            bundled()[str(file)].read_as(played)
            if is_bundled(file)
            else load_scenario(file, played)
        )

    async with open_table(db, table, game) as (host, gm):
        with reporting_errors_in(file):
            _, summary, remarks = await add_adventure(host, gm, read)
    for line in (f"Added {summary} to {gm.title}.", *remarks):
        out.print(plain(line))
