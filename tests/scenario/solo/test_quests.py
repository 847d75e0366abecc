"""Quests go from fight to fight, and end."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.quests import play_quest
from fracas.engine.model.dice import RandomDice
from fracas.scenario.bundled import bundled
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from fracas.scenario.solo.starting import guide_of, start_alone
from tests.support import replayed

DICE = RandomDice(Random(1))
QUEST = """\
game: turbopulp
characters: [Mara, {name: Baron, npc: true}]
quest:
  difficulties:
    - name: Easy
    - name: Hard
      characters: {baron: {Withstands: 2}}
  fights:
    - title: The gate
      story: A gate.
      script: ["GM: threat Gate"]
      setback: You climb the wall.
    - title: The hall
      story: A hall.
      script: ["GM: scene", "GM: threat Baron"]
  won: Hurrah.
  lost: Alas.
"""
STRONG, MISS = "Mara: roll Flair rolled 1 1", "Mara: roll Flair rolled 9 9"


def played(*lines, text=QUEST, difficulty=""):
    log = start_alone(replace(parse_scenario(text.encode()), difficulty=difficulty), DICE).log
    guide = guide_of(log[0])
    for line in ("", *lines):
        if line == "go on":
            step = guide.go_on(log, DICE)
        else:
            step = guide.propose(log, log.game.read(log.state, line or "GM: say -- So."), DICE)
        while step:
            log.append(step.entry, step.state)
            step = guide.scripted(log, DICE)
    return guide.coaching(log).stage, log[log.head].narration, log.game.as_json(log.state)


def test_the_story_waits_for_the_player():
    assert played()[:2] == ("ready", "A gate.")
    assert played("go on", "go on")[2]["obstacles"] == ["Gate"]


def test_winning_the_last_fight_wins():
    assert played("go on", STRONG, "go on", STRONG)[:2] == ("won", "Hurrah.")


def test_a_setback_goes_on_with_the_harm_and_a_last_loss_ends_it():
    first = ("go on", MISS, "Mara: mark hurt")
    assert played(*first)[:2] == ("ready", "You climb the wall. A hall.")
    assert played(*first, "go on")[2]["characters"]["Mara"]["conditions"] == ["hurt"]
    assert played(*first, "go on", MISS, "Mara: mark maimed")[:2] == ("lost", "Alas.")


def test_a_loss_with_no_setback_ends_it():
    text = QUEST.replace("      setback: You climb the wall.\n", "")
    assert played("go on", MISS, "Mara: mark hurt", text=text)[:2] == ("lost", "Alas.")


def test_a_death_ends_it_despite_a_setback():
    assert played("go on", "GM: set Mara doomed true", MISS)[:2] == ("lost", "Alas.")


def test_a_script_waits_while_the_player_owes_a_choice():
    doomed = ("go on", STRONG, "GM: set Mara {conditions: [hurt], doomed: true}", "go on")
    assert played(*doomed)[2]["waiting"] == {"Mara": "clear"}
    assert played(*doomed, "Mara: clear hurt")[2]["obstacles"] == ["Baron"]


def test_a_script_that_cannot_be_played_ends_it_and_says_why():
    stage, told, _ = played("go on", STRONG, "GM: set threat 0", "go on")
    assert stage == "lost"
    assert "The pool is empty" in told


def test_a_difficulty_changes_sheets():
    assert played("go on", STRONG, "go on", STRONG, difficulty="hard")[0] == "playing"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["last-letter", "tiger-express"])
def test_a_bundled_quest_has_both_endings_and_its_hardest_is_harder(name):
    scenario, wins = bundled()[name].scenario, []
    for level in scenario.solo.difficulties[::2]:
        start, random = start_alone(replace(scenario, difficulty=level.name), DICE).log, Random(1)
        told = [play_quest(start, random)[-1].narration for _ in range(25)]
        assert set(told) <= {scenario.solo.won, scenario.solo.lost}
        wins.append(told.count(scenario.solo.won))
    assert wins[0] > wins[1] > 0


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("  won: Hurrah.\n", "", 3, "Add “won:”"),
        ("baron:", "Barron:", 6, "Hard: .*Did you mean “Baron”"),
        ("Withstands: 2", "Withstands: lots", 6, "Hard: .*Expected a whole number"),
        ("name: Hard", "name: easy", 3, "the same name"),
        ("GM: threat Gate", "GM: thret Gate", 11, "is refused"),
        (', "GM: threat Baron"', "", 15, "starts no fight"),
        ("A hall.", "A hall.\n      setback: Oh.", 3, "last fight decides"),
        ("GM: threat Gate", "GM: set Baron secret A coward", 11, "no GM to keep a secret"),
    ],
)
def test_a_faulty_quest_is_told_with_its_line(old, new, line, message):
    assert old in QUEST
    with pytest.raises(ScenarioError, match=message) as caught:
        start_alone(parse_scenario(QUEST.replace(old, new).encode()), DICE)
    assert caught.value.line == line


def test_playing_again_keeps_the_notebook_and_the_scenes():
    papers = 'notebook: [{title: Map}]\nscenes: [{title: Go, script: ["GM: threat Gate"]}]'
    text = QUEST.replace("GM: threat Gate", "GM: run Go") + papers
    first = start_alone(parse_scenario(text.encode()), DICE).log
    again = start_alone(guide_of(replayed(first)[0]).scenario, DICE).log
    assert (again.papers.pages, again.papers.scenes) == (first.papers.pages, first.papers.scenes)
    assert [scene.title for scene in again.papers.prepared] == ["Go"]


def test_a_quest_may_be_under_the_key_adventure():
    creature = bundled()["creature"]
    older = creature.text.replace("\nquest:", "\nadventure:")
    assert older != creature.text
    assert parse_scenario(older.encode()).solo == creature.scenario.solo
