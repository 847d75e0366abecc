"""Loading a file that may be either a scenario or an export."""

from pathlib import Path

from fracas.engine import limits
from fracas.scenario.adventures.attachments import Attachments, IgnoredAttachments
from fracas.scenario.adventures.folders import OnDisk
from fracas.scenario.files import is_folder, read_bytes
from fracas.scenario.reading import Scenario, load_scenario, parse_scenario
from fracas.scenario.what_if import as_scenario
from fracas.table.export.files import is_export, read_export


def load_source(file: Path, game: str = "") -> Scenario | bytes:
    """Return a scenario, or an export's bytes. The file is read once, so a pipe will do."""
    if is_folder(file):
        return load_scenario(file, game)
    if is_export(data := read_bytes(file, limits.EXPORT_BYTES)):
        return data
    return parse_scenario(data, file.name, game=game, beside=Attachments(OnDisk(file.parent)))


def load_scenario_or_export(file: Path, game: str = "") -> Scenario:
    source = load_source(file, game)
    return as_scenario(read_export(source, game).log) if isinstance(source, bytes) else source


def scenario_or_export(data: bytes, game: str = "") -> Scenario:
    """Read what is pasted on the lab's page as a scenario."""
    if is_export(data):
        return as_scenario(read_export(data, game).log)
    return parse_scenario(data, game=game, beside=IgnoredAttachments()).with_party()
