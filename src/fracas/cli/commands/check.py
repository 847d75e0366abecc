"""`fracas check`."""

from typing import Annotated

import typer

from fracas.cli.console import REFUSED, fail, out, plain
from fracas.engine.sheets.kinds import Invalid
from fracas.engine.text import counted
from fracas.plugins import find_game, games


def check(
    game: Annotated[str, typer.Argument(help=" or ".join(games()))],
    seed: Annotated[int | None, typer.Option(help="Play only the game with this seed.")] = None,
) -> None:
    """Play a game at random, and check what every game must do."""
    from fracas.lab.random_play import MOVES, SEEDS, CheckFailed, play_at_random

    try:
        found = find_game(game)
    except Invalid as fault:
        fail(fault)
    seeds = range(SEEDS) if seed is None else [seed]
    for each in seeds:
        try:
            play_at_random(found, each)
        except CheckFailed as failure:
            for line in failure.report():
                out.print(plain(line))
            out.print(plain(f"To play it again: fracas check {found.name} --seed {each}"))
            raise typer.Exit(REFUSED) from None
    played = counted(len(seeds), "game", "games")
    out.print(plain(f"{found.title} passed every check, in {played} of {MOVES} random moves."))
