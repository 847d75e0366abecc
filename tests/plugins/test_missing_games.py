"""A game that is broken or gone stops no other, and loses nothing."""

import json
import shutil
from importlib.metadata import entry_points

import pytest

from tests.servers import Server, fracas
from tests.support import ROOT

VARIANT = (
    "from fracas.authoring import variant\nGAME = variant('standoff', '{}', 'V', '', verbs={{}})"
)
OURS = {"ill-harvest": "campfire", "turbopulp": "sky-reliquary"}
FLAGS = {"ill-harvest": "--exhaust", "turbopulp": "--skill"}


def test_broken_plug_ins_are_named_and_stop_nothing(site, tmp_path):
    site.install("raises", "1 / 0")
    site.install("exits", "raise SystemExit(3)")
    site.install("no-game", "GAME = 7")
    site.install("misnamed", VARIANT.format("other"))
    site.install(
        "a-slip",
        VARIANT.format("a-slip"),
        unreadable="game: [",
        overdone="game: a-slip\ncharacters: [{name: Al, grit: 99}]",
        campfire="game: a-slip\ntitle: Not the campfire",
    )
    (site.folder / "a_slip" / "lab").mkdir()
    for module in ("kit.py", "menu.py"):
        (site.folder / "a_slip" / "lab" / module).write_text("1 / 0")
    said = fracas("run", "campfire")
    for words in ("raises", "ZeroDivisionError", "exits", "no-game", "misnamed", "Creature"):
        assert words in said
    for file in ("unreadable.yaml", "overdone.yaml", "menu.py"):
        assert file in said
    with Server(tmp_path / "fracas.db") as server:
        assert "Noon at Dry Fork" in server.http.get("/").text
        assert server.http.get("/lab").is_success
        refused = server.http.post("/api/tables", json={"game": "raises"})
        assert "ZeroDivisionError" in refused.json()["error"]["message"]


@pytest.mark.slow
def test_a_table_waits_for_its_game_to_come_back(site, tmp_path):
    with Server(tmp_path / "fracas.db") as server:
        table = server.table({"game": "standoff", "characters": [{"name": "A"}, {"name": "B"}]})
        table.play("GM: standoff", "A: aim")
        before = table.state()
    site.uninstall("standoff")
    with server:
        error = table.get().json()["error"]
        assert error["code"] == "game-not-installed"
        assert "standoff" in error["message"]
        assert "not installed" in table.page().text
        assert table.id in fracas("tables", "--db", server.db)
    site.declare("standoff")
    with server:
        assert table.state() == before


@pytest.fixture
def python_without(tmp_path, monkeypatch):
    """Have commands run on a copy of the source, less one game's folder and its entry point."""

    def remove(game):
        copy = tmp_path / "copy"
        shutil.copytree(ROOT / "src" / "fracas", copy / "fracas")
        shutil.rmtree(copy / "fracas" / "games" / game.replace("-", "_"))
        # Of two distributions with one name, only the first on the path has its entry points read.
        (info := copy / "fracas-0.dist-info").mkdir()
        (info / "METADATA").write_text("Name: fracas\nVersion: 0\n")
        kept = [each for each in entry_points(group="fracas.games") if each.name != game]
        lines = ["[fracas.games]", *(f"{each.name} = {each.value}" for each in kept)]
        (info / "entry_points.txt").write_text("\n".join(lines))
        monkeypatch.setenv("PYTHONPATH", str(copy))
        monkeypatch.chdir(tmp_path)

    return remove


@pytest.mark.slow
@pytest.mark.parametrize(("gone", "kept"), [list(OURS), list(OURS)[::-1]])
def test_either_of_our_games_is_served_without_the_other(gone, kept, python_without, tmp_path):
    python_without(gone)
    said = fracas("new", "--help") + fracas("simulate", "--help") + fracas("--help")
    assert (kept in said, FLAGS[kept] in said) == (True, True)
    assert (gone in said, FLAGS[gone] in said) == (False, False)
    assert "passed every check" in fracas("check", kept, "--seed", 1)
    assert json.loads(fracas("simulate", OURS[kept], "-n", 2, "--json"))["n"] == 2
    with Server(tmp_path / "fracas.db") as server:
        front = server.http.get("/").text
        assert f"/open/{OURS[kept]}" in front
        assert f"/open/{OURS[gone]}" not in front
        table = server.table({"game": kept, "characters": [{"name": "Ann"}]})
        assert '"sheets":[{"name"' in table.page().text
        assert server.http.get("/lab").is_success
        assert gone not in server.errors()
