"""Only a game's own folder names it, and every folder is small enough to take in."""

from graphlib import TopologicalSorter

import grimp
import pytest

from fracas.plugins import games
from tests.support import ROOT

SOURCE = ROOT / "src" / "fracas"
SUFFIXES = {".py", ".js", ".css", ".html", ".yaml"}


def spellings(name):
    return {name, name.replace("-", "_"), games()[name].title}


def shared_files():
    owned = {spelling for name in games() for spelling in spellings(name)}
    for file in sorted(SOURCE.rglob("*")):
        path = file.relative_to(SOURCE).as_posix()
        exempt = any(path.startswith(f"games/{spelling}/") for spelling in owned)
        if file.suffix in SUFFIXES and not exempt:
            yield path, file.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", games())
def test_shared_code_names_no_game(name):
    files = dict(shared_files())
    assert "engine/model/game.py" in files
    found = [
        f"{path}:{number}"
        for path, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if any(spelling in line for spelling in spellings(name))
    ]
    assert found == []


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions count, and so do those that are only for types."""
    graph = grimp.build_graph("fracas", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
