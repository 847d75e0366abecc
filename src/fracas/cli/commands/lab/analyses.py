"""A command for each analysis that a game declares."""

from contextlib import nullcontext
from time import monotonic

import typer

from fracas.cli.commands.lab import flags, output
from fracas.cli.console import AsJson, err
from fracas.cli.game_option import Games
from fracas.cli.source_options import At, Rules, SourceFile, open_source
from fracas.lab.menu import Analysis
from fracas.lab.settings import SECONDS, LabSettings


def command(name: str, analysis: Analysis) -> flags.Command:
    """Build the command for an analysis, which starts where the scenario's script stops."""

    def analyse(
        context: typer.Context,
        file: SourceFile,
        *,
        game: Games = None,
        rule: Rules = None,
        at: At = None,
        own: flags.Own,
        seconds: flags.Seconds = SECONDS,
        seed: flags.Seed = 0,
        html: flags.Html = None,
        as_json: AsJson = False,
    ) -> None:
        began = monotonic()
        from fracas.lab.simulation.starts import analysed

        scenario = open_source(file, as_json, at, rule, game)
        working = err.status("Working") if err.is_terminal else nullcontext()
        with output.explaining_faults(file, as_json), working:
            left = seconds - (monotonic() - began)
            finding = analysed(name, scenario, LabSettings(left, seed, **own(scenario.game)))
        output.show(finding, context, scenario)

    unused = () if analysis.timed else ("seconds", "seed")
    return flags.spread(name, analyse, without=unused)
