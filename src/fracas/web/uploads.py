"""Files that people send to start a table."""

from fracas.scenario.playing import Run
from fracas.scenario.reading import Scenario, parse_scenario
from fracas.table.export import is_export, read_export


def read_start(data: bytes) -> Scenario | Run:
    return read_export(data) if is_export(data) else parse_scenario(data)
