"""The guide to variants: its code runs, and its reference is what the games declare."""

import re
from inspect import getdoc, signature
from operator import attrgetter

import pytest

from fracas.authoring import Play
from fracas.engine.model.state import own_fields
from fracas.plugins import load, own_games
from tests.plugins.test_variants import OPENING, fighting, offered, seated
from tests.servers import fracas
from tests.support import ROOT

GUIDE = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
STEPS = (ROOT / "docs" / "testing-a-rule.md").read_text(encoding="utf-8")
FILES = {
    re.search(r'variant\(\s*"[\w-]+",\s*"([\w-]+)"', code)[1]: code
    for code in re.findall(r"```python\n(.*?)```", STEPS + GUIDE, re.DOTALL)
}
HEADINGS = {"ill-harvest": "Ill Harvest", "turbopulp": "TurboPulp"}


def game_in(name):
    exec(FILES[name], made := {})
    return made["GAME"]


def section_on(game):
    return GUIDE.split(f"\n## {HEADINGS[game.name]}\n")[1].split("\n## ")[0]


@pytest.mark.parametrize("game", own_games(), ids=attrgetter("name"))
def test_the_reference_has_each_moment_action_and_choice(game):
    section = section_on(game)
    rows = dict(re.findall(r"^\| `([^`]+)` \| (.*)\|$", section, re.MULTILINE))
    for moment in game.moments.values():
        when, facts, figures = rows[moment.name].split("|")
        assert when.strip() == moment.help
        assert re.findall(r"`(\w+)`:", facts) == [*moment.facts]
        assert re.findall(r"`(\w+)`:", figures) == [*moment.figures]
    for name, action in vars(game.play).items():
        if callable(action) and not (name.startswith("_") or hasattr(Play, name)):
            taken = ", ".join([*signature(action).parameters][1:])
            assert rows[f"play.{name}({taken})"].strip() == getdoc(action)
    assert [each for each in game.turns.waits if f'`"{each}"`' not in section] == []


def test_the_reference_reads_only_what_ill_harvest_has():
    section, state = section_on(load("ill-harvest")), fighting(load("ill-harvest")).state
    owners = {"state": state, "conflict": state.conflict, "sheet": state.sheet(0)}
    read = re.findall(r"`(state|conflict|sheet)\.(\w+)", section)
    assert [name for owner, name in read if not hasattr(owners[owner], name)] == []
    assert [name for name in own_fields(owners["sheet"]) if ("sheet", name) not in read] == []


def test_pain_is_capped():
    # Three dice against one would be 2 Pain.
    table = fighting(game_in("gentle")).play("Wolf: challenge Ann with 2", "Ann: answer 5 3 3")
    assert table.of("Ann", "pain") == 1


def test_fields_are_set_as_the_guide_says():
    table = seated(game_in("omens"))
    table.play("GM: rule most-omens 3", "GM: set Ann faith 2", "GM: set omens 2")
    assert (table.state.options.most_omens, table.of("Ann", "faith"), table.json["omens"]) == (
        3,
        2,
        2,
    )
    assert table.play("GM: set Ann prayers 2", "GM: scene").of("Ann", "prayers") == 0


def test_a_six_explodes():
    table = seated(game_in("wild")).play(OPENING[0], "Bo: bring Grit rolled 6 1 3")
    assert table.of("Bo", "active") == [6, 3, 1]


def test_one_die_that_is_held_may_be_rerolled():
    table = fighting(game_in("lucky")).play("Wolf: challenge Bo with 6 5")
    assert offered(table, "reroll") == ["Bo: reroll 2", "Bo: reroll 4"]
    assert table.play("Bo: reroll 2 rolled 6").of("Bo", "active") == [6, 4]
    assert (offered(table, "reroll"), table.waiting) == ([], {"Bo": "answer"})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lend", *FILES])
def test_each_passes_the_random_play_suite(name, tmp_path):
    (file := tmp_path / f"{name}.py").write_text(
        FILES.get(name) or (ROOT / "examples" / "lend_a_die.py").read_text(encoding="utf-8"),
        encoding="utf-8",
    )
    assert "passed every check" in fracas("check", file, "--seed", 1)
