"""`fracas simulate`."""

from typing import Any

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson
from fracas.cli.game_option import Games
from fracas.cli.source_options import At, Rules, SourceFile, open_source
from fracas.lab.settings import LabSettings


def simulate(
    context: typer.Context,
    file: SourceFile,
    *,
    game: Games = None,
    rule: Rules = None,
    at: At = None,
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
    html: flags.Html = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play the script's conflict many times, or whole campaigns of it."""
    from fracas.lab.kits import kit_of
    from fracas.lab.simulation.simulate import simulate
    from fracas.lab.simulation.trials import Plan
    from fracas.lab.simulation.workers import Workers

    scenario = open_source(file, as_json, at, rule, game)
    kit, settings = kit_of(scenario.game.name), LabSettings(seed=seed, **own)
    plan = Plan(bot or kit.usual_bot, npc_bot, None, campaign, chapter, settings, eager=eager)
    n = n or kit.usual_fights([plan.bot, npc_bot], most=10_000)
    with (
        output.explaining_faults(file, as_json),
        output.progress(n, kit.has_new_moves and not eager) as advance,
    ):
        finding = simulate(scenario, plan, n, Workers(workers, scheduler, advance))
    output.show(output.with_source(finding, context, scenario, n=n, bot=plan.bot), as_json, html)
