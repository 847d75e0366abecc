import json

import pytest
from typer.testing import CliRunner

from fracas.cli import app
from fracas.scenario.bundled import bundled
from tests.support import CASES, ROOT

DUEL = """\
game: ill-harvest
title: The grain elevator
characters:
  - {name: Ruth, traits: {Stubborn: 2}, secret: a werewolf}
  - {name: Tall Man, npc: true, traits: {Patient: 2}}
script: |
  # a comment
  GM: conflict cool Tall Man vs Ruth -- Does she give him [bold]her name?

  Ruth: bring Stubborn rolled 5 2
  Tall Man: bring Patient rolled 6 1
  Tall Man: challenge Ruth with 6
"""
SHORT_ANSWER = DUEL + "  Ruth: answer 5\n  Ruth: answer 5 2\n"


def fracas_run(*arguments):
    return CliRunner().invoke(app, ["run", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def run(tmp_path):
    def run(text, *flags):
        file = tmp_path / "scenario.yaml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return fracas_run(file, *flags)

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_every_case_meets_its_expectations(case):
    result = fracas_run(case)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_scenario_plays_by_name_and_keeps_its_secrets(name):
    result, scenario = fracas_run(name), bundled()[name].scenario
    assert result.exit_code == 0, result.output
    assert scenario.title in result.stdout
    assert not any(text and text in result.output for text in scenario.opening().secrets.values())


def test_the_story_is_told_as_plain_text():
    result = fracas_run("campfire")
    assert "Waiting for Creature, Sam, Pastor Inkfist and Daniel" in result.stdout
    assert "\x1b" not in result.stdout


def test_narration_is_never_markup(run):
    assert "give him [bold]her name?" in run(DUEL).stdout


def test_json_is_the_state(run):
    result = run(DUEL, "--json")
    state = json.loads(result.stdout)
    assert (result.exit_code, state["waiting"]) == (0, {"Ruth": "answer"})
    assert (state["out"], state["winners"], state["question"]) == ([], None, [])
    assert state["characters"]["Ruth"] == {
        "cool": 3,
        "breath": 3,
        "blood": 3,
        "pain": 0,
        "active": [5, 2],
        "winded": False,
        "status": "ok",
    }
    assert "error" not in state
    assert "werewolf" not in result.output


def test_a_refusal_gives_its_line_reason_rule_and_legal_moves(run):
    result = run(SHORT_ANSWER)
    assert result.exit_code == 1
    for told in ["line 13: move 5 is refused", "1 short of the 6", "IH-10", "Ruth: answer 5 2"]:
        assert told in result.stdout


def test_a_refusal_in_json_follows_the_last_accepted_move(run):
    result = run(SHORT_ANSWER, "--json")
    state = json.loads(result.stdout)
    error = state.pop("error")
    assert (result.exit_code, state) == (1, json.loads(run(DUEL, "--json").stdout))
    assert (error["move"], error["line"], error["code"]) == (5, 13, "answer-too-low")
    assert (error["rule"], error["legal"]) == ("IH-10", ["Ruth: answer 5 2"])


def test_the_example_as_printed_says_where_the_one_went():
    result = fracas_run(ROOT / "tests" / "cases" / "ih-campfire-as-printed.yaml")
    assert "move 18 is refused, as expected" in result.stdout
    assert "Creature’s hand has no 1: the 1 was already spent, on move 12" in result.stdout


@pytest.mark.parametrize(
    "text",
    [
        DUEL + "expect: {characters: {Ruth: {active: [5, 2], winded: false}}, winners: null}",
        DUEL + "expect: {waiting: {Ruth: answer}, out: []}",
        SHORT_ANSWER + "expect: {refused: 5}",
    ],
    ids=["in part", "waiting", "refused"],
)
def test_expectations_that_are_met(run, text):
    assert run(text).exit_code == 0


@pytest.mark.parametrize(
    ("script", "expect", "told"),
    [
        (DUEL, "characters: {Ruth: {pain: 2}}", "characters.Ruth.pain is 0, and 2 was expected"),
        (DUEL, "characters: {Ruth: {active: [5]}}", "is [5, 2], and [5] was expected"),
        (DUEL, "characters: {Ruht: {pain: 0}}", "Did you mean “Ruth”?"),
        (DUEL, "waiting: {}", "waiting is {Ruth: answer}"),
        (DUEL, "winners: []", "winners is null"),
        (DUEL, "refused: 4", "refused is null"),
        (SHORT_ANSWER, "refused: 6", "refused is 5"),
    ],
    ids=["value", "list", "name", "waiting", "null", "not refused", "another move"],
)
@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["story", "json"])
def test_expectations_that_fail(run, script, expect, told, flags):
    result = run(f"{script}expect: {{{expect}}}", *flags)
    assert result.exit_code == 1
    assert told in result.stderr


def test_a_seed_fixes_the_dice_that_the_script_does_not_give(run):
    text = DUEL.replace(" rolled 5 2", "").replace("Stubborn: 2", "Stubborn: 20")
    first, again, other = (run(f"{text}seed: {seed}", "--json").stdout for seed in (7, 7, 8))
    assert first == again != other


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(run, encoding):
    data = DUEL.replace("Ruth", "Zoë").replace("\n", "\r\n").encode(encoding)
    assert json.loads(run(data, "--json").stdout)["waiting"] == {"Zoë": "answer"}


def test_a_file_in_json(run):
    text = json.dumps({"game": "ill-harvest", "characters": [{"name": "🌽", "cool": 2}]})
    assert json.loads(run(text, "--json").stdout)["characters"]["🌽"]["cool"] == 2


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("", None, "is empty"),
        ("- a list", 1, "a list"),
        ("game: chess", 1, "ill-harvest"),
        ("game: ill-harvest\nscirpt: x", 2, "Did you mean “script”?"),
        ("game: ill-harvest\ngame: ill-harvest", 2, "twice"),
        ("game: ill-harvest\nrules:\n  pain: never", 3, "settle or carry"),
        ("game: ill-harvest\nrules:\n\tpain: carry", 3, "tab"),
        ("game: ill-harvest\nseed: soon", 2, "whole number"),
        ("game: ill-harvest\ncharacters:\n- name: A\n  blood: 4/3", 4, "more than full"),
        ("game: ill-harvest\ncharacters:\n- name: A\n- name: a", 4, "taken"),
        ("game: ill-harvest\ncharacters:\n- cool: 2", 3, "needs a name"),
        ("game: ill-harvest\nscript:\n- GM: scene", 2, "script: |"),
        ("game: ill-harvest\nexpect: 3", 2, "pairs"),
        pytest.param("[" * 100, None, "nested", id="deep"),
        pytest.param(b"PK\x03\x04", None, "archive", id="zip"),
        pytest.param(b"#" * 2_000_001, None, "limit", id="large"),
    ],
)
def test_an_unusable_file_says_where_and_why(run, text, line, told):
    result = run(text, "--json")
    error = json.loads(result.stdout)["error"]
    assert (result.exit_code, error["line"]) == (2, line)
    assert told in error["message"]
    assert told in result.stderr


def test_a_path_that_is_no_file(tmp_path):
    for path, why in ((tmp_path, "no scenario file"), (tmp_path / "none.yaml", "cannot be read")):
        result = fracas_run(path)
        assert (result.exit_code, result.stdout) == (2, "")
        assert why in result.stderr
