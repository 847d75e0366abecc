"""A file that may be a scenario or an export, for whatever plays on from either."""

from fracas.scenario.amending import as_scenario
from fracas.scenario.reading import Scenario, parse_scenario
from fracas.table.export.files import is_export, read_export


def scenario_or_export(data: bytes, name: str = "") -> Scenario:
    return as_scenario(read_export(data).log) if is_export(data) else parse_scenario(data, name)
