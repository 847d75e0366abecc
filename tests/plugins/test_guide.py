"""The code in the guide to writing a game."""

import json
import re
import tomllib
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

from fracas import authoring
from tests.servers import fracas
from tests.support import ROOT

GUIDE = (ROOT / "docs" / "writing-a-game.md").read_text(encoding="utf-8")
WHOLE, *EXCERPTS, VARIANT = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)

# Later releases must keep these. Add to the list; never take from it.
PROMISED = """GM SOMEONE Beat Character Event Flag Held Id Note Number Offer OneOf Options Play
Refusal SomeDice State Word change game option sheet_key variant verb"""


def test_the_guide_lists_every_name():
    table = GUIDE.split("## Every name")[1].split("\n## ")[0]
    assert sorted(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)) == sorted(authoring.__all__)
    assert {*PROMISED.split()} <= {*authoring.__all__}


@pytest.mark.parametrize("module", ["text", "sheets", "notation", "scenes"])
def test_the_guide_lists_every_name_for_a_larger_game(module):
    table = GUIDE.split(f"| From `fracas.authoring.{module}` |")[1].split("\n\n")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))
    assert sorted(listed) == sorted(import_module(f"fracas.authoring.{module}").__all__)


def test_the_guide_explains_every_argument():
    variants = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
    for function, page in ((authoring.game, GUIDE), (authoring.variant, variants)):
        named = (
            p.name for p in signature(function).parameters.values() if p.kind == p.KEYWORD_ONLY
        )
        assert [name for name in named if not re.search(rf"`{name}[`(]", page)] == []


def test_the_excerpts_are_the_packages():
    code = (ROOT / "examples/standoff/standoff/__init__.py").read_text(encoding="utf-8")
    assert EXCERPTS
    assert [each for each in EXCERPTS if each not in code] == []


def test_the_whole_game_is_played(site):
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1])["project"]
    assert project["entry-points"] == {"fracas.games": {"twenty": "twenty:GAME"}}
    site.install("twenty", WHOLE)
    fracas("new", "twenty", "mine.yaml")
    assert "The players win" in fracas("simulate", "mine.yaml", "-n", 20)
    lines = ["GM: deal", "roll rolled 5", "stick", *["roll rolled 6"] * 4, "look"]
    assert "Won by A hero." in fracas("play", "mine.yaml", typed="\n".join(lines))


def test_the_variant_changes_its_verb_and_leaves_the_original(site):
    site.install("no-rest", VARIANT)
    cast = [{"name": name, "traits": {"Grit": 1}} for name in ("Ann", "Bo")]
    script = (
        "GM: conflict cool Ann vs Bo\nAnn: bring Grit rolled 6\nBo: bring Grit rolled 1\nAnn: pass"
    )
    for game, pain in {"no-rest": 1, "ill-harvest": 0}.items():
        Path("s.json").write_text(json.dumps({"game": game, "characters": cast, "script": script}))
        state = json.loads(fracas("run", "s.json", "--json"))
        assert (state["game"], state["characters"]["Ann"]["pain"]) == (game, pain)


def test_a_variant_leaves_no_doubt_which_game_a_cast_is_for(site):
    site.install("no-rest", VARIANT)
    Path("cast.csv").write_text("The Standoff\nName,Cool,Breath,Blood\nAnn,3,3,3\n")
    assert json.loads(fracas("run", "cast.csv", "--json"))["game"] == "ill-harvest"


@pytest.mark.slow
def test_both_pass_the_random_play_suite(site):
    for name, code in {"twenty": WHOLE, "no-rest": VARIANT}.items():
        site.install(name, code)
        assert "passed every check" in fracas("check", name)
