"""`fracas compare`."""

from typing import Annotated

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson
from fracas.cli.game_option import load_game
from fracas.cli.source_options import At, SourceFile, open_source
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
    bots: flags.Bots,
    own: flags.Own,
    html: flags.Html = None,
    as_json: AsJson = False,
) -> None:
    """See what a rule, a sheet or a variant changes, from the same fights with and without it."""
    from fracas.lab.simulation.compare import Change, compare
    from fracas.lab.simulation.varying import read_sheet_values

    scenario = open_source(file, as_json, at, games=game)
    other = load_game(against) if against else scenario.game.base if game else None
    with output.explaining_faults(file, as_json):
        change = Change(read_rules(scenario, rule or ()), read_sheet_values(sheet or ()), other)
        with bots.playing(scenario.game, own, most=5_000) as (plan, n, workers):
            finding = compare(scenario, change, plan, n, workers)
    output.show(finding, context, scenario, n=n, bot=plan.bot)
