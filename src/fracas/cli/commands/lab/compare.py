"""`fracas compare`."""

from typing import Annotated, Any

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson
from fracas.cli.game_option import load_game
from fracas.cli.source_options import At, SourceFile, open_source
from fracas.lab.settings import LabSettings
from fracas.scenario.what_if import read_rules

_RULE = "The option to change. Repeat it to change several at once."
_SET = "A sheet's value to change, such as Ruth.blood=2 or players.armour=1. It may be repeated."
_GAME = "A variant to set beside its base: a .py file, or a name."
_AGAINST = "The game of the unchanged fights: another variant, or the same one."


def compare(
    context: typer.Context,
    file: SourceFile,
    *,
    rule: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help=_RULE)] = None,
    sheet: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME.FIELD=VALUE", help=_SET)
    ] = None,
    game: Annotated[list[str] | None, typer.Option("--game", metavar="GAME", help=_GAME)] = None,
    against: Annotated[str | None, typer.Option(metavar="GAME", help=_AGAINST)] = None,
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
    """See what a rule, a sheet or a variant changes, from the same fights with and without it."""
    from fracas.lab.kits import kit_of
    from fracas.lab.simulation.compare import Change, compare
    from fracas.lab.simulation.trials import Plan
    from fracas.lab.simulation.varying import read_sheet_values
    from fracas.lab.simulation.workers import Workers

    scenario = open_source(file, as_json, at, games=game)
    other = load_game(against) if against else scenario.game.base if game else None
    kit, settings = kit_of(scenario.game.name), LabSettings(seed=seed, **own)
    plan = Plan(bot or kit.usual_bot, npc_bot, None, campaign, chapter, settings, eager=eager)
    n = n or kit.usual_fights([plan.bot, npc_bot], most=5_000)
    with (
        output.explaining_faults(file, as_json),
        output.progress(n, kit.has_new_moves and not eager) as advance,
    ):
        change = Change(read_rules(scenario, rule or ()), read_sheet_values(sheet or ()), other)
        finding = compare(scenario, change, plan, n, Workers(workers, scheduler, advance))
    output.show(output.with_source(finding, context, scenario, n=n, bot=plan.bot), as_json, html)
