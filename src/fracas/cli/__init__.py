"""The `fracas` command. Each command's file imports what is heavy only when it runs."""

import asyncio
import io
import logging
import sys
from functools import wraps
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from fracas import game_faults, plugins
from fracas.cli.commands import check, new, play, run, serve
from fracas.cli.commands.lab import analyses, compare, flags, review, simulate, sweep
from fracas.cli.commands.tables import adventure, backup, export, import_, link, listing, picture
from fracas.cli.console import UNUSABLE, err, plain, warn_of_broken_games
from fracas.lab import menu


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """Remove the <bool> that Typer's help puts beside a flag, as if it took a value."""
    for each in parameters:
        if getattr(each, "is_flag", False):
            each.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


app = typer.Typer(
    cls=_Group,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)


def _add(command: flags.Command, panel: str | None = None, **more: Any) -> None:
    @wraps(command)
    def call(**given: Any) -> None:
        if asyncio.iscoroutine(work := command(**given)):  # Typer would not await it
            asyncio.run(work)

    app.command(cls=_Command, rich_help_panel=panel, **more)(call)


def _add_commands() -> None:
    command: flags.Command
    for command in (serve.serve, play.play, run.run, new.new, check.check):
        _add(command)
    for command in (listing.tables, link.link, picture.picture, export.export):
        _add(command, "Saved tables")
    _add(import_.import_, "Saved tables", name="import")
    for command in (adventure.save, adventure.add, backup.backup):
        _add(command, "Saved tables")
    for command in (simulate.simulate, compare.compare, sweep.sweep):
        _add(flags.spread(command.__name__, command), "The lab")
    _add(review.review, "The lab")
    taken = {
        each.name or getattr(each.callback, "__name__", "") for each in app.registered_commands
    }
    for name, analysis in menu.analyses().items():
        if name not in taken:
            _add(analyses.command(name, analysis), "The lab", name=name, help=analysis.help)


_add_commands()


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"fracas {version('fracas')}")
        raise typer.Exit


@app.callback()
def _fracas(
    show_version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A referee and playtest lab for small story games."""
    warn_of_broken_games()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may hold any letter, whatever the locale says.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if logging.lastResort:
        logging.lastResort.addFilter(game_faults.without_traceback)
    try:
        app(prog_name="fracas")
    except Exception as fault:
        blamed = game_faults.blame(fault)
        if not blamed and (files := plugins.files()):
            blamed = game_faults.unexplained(fault, files[-1].path)
        if game_faults.wants_traceback() or not blamed:
            raise
        err.print(plain(blamed, "red"))
        sys.exit(UNUSABLE)
