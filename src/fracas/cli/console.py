"""Writing to a terminal. People's words are shown as text, never as markup or escape codes."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.text import Text

from fracas import plugins
from fracas.engine.log.entry import Entry
from fracas.engine.model.dice import Faces
from fracas.engine.right_to_left import isolated
from fracas.engine.text import printable, quoted
from fracas.scenario.bundled import bundled, is_bundled
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario, load_scenario

REFUSED, UNUSABLE = 1, 2  # exit statuses

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="Where to write; else standard output.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there.")]

out = Console(highlight=False, soft_wrap=True)
err = Console(highlight=False, soft_wrap=True, stderr=True)


def plain(text: object, style: str = "") -> Text:
    return Text(isolated(printable(str(text))), style=style)


def warn_of_broken_games() -> None:
    for why in plugins.broken().values():
        err.print(plain(why, "yellow"))


def fail(message: object, status: int = UNUSABLE) -> NoReturn:
    said = str(message)
    for name, why in plugins.broken().items():  # every command has begun with these
        said = said.replace(why, f"The game {quoted(name)} must be mended first.")
    err.print(plain(said, "red"))
    raise typer.Exit(status)


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, indent=2) + "\n")


def dice(faces: Faces) -> Text:
    if not out.is_terminal:
        return Text(" ".join(f"[{face}]" for face in faces))
    return Text(" ").join(Text(f" {face} ", style="bold black on bright_yellow") for face in faces)


def print_entry(entry: Entry) -> None:
    """Tell one entry of the log, under its number."""
    if entry.is_line_edit:  # it shows in the entry that it mends
        return
    lines = [
        Text.assemble(plain(beat.text), " ", dice(beat.dice)) if beat.dice else plain(beat.text)
        for beat in entry.story
    ]
    if entry.narration:
        said = plain(f"{entry.speaker}: “{entry.narration}”".replace("\n", "\n      "), "italic")
        lines.insert(entry.lead + 1, said)
    for index, line in enumerate(lines or [plain(entry.line)]):
        out.print(Text.assemble((f"{'' if index else entry.seq:>4}  ", "dim"), line))


@contextmanager
def reporting_errors_in(file: Path, as_json: bool = False) -> Iterator[None]:
    """Turn a fault in `file` into a message that says where, and exit."""
    try:
        yield
    except ScenarioError as fault:
        if as_json:
            error = {"line": fault.line, "code": "unusable-scenario", "message": fault.message}
            print_json({"error": error})
        fail(f"{_place(file, fault.line)}: {fault.message}")


def open_scenario(
    file: Path, game: str = "", load: Callable[[Path, str], Scenario] = load_scenario
) -> Scenario:
    """Load a file or a bundled scenario, as `game` if given. Call it in `reporting_errors_in`."""
    scenario = bundled()[str(file)].read_as(game) if is_bundled(file) else load(file, game)
    print_warnings(file, scenario)
    return scenario


def print_warnings(file: Path, scenario: Scenario) -> None:
    for message, line in scenario.warnings:
        err.print(plain(f"{_place(file, line)}: warning: {message}", "yellow"))


def _place(file: Path, line: int | None) -> str:
    return f"{file}, line {line}" if line else str(file)


def write_file(file: Path | None, content: bytes, force: bool = False) -> None:
    """Write to a new file, or with no file to standard output."""
    if file is None or str(file) == "-":
        sys.stdout.buffer.write(content)
        return
    if os.path.isfile(file) and not force:
        fail(f"{file} already exists. Choose another name, or add --force.")
    # Beside it first, so that a full disk does not cost the file that was there.
    part = (
        file
        if os.path.exists(file) and not os.path.isfile(file)
        else file.with_name(file.name + ".part")
    )
    try:
        part.write_bytes(content)
        if part != file:
            part.replace(file)
    except OSError as fault:
        if part != file:
            with suppress(OSError):
                part.unlink()
        fail(f"{file} cannot be written: {fault.strerror}.")
    err.print(plain(f"Wrote {file}."))
