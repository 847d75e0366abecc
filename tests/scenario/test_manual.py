"""docs/scenarios.md agrees with the code."""

import re

import pytest

from fracas.plugins import games
from fracas.scenario.expectations import refusal_expected, unmet
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from tests.support import ROOT, start

PAGE = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")


def section(heading):
    return PAGE.split(f"# {heading}\n")[1].split("\n#")[0]


@pytest.mark.parametrize("name", games())
def test_no_usage_shows_a_name_from_the_code(name):
    assert [verb.usage for verb in games()[name].verbs if "_" in verb.usage] == []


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
