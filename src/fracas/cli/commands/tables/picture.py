"""`fracas picture`."""

from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import err, out, plain
from fracas.cli.database import Database, TableName, open_table
from fracas.cli.game_option import GameFiles
from fracas.engine import limits


async def picture(
    table: TableName,
    subject: Annotated[
        str, typer.Argument(help="A character, “page TITLE”, “scene TITLE” or “the table”.")
    ],
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The picture.")],
    db: Database = None,
    game: GameFiles = None,
) -> None:
    """Give a character, a page, a scene or the table a picture."""
    from fracas.table.pictures.album import add_picture

    with file.open("rb") as opened:
        sent = BytesIO(opened.read(limits.PICTURE_BYTES + 1))
    async with open_table(db, table, game) as (host, gm):
        (view, seq), warnings = await add_picture(host, gm, subject, sent)
        out.print(plain(view.log[seq].summary))
    for warning in warnings:
        err.print(plain(f"{file}: warning: {warning}", "yellow"))
