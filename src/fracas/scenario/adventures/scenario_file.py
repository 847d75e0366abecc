"""Finding the one scenario file at the top of an adventure."""

from fracas.engine import limits
from fracas.engine.documents.reader import Document
from fracas.engine.text import listed, quoted
from fracas.scenario.adventures.attachments import read_text
from fracas.scenario.adventures.folders import Folder, folded
from fracas.scenario.adventures.vaults import PAGES, PICTURES, read_vault
from fracas.scenario.files import ScenarioError
from fracas.scenario.format_detection import SCENARIO_KEY, read_file

SCENARIO_FILE = "adventure.yaml"  # in one that is saved or bundled; any name will do in another
_SUFFIXES = (".yaml", ".yml", ".json", ".yaml.txt")  # Notepad adds the last
_NAMED = 5  # files, in a message


def document_of(folder: Folder, may_be_pages: bool) -> Document:
    top = [path for path in folder.paths if "/" not in path and folded(path).endswith(_SUFFIXES)]
    has_pages = any(folded(path).endswith(PAGES + PICTURES) for path in folder.paths)
    if len(top) > 1 or has_pages:  # other programs keep their settings in such files
        starts = ((path, read_text(folder, path, warnings=[])[: limits.CAST_TOP]) for path in top)
        top = [path for path, text in starts if path == SCENARIO_FILE or SCENARIO_KEY.search(text)]
    if len(top) > 1:
        several = listed(map(quoted, top[:_NAMED]))
        raise ScenarioError(
            f"An adventure has one scenario file at its top, but here are {several}."
        )
    if top:
        return read_file(folder.read(top[0], limits.FILE_BYTES), top[0])
    if has_pages and may_be_pages:
        return read_vault(folder)
    lack = "There is no scenario file (.yaml or .json) at the top of this folder or archive."
    if has_pages:
        lack += " To use its pages, start a table, and add them from its Menu."
    elif zips := [path for path in folder.paths if folded(path).endswith(".zip")]:
        lack += f" It holds another zip, {quoted(zips[0])}. Take that out, and use it."
    raise ScenarioError(lack)
