"""`fracas new`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import Force, fail, out, plain, write_file
from fracas.cli.game_option import load_game
from fracas.plugins import file_of, games, is_game_file
from fracas.scenario.writing import write_starter

_FILE = "NAME.py for a variant, or NAME.yaml for a scenario. With none, a scenario is printed."


def new(
    game: Annotated[str, typer.Argument(help=" or ".join([*games(), "a .py file"]))],
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=_FILE)] = None,
    force: Force = False,
) -> None:
    """Write a scenario or a variant to start from, with comments that explain it."""
    found = load_game(game)
    if not (file and is_game_file(str(file))):
        write_file(file, write_starter(found).encode(), force)
        return
    from fracas.cli.commands.new_variant import next_commands, write_variant

    if file_of(found):
        fail(f"A new variant starts from an installed game. To vary {game}, copy that file.")
    write_file(file, write_variant(found, file).encode(), force)
    commands = next_commands(found, file)
    width = max(len(command) for command, _ in commands)
    out.print("It runs as it is. Edit it, and then:")
    for command, why in commands:
        out.print(plain(f"  {command:{width}}"), plain(f" # {why}", "dim"))
