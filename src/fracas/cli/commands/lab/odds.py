"""`fracas odds`."""

from fracas.cli.commands.lab import common as lab
from fracas.cli.console import AsJson, ScenarioFile
from fracas.lab.reports.finding import Asked


def odds(
    file: ScenarioFile,
    exhaust: lab.Exhaust = False,
    skill: lab.Skill = None,
    order: lab.Order = "",
    order_on_miss: lab.OrderOnMiss = "",
    seconds: lab.Seconds = Asked.seconds,
    seed: lab.Seed = 0,
    html: lab.Html = None,
    as_json: AsJson = False,
) -> None:
    """Work out the odds of the script's conflict, over every way that the dice could fall."""
    asked = Asked(seconds, seed, exhaust, skill, lab.listed(order), lab.listed(order_on_miss))
    lab.analyse("odds", file, asked, as_json, html)
