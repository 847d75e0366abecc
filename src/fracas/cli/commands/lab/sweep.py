"""`fracas sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson, err, write_file
from fracas.cli.game_option import Games
from fracas.cli.source_options import At, Rules, SourceFile, open_source
from fracas.lab.settings import LabSettings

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
    n: flags.Fights = None,
    seed: flags.Seed = 0,
    bot: flags.PlayersBot = None,
    npc_bot: flags.NpcBot = None,
    eager: flags.Eager = False,
    campaign: flags.Campaign = 0,
    chapter: flags.Chapter = 3,
    own: dict[str, Any],
    workers: flags.WorkerCount = None,
    scheduler: flags.Scheduler = None,
    csv: Annotated[Path | None, typer.Option(help="Also write every figure as CSV.")] = None,
    html: flags.Html = None,
    as_json: AsJson = False,
) -> None:
    """Compare options, sheets or amounts of opposition, with a simulation for each."""
    from fracas.lab.kits import kit_of
    from fracas.lab.reports.files import as_csv
    from fracas.lab.simulation.sweep import read_grid, sweep
    from fracas.lab.simulation.trials import Plan
    from fracas.lab.simulation.workers import Workers

    scenario = open_source(file, as_json, at, rule, game)
    kit, settings = kit_of(scenario.game.name), LabSettings(seed=seed, **own)
    plan = Plan(bot or kit.usual_bot, npc_bot, None, campaign, chapter, settings, eager=eager)
    with output.explaining_faults(file, as_json):
        grid = read_grid(vary)
        varied = (cell.get(key) for cell in grid for key in ("bot", "npc-bot"))
        n = n or kit.usual_fights([plan.bot, npc_bot, *varied], most=2_000)
        with output.progress(n * len(grid), kit.has_new_moves and not eager) as advance:
            finding = sweep(scenario, plan, grid, n, Workers(workers, scheduler, advance), target)
    try:
        output.show(
            output.with_source(finding, context, scenario, n=n, bot=plan.bot), as_json, html
        )
    finally:  # what was played before a Ctrl-C is kept too
        if csv:
            write_file(csv, as_csv(finding), force=True)
    if not (csv or html or as_json):
        err.print("Add --csv FILE for every figure, or --html FILE for plots.", style="dim")
