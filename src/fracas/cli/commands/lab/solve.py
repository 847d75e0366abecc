"""`fracas solve`."""

from fracas.cli.commands.lab import common as lab
from fracas.cli.console import AsJson, ScenarioFile
from fracas.lab.reports.finding import Asked


def solve(
    file: ScenarioFile,
    exhaust: lab.Exhaust = False,
    seconds: lab.Seconds = Asked.seconds,
    seed: lab.Seed = 0,
    html: lab.Html = None,
    as_json: AsJson = False,
) -> None:
    """Find the best move, and the result under best play, with the dice that are on the table."""
    lab.analyse("solve", file, Asked(seconds, seed, exhaust), as_json, html)
