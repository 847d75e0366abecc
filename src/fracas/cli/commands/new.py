"""`fracas new`."""

from typing import Annotated

import typer

from fracas.cli.console import Force, OutFile, fail, write_file
from fracas.engine.sheets.kinds import Invalid
from fracas.plugins import find_game, games
from fracas.scenario.writing import write_starter


def new(
    game: Annotated[str, typer.Argument(help=" or ".join(games()))],
    file: OutFile = None,
    force: Force = False,
) -> None:
    """Write a scenario to start from, with every option, sheet key and move explained."""
    try:
        write_file(file, write_starter(find_game(game)).encode(), force)
    except Invalid as fault:
        fail(fault)
