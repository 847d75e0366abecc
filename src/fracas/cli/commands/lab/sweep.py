"""`fracas sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson, err, write_file
from fracas.cli.game_option import Games
from fracas.cli.source_options import At, Rules, SourceFile, open_source

_VARY = (
    "An option, NAME.FIELD of a sheet (or players.FIELD), opposition, bot or npc-bot. "
    "Values may be a range, such as 2..8. Repeat the flag for a grid."
)
_TARGET = "Also name the cell that comes nearest to this, such as won=0.5."


def sweep(
    context: typer.Context,
    file: SourceFile,
    vary: Annotated[list[str], typer.Option(metavar="KEY=A,B,C", help=_VARY)],
    *,
    game: Games = None,
    rule: Rules = None,
    at: At = None,
    target: Annotated[str, typer.Option(metavar="FIGURE=N", help=_TARGET)] = "",
    bots: flags.Bots,
    own: flags.Own,
    csv: Annotated[Path | None, typer.Option(help="Also write every figure as CSV.")] = None,
    html: flags.Html = None,
    as_json: AsJson = False,
) -> None:
    """Compare options, sheets or amounts of opposition, with a simulation for each."""
    from fracas.lab.reports.files import as_csv
    from fracas.lab.simulation.sweep import read_grid, sweep

    scenario = open_source(file, as_json, at, rule, game)
    with output.explaining_faults(file, as_json):
        grid = read_grid(vary)
        with bots.playing(scenario.game, own, most=2_000, grid=grid) as (plan, n, workers):
            finding = sweep(scenario, plan, grid, n, workers, target)
    try:
        output.show(finding, context, scenario, n=n, bot=plan.bot)
    finally:  # what was played before a Ctrl-C is kept too
        if csv:
            write_file(csv, as_csv(finding), force=True)
    if not (csv or html or as_json):
        err.print("Add --csv FILE for every figure, or --html FILE for plots.", style="dim")
