"""What the games declare for the lab, and how it reaches the lab page."""

import re

import pytest

from fracas.lab.kits import kit_of
from fracas.lab.menu import menus, own_settings
from fracas.scenario.bundled import bundled
from tests.support import ROOT


@pytest.mark.parametrize("menu", menus(), ids=lambda menu: menu.game.name)
def test_a_menu_offers_what_its_game_has(menu):
    assert set(menu.analyses) == set(kit_of(menu.game.name).analyses)
    assert {name for each in menu.settings for name in each.commands} <= {
        *menu.analyses,
        "simulate",
        "compare",
        "sweep",
    }
    assert not menu.example or bundled()[menu.example].scenario.game is menu.game


def test_the_shared_lab_spells_no_games_setting():
    # One game's odds take `--bot`, which is the shared commands' own word too.
    names = "|".join(each.keyword for each in own_settings() if each.name != "bot")
    spelt = re.compile(rf"""(["'.]|--)({names})\b|\b({names})(=|: )""")
    source = ROOT / "src" / "fracas"
    files = [*source.glob("lab/**/*.py"), *source.glob("cli/**/*.py")]
    files += source.glob("web/*/lab/*.*")
    assert source / "web" / "templates" / "lab" / "lab.html" in files
    assert [file.name for file in files if spelt.search(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("scenario", "own", "status", "told"),
    [
        ("examples/reserve.yaml", {"exhaust": "no"}, 200, "nobody Exhausts"),
        ("examples/reserve.yaml", {}, 200, "anyone may Exhaust"),
        ("sky-reliquary", {"skill": "Darring"}, 422, "Did you mean “Daring”"),
        ("sky-reliquary", {"order-on-miss": "hurt, exiel"}, 422, "Did you mean “exile”"),
    ],
)
def test_the_lab_page_passes_on_a_games_settings(shared_server, scenario, own, status, told):
    if scenario in bundled():
        form = {"scenario": bundled()[scenario].text, "analysis": "odds"}
    else:
        form = {"scenario": (ROOT / scenario).read_text(encoding="utf-8"), "analysis": "solve"}
    reply = shared_server.http.post("/lab", data=form | own)
    assert (reply.status_code, told in reply.text) == (status, True)
