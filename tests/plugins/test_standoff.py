"""A game of rules alone gets the whole of Fracas."""

import json
import os
import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.servers import Server, fracas
from tests.sizes import sized
from tests.support import ROOT
from tests.web.screens import Screen

pytestmark = pytest.mark.usefixtures("site")
PACKAGE = ROOT / "examples" / "standoff"
CAST = {"game": "standoff", "characters": [{"name": "Josie"}, {"name": "Kid", "npc": True}]}


def run(*script, status=0, **scenario):
    Path("s.json").write_text(json.dumps(CAST | scenario | {"script": "\n".join(script)}))
    return fracas("run", "s.json", "--json", status=status)


def test_it_is_small_and_uses_only_the_public_api():
    code = "".join(file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py"))
    assert code.count("\n") <= 250
    assert set(re.findall(r"(?:from|import) (fracas\S*)", code)) == {"fracas.authoring"}
    project = tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"fracas.games": {"standoff": "standoff:GAME"}}
    assert "dependencies" not in project
    assert {file.suffix for file in PACKAGE.rglob("*.*")} <= {".py", ".pyc", ".toml", ".yaml"}


def test_fracas_does_not_name_it():
    kinds = (".py", ".html", ".js", ".css")
    files = [file for file in (ROOT / "src").rglob("*") if file.suffix in kinds]
    assert files
    assert [file for file in files if "standoff" in file.read_text("utf-8").lower()] == []


def test_three_play_until_noon_and_the_fallen_are_skipped():
    state = run(
        "GM: standoff rolled 6 2 5 1 4 4",
        "Josie: fire at Kid with 6 rolled 6",
        "Doc: stare at Josie with 4",
        "Josie: aim rolled 2",
        "Doc: fire at Josie with 4 rolled 3",
        rules={"rounds": 2},
        characters=[{"name": "Josie"}, {"name": "Kid", "grit": 1}, {"name": "Doc"}],
    )
    state = json.loads(state)
    assert (state["winners"], state["waiting"]) == (["Doc"], {})
    assert state["characters"]["Josie"] == {"grit": 3, "wounds": 1, "hand": []}


def test_it_is_played_to_its_end_in_the_terminal():
    Path("s.json").write_text(json.dumps(CAST))
    lines = [
        "GM: standoff rolled 6 5 3 1",
        "?aim",
        "aim rolled 4",
        "fire at Josie with 6",
        "fire at Josie with 3 rolled 2",
        "fire at Kid with 6 5 4 rolled 4",
    ]
    said = fracas("play", "s.json", typed="\n".join(lines))
    for words in ("You flinch 2 times in 6.", "Kid has no 6", "Kid goes down.", "Josie wins."):
        assert words in said


@pytest.mark.slow
def test_it_is_played_to_its_end_in_a_browser(browser, tmp_path):
    with Server(tmp_path / "fracas.db") as server:
        table = server.table(CAST | {"rules": {"real-dice": True}})
        gm, josie = (Screen(browser, server).sit(table, seat) for seat in ("GM", "Josie"))
        gm.do("GM", "Start a standoff", rolled="6531")
        expect(josie.sheet("Josie")).to_contain_text("to choose")
        josie.do("Josie", "Aim", rolled="4")
        expect(gm.prepare("Kid", "Stare", ("With", "3"))).to_contain_text("Josie drops 3.")
        expect(gm.page.locator("#move-panel").get_by_role("button", name="Kid")).to_be_visible()
        gm.check()
        gm.do("Kid", "Aim", rolled="1")
        assert josie.do("Josie", "Fire", dice=[6, 5, 4], rolled="2")["winners"] == ["Josie"]
        for screen in (gm, josie):
            expect(screen.sheet("Josie")).to_contain_text("winner")
            expect(screen.sheet("Kid")).not_to_contain_text("winner")
            screen.check()
            screen.close()


def test_its_pages_are_drawn_from_its_declarations_and_it_is_exported_whole(tmp_path):
    with Server(tmp_path / "fracas.db") as server:
        table = server.table(CAST | {"rules": {"rounds": 5}})
        before = table.play("GM: standoff", "Josie: aim", "GM: set Kid grit 7")
        rules = table.page("/rules").text
        assert "Roll a die and keep it" in rules
        assert re.search(r"Rounds\W*: \W*5", re.sub("</?bdi>", "", rules))
        assert "Grit" in table.page("/sheets").text
        fracas("export", table.id, "out.json", "--db", server.db)
    made = re.search(r"/t/(\w+)#(\S+)", fracas("import", "out.json"))
    with Server(os.environ["FRACAS_DB"]) as server:
        seat = {"Authorization": f"Bearer {made[2]}"}
        after = server.http.get(f"/api/tables/{made[1]}", headers=seat).json()
    assert (after["characters"], after["waiting"]) == (before["characters"], {"Kid": "turn"})


def test_a_starter_is_written():
    fracas("new", "standoff", "mine.yaml")
    assert "opening-dice: 2" in Path("mine.yaml").read_text(encoding="utf-8")
    assert "Josie" in json.loads(fracas("run", "mine.yaml", "--json"))["characters"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "npcs", "won"), [("best", "random", "players_won"), ("random", "best", "npcs_won")]
)
def test_the_tree_search_clearly_beats_chance_from_either_seat(players, npcs, won):
    bots = ("--bot", players, "--npc-bot", npcs)
    found = json.loads(fracas("simulate", "standoff", *bots, "-n", 40, "--seed", 1, "--json"))
    assert found["rates"][won]["low"] > 0.5


@pytest.mark.slow
def test_an_option_is_swept():
    found = json.loads(fracas("sweep", "standoff", "--vary", "rounds=1,8", "-n", 20, "--json"))
    assert len(found["rows"]) == 2


def test_two_players_are_not_both_said_to_win(tmp_path):
    duel = {"game": "standoff", "characters": ["Josie", "Wes"], "script": ["GM: standoff"]}
    (file := tmp_path / "duel.json").write_text(json.dumps(duel))
    found = json.loads(fracas("simulate", file, "-n", 30, "--workers", 1, "--json"))
    assert found["summary"].startswith("The win goes to")
    assert found["rates"]["players_won"]["high"] < 0.9


def test_it_passes_the_random_play_suite():
    assert "passed every check" in fracas("check", "standoff", *sized(["--seed", 0], []))
