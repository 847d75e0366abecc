"""docs/scenarios.md agrees with the code."""

import re

import pytest

from fracas.engine.model.options import Options
from fracas.engine.sheets.kinds import Word
from fracas.plugins import games
from fracas.scenario.expectations import refusal_expected, unmet
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from tests.support import ROOT, start

PAGE = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
CALLED = {"ill-harvest": "Ill Harvest", "turbopulp": "TurboPulp"}


def section(heading):
    return PAGE.split(f"# {heading}\n")[1].split("\n#")[0]


def table(heading):
    rows = (line for line in section(heading).split("\n") if line.startswith("| `"))
    return [[cell.strip("`") for cell in row[2:-2].split(" | ")] for row in rows]


@pytest.mark.parametrize("name", games())
def test_the_keys_and_verbs(name):
    game, rows = games()[name], table(f"{CALLED[name]} keys")
    assert [row[0] for row in rows] == list(game.keys)
    assert all(game.keys[key].help in meaning for key, _, meaning in rows)
    words = {key: game.keys[key].kind for key, _, _ in rows if type(game.keys[key].kind) is Word}
    takes = {key: re.findall(r"[\w-]+", takes) for key, takes, _ in rows if key in words}
    assert takes == {key: list(kind.words) for key, kind in words.items()}
    verbs = table(f"{CALLED[name]} verbs") + table("Verbs of every game")
    assert verbs == [[verb.usage, verb.help] for verb in game.verbs]
    assert [usage for usage, _ in verbs if "_" in usage] == []


def test_the_table_options():
    options = [each for each in Options.declared().values() if each.of_table]
    assert table("Table options") == [[o.name, o.kind.say(o.default), o.help] for o in options]


@pytest.mark.parametrize("name", games())
def test_every_key_of_the_state_is_described(name):
    state = start(name, ["name: A", "{name: B, npc: true}"]).json
    keys = {*state, *state["characters"]["A"], *state["characters"]["B"]}
    assert keys <= set(re.findall(r"`(\w+)`", section("`fracas run`")))


def test_the_examples_play():
    examples = re.findall(r"```(?:yaml|csv)\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == 4
    for example in examples:
        scenario = parse_scenario(example.encode())
        run = play_script(scenario)
        assert unmet(scenario.expect, run) == []
        assert bool(run.refused) == refusal_expected(scenario.expect)
