"""`fracas simulate`."""

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson
from fracas.cli.game_option import Games
from fracas.cli.source_options import At, Rules, SourceFile, open_source


def simulate(
    context: typer.Context,
    file: SourceFile,
    *,
    game: Games = None,
    rule: Rules = None,
    at: At = None,
    bots: flags.Bots,
    own: flags.Own,
    html: flags.Html = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play the script's conflict many times, or whole campaigns of it."""
    from fracas.lab.simulation.simulate import simulate

    scenario = open_source(file, as_json, at, rule, game)
    playing = bots.playing(scenario.game, own, most=10_000)
    with output.explaining_faults(file, as_json), playing as (plan, n, workers):
        finding = simulate(scenario, plan, n, workers)
    output.show(finding, context, scenario, n=n, bot=plan.bot)
