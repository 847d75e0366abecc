"""`fracas play`."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import fail
from fracas.cli.database import Database
from fracas.cli.game_option import Games, load_games


def play(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A scenario to start. With none, choose from a list."
        ),
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="TABLE", help="Go on with a saved table, by id or title.")
    ] = None,
    game: Games = None,
    db: Database = None,
) -> None:
    """Run a table for people at one keyboard. Every move is saved."""
    from fracas.cli.terminal.session import play_in_terminal

    if file and resume:
        fail("Give a file to start a table or --resume to go on with one, but not both.")
    with suppress(KeyboardInterrupt):
        asyncio.run(play_in_terminal(db, file, resume, load_games(game)))
