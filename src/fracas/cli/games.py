"""`--game`: loading a designer's file, and playing a scenario as its variant."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from fracas.cli.console import fail
from fracas.engine.model.game import Game
from fracas.engine.sheets.kinds import Invalid
from fracas.plugins import GameFault, choose_game

_PLAYED = "Play it as this game or variant: a .py file, or a name. Of several, the last is played."
_LOADED = "The .py file of the table's game, if that is not installed."

Games = Annotated[list[str] | None, typer.Option("--game", metavar="GAME", help=_PLAYED)]
GameFiles = Annotated[list[str] | None, typer.Option("--game", metavar="FILE.py", help=_LOADED)]


def load_game(typed: str) -> Game[Any]:
    try:
        return choose_game(typed)
    except (GameFault, Invalid) as fault:
        fail(fault)


def load_games(typed: Sequence[str] | None) -> str:
    """Load each, and give the last one's name. It is empty if there are none."""
    names = [load_game(each).name for each in typed or ()]
    return names[-1] if names else ""
