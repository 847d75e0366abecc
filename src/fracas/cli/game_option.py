"""`--game`: loading a designer's file, and playing a scenario as its variant."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from fracas.cli.console import err, fail, plain
from fracas.engine.model.game import Game
from fracas.engine.model.moments import Hook
from fracas.engine.model.verbs import Verb
from fracas.engine.sheets.kinds import Invalid
from fracas.game_faults import GameFault
from fracas.plugins import choose_game, is_game_file, package_of

_PLAYED = "Play it as this game or variant: a .py file, or a name. Of several, the last is played."
_LOADED = "The .py file of the table's game, if that is not installed."

Games = Annotated[list[str] | None, typer.Option("--game", metavar="GAME", help=_PLAYED)]
GameFiles = Annotated[list[str] | None, typer.Option("--game", metavar="FILE.py", help=_LOADED)]


def load_game(typed: str) -> Game[Any]:
    try:
        game = choose_game(typed)
    except (GameFault, Invalid) as fault:
        fail(fault)
    for name, argument in _unlisted(game) if is_game_file(typed) else ():
        err.print(plain(f"{typed}: “{name}” does nothing, since it is not in `{argument}`."))
    return game


def _unlisted(game: Game[Any]) -> Iterator[tuple[str, str]]:
    """Yield the hooks and verbs that a game's file declares but does not list in the game."""
    acts = {hook.act for some in game.hooks.values() for hook in some}
    for name, each in vars(import_module(package_of(game))).items():
        if isinstance(each, Hook) and each.act not in acts:
            yield name, "hooks"
        elif isinstance(each, Verb) and each not in game.verbs:
            yield name, "verbs"


def load_games(typed: Sequence[str] | None) -> str:
    """Load each game, and return the last one's name, or an empty string if there are none."""
    names = [load_game(each).name for each in typed or ()]
    return names[-1] if names else ""
