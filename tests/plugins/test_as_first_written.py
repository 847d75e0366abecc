"""Games that followed the first guide run unchanged. Never edit the files in `as_first_written`."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from fracas.scenario.reading import Scenario
from tests.servers import fracas
from tests.support import Playthrough, replayed

FILES = {each.stem: each for each in (Path(__file__).parent / "as_first_written").glob("*.txt")}


@pytest.fixture
def playing(monkeypatch):
    def start(name, **sheet):
        monkeypatch.setitem(sys.modules, "first", module := ModuleType("first"))
        exec(FILES[name].read_text(encoding="utf-8"), vars(module))
        cast = ({"name": "Ann", **sheet}, {"name": "Bo", "npc": True, **sheet})
        return Playthrough(Scenario(module.GAME, characters=cast))

    return start


def test_twenty(playing):
    table = playing("twenty").play("GM: deal", "Ann: roll rolled 5", "Ann: stick")
    table.play(*["Bo: roll rolled 6"] * 4)
    assert (table.json["winners"], table.of("Bo", "total")) == (["Ann"], 24)
    assert replayed(table.log).state == table.state


def test_no_rest(playing):
    table = playing("no-rest", traits={"Grit": 1}).play("GM: conflict cool Ann vs Bo")
    table.play("Ann: bring Grit rolled 6", "Bo: bring Grit rolled 1", "Ann: pass")
    assert (table.of("Ann", "pain"), table.waiting) == (1, {"Bo": "turn"})
    assert replayed(table.log).state == table.state


def test_standoff(playing):
    table = playing("standoff", grit=2).play("GM: standoff rolled 6 5 2 1")
    table.play("Ann: fire at Bo with 6 5 rolled 3")
    assert (table.of("Bo", "wounds"), table.json["winners"]) == (2, ["Ann"])
    assert replayed(table.log).state == table.state


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_each_passes_the_random_play_suite(name, site):
    (site.folder / "standoff").rename(site.folder / "later_standoff")
    site.install(name, FILES[name].read_text(encoding="utf-8"))
    if name != "standoff":
        site.uninstall("standoff")
    assert "passed every check" in fracas("check", name, "--seed", 1)
