"""`fracas audit`."""

from fracas.cli.commands.lab import common as lab
from fracas.cli.console import AsJson, ScenarioFile
from fracas.lab.reports.finding import Asked


def audit(file: ScenarioFile, html: lab.Html = None, as_json: AsJson = False) -> None:
    """List where a Weak Hit beats a Strong Hit, or costs more than a Miss."""
    lab.analyse("audit", file, Asked(), as_json, html)
