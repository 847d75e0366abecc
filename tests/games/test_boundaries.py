"""Only a game's own files, and the lists of all games, know a game by its identifier."""

import pytest

from fracas.games import GAMES
from tests.support import ROOT

SOURCE = ROOT / "src" / "fracas"
SUFFIXES = {".py", ".js", ".css", ".html", ".jinja", ".j2"}
EXEMPT = ("games/__init__.py", "lab/kits.py", "scenario/bundled/")


def spellings(name):
    return {name, name.replace("-", "_")}


def shared_files():
    owned = {spelling for name in GAMES for spelling in spellings(name)}
    for file in sorted(SOURCE.rglob("*")):
        path = file.relative_to(SOURCE).as_posix()
        exempt = path.startswith(EXEMPT) or any(spelling in path for spelling in owned)
        if file.suffix in SUFFIXES and not exempt:
            yield path, file.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_shared_code_names_no_game(name):
    files = dict(shared_files())
    assert "engine/game.py" in files
    found = [
        f"{path}:{number}"
        for path, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if any(spelling in line for spelling in spellings(name))
    ]
    assert found == []
