"""`fracas sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.commands.lab import common as lab
from fracas.cli.console import AsJson, ScenarioFile, err, open_scenario, write_file
from fracas.lab.reports.finding import Asked

_VARY = (
    "An option, NAME.FIELD of a sheet (or players.FIELD), opposition, bot or npc-bot. "
    "Values may be a range, such as 2..8. Repeat the flag for a grid."
)


def sweep(
    file: ScenarioFile,
    vary: Annotated[list[str], typer.Option(metavar="KEY=A,B,C", help=_VARY)],
    n: lab.Fights = 2_000,
    seed: lab.Seed = 0,
    bot: lab.PlayersBot = "cautious",
    npc_bot: lab.NpcBot = None,
    campaign: lab.Campaign = 0,
    chapter: lab.Chapter = 3,
    exhaust: lab.Exhaust = False,
    skill: lab.Skill = None,
    workers: lab.WorkerCount = None,
    scheduler: lab.Scheduler = None,
    csv: Annotated[Path | None, typer.Option(help="Also write every figure as CSV.")] = None,
    html: lab.Html = None,
    as_json: AsJson = False,
) -> None:
    """Compare options, sheets or amounts of opposition, with a simulation for each."""
    from fracas.lab.reports.files import as_csv
    from fracas.lab.simulation.sweep import read_grid, sweep
    from fracas.lab.simulation.trials import Plan
    from fracas.lab.simulation.workers import Workers

    scenario, asked = open_scenario(file, as_json), Asked(seed=seed, exhaust=exhaust, skill=skill)
    plan = Plan(bot, npc_bot, None, campaign, chapter, asked)
    with lab.in_the_lab(file, as_json):
        grid = read_grid(vary)
        with lab.progress(n * len(grid)) as advance:
            finding = sweep(scenario, plan, grid, n, Workers(workers, scheduler, advance))
    try:
        lab.show(finding, as_json, html)
    finally:  # what was played before a Ctrl-C is kept too
        if csv:
            write_file(csv, as_csv(finding), force=True)
    if not (csv or html or as_json):
        err.print("Add --csv FILE for every figure, or --html FILE for plots.", style="dim")
