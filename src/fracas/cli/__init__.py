"""The `fracas` command. Each command's file imports what is heavy only when it runs."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from fracas.cli import (
    audit,
    backup,
    export,
    import_,
    link,
    new,
    odds,
    play,
    run,
    serve,
    simulate,
    solve,
    sweep,
    tables,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(run.run)
app.command()(new.new)
app.command(rich_help_panel="Saved tables")(tables.tables)
app.command(rich_help_panel="Saved tables")(link.link)
app.command(rich_help_panel="Saved tables")(export.export)
app.command("import", rich_help_panel="Saved tables")(import_.import_)
app.command(rich_help_panel="Saved tables")(backup.backup)
for _command in (solve.solve, odds.odds, simulate.simulate, sweep.sweep, audit.audit):
    app.command(rich_help_panel="The lab")(_command)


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
    """A referee for Land of Ill Harvest and TurboPulp."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may hold any letter, whatever the locale says.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="fracas")
