"""`fracas check`."""

import shlex
from typing import Annotated

import typer

from fracas.cli.console import REFUSED, out, plain
from fracas.cli.games import load_game
from fracas.engine.text import counted
from fracas.plugins import games


def check(
    game: Annotated[str, typer.Argument(help=" or ".join([*games(), "a .py file"]))],
    seed: Annotated[int | None, typer.Option(help="Play only the game with this seed.")] = None,
) -> None:
    """Play a game at random, and check what every game must do."""
    from fracas.lab.random_play import MOVES, SEEDS, CheckFailed, play_at_random

    found = load_game(game)
    seeds = range(SEEDS) if seed is None else [seed]
    for each in seeds:
        try:
            play_at_random(found, each)
        except CheckFailed as failure:
            for line in failure.report():
                out.print(plain(line))
            out.print(plain(f"To play it again: fracas check {shlex.quote(game)} --seed {each}"))
            raise typer.Exit(REFUSED) from None
    played = counted(len(seeds), "game", "games")
    out.print(plain(f"{found.title} passed every check, in {played} of {MOVES} random moves."))
