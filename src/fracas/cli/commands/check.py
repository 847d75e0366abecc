"""`fracas check`."""

import math
import shlex
from time import monotonic
from typing import Annotated

import typer

from fracas.cli.commands.lab.output import progress
from fracas.cli.console import REFUSED, out, plain
from fracas.cli.game_option import load_game
from fracas.engine.text import counted
from fracas.plugins import file_of, games

# A designer checks after each edit, and a variant's games can be slow to check.
_SECONDS_FOR_A_FILE = 30
_SECONDS = f"Stop after this long. It is {_SECONDS_FOR_A_FILE} for a .py file."


def check(
    game: Annotated[str, typer.Argument(help=" or ".join([*games(), "a .py file"]))],
    seed: Annotated[int | None, typer.Option(help="Play only the game with this seed.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0, help=_SECONDS)] = None,
) -> None:
    """Play a game at random, and check what every game must do."""
    from fracas.lab.random_play import MOVES, SEEDS, CheckFailed, play_at_random

    found = load_game(game)
    seeds = range(SEEDS) if seed is None else [seed]
    if seconds is None:
        seconds = _SECONDS_FOR_A_FILE if file_of(found) else math.inf
    deadline, done, moves = monotonic() + seconds, 0, 0
    try:
        with progress(len(seeds), rehearses=False) as advance:
            for each in seeds:
                moves += play_at_random(found, each, deadline=deadline)
                advance(1)
                done += 1
                if monotonic() >= deadline:
                    break
    except CheckFailed as failure:
        for line in failure.report():
            out.print(plain(line))
        out.print(plain(f"To play it again: fracas check {shlex.quote(game)} --seed {each}"))
        raise typer.Exit(REFUSED) from None
    played = f"{counted(done, 'game', 'games')} of {MOVES} random moves"
    if moves < done * MOVES:
        played = f"{counted(moves, 'random move')} over {counted(done, 'game')}"
    out.print(plain(f"{found.title} passed every check, in {played}."))
    if monotonic() >= deadline:
        out.print(f"Time ran out. Give more --seconds to play all {len(seeds)} games to the end.")
