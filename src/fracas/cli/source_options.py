"""The options that say where `run` and the lab start: a file, an entry and any rules."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.console import open_scenario, reporting_errors_in
from fracas.cli.game_option import load_games
from fracas.scenario.bundled import bundled, is_bundled
from fracas.scenario.files import ScenarioError, decode, read_bytes
from fracas.scenario.reading import Scenario
from fracas.scenario.what_if import read_rules, up_to, with_rules

SourceFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A scenario, an adventure, a bundled one's name, or a table's export."
    ),
]
At = Annotated[
    int | None, typer.Option(metavar="N", help="Use the game as it was just after this entry.")
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="Change an option. Repeat it for several."),
]


def open_source(
    file: Path,
    as_json: bool,
    at: int | None = None,
    rules: Sequence[str] | None = None,
    games: Sequence[str] | None = None,
) -> Scenario:
    from fracas.table.export.as_scenario import load_scenario_or_export

    with reporting_errors_in(file, as_json):
        scenario = open_scenario(file, load_games(games), load_scenario_or_export)
        scenario = up_to(scenario.with_party(), at)
        return with_rules(scenario, read_rules(scenario, rules or ()))


def text_of(file: Path, scenario: Scenario) -> str:
    """Return a scenario's text for a report.

    It is empty for an export, and for a pipe, which cannot be read twice.
    """
    if not file.is_file():
        return bundled()[str(file)].text if is_bundled(file) else ""
    with suppress(ScenarioError):  # a workbook is not text
        return "" if scenario.history else decode(read_bytes(file))
    return ""
