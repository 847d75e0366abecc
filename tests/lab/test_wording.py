"""What the lab says is true, and can be followed by someone new to it."""

import re

import pytest

from fracas import Referee
from fracas.lab.simulation.sums import Estimate
from tests.lab.test_what_if import DUEL, figures, fracas
from tests.support import ROOT

FEW = ("-n", 20, "--workers", 1)
HEROES = ROOT / "examples/heroes.yaml"


def said(*words, **more):
    return " ".join(fracas(*words, **more).split())


def test_dice_that_a_table_rolled_are_not_called_a_random_deal(tmp_path):
    script = ["GM: conflict cool A vs B", "A: bring T", "B: bring T"]
    (export := tmp_path / "export.json").write_bytes(Referee(DUEL | {"script": script}).export())
    assert "random deal" not in said("solve", export)
    assert "random deal" in said("solve", export, "--at", 2)


@pytest.mark.parametrize(
    "words", [["simulate"], ["compare", "--rule", "die=8"], ["sweep", "--vary", "die=6,8"]]
)
def test_bots_play_the_prepared_fight_that_the_odds_are_for(words):
    found = figures(words[0], "last-letter", *words[1:], *FEW)
    assert found["notes"][0].endswith("the first one prepared: The north field.")
    assert "whole cast" not in " ".join(found["notes"])


@pytest.mark.parametrize(
    "words",
    [
        ["simulate"],
        ["compare", "--rule", "die=8"],
        ["sweep", "--vary", "opposition=9", "--target", "won=0.5"],
    ],
)
def test_the_side_named_first_is_named(words):
    text = said(words[0], "creature", *words[1:], *FEW)
    assert "A win for Creature" in text
    assert "named first" not in text


@pytest.mark.slow
def test_a_comparison_leads_with_what_changes_most():
    many = ("-n", 100, "--workers", 1)
    upset = figures("compare", "creature", "--rule", "shed-cool=2", *many)["summary"]
    assert re.findall("“(.*?)”", upset)[0] == "Cool lost by the players"
    doom = figures("compare", HEROES, "--rule", "doomed-at=4", "--campaign", 3, *many)["summary"]
    assert "With Doom at 4 Conditions, the heroes win" in doom
    assert "The heroes lose" not in doom


def test_an_interval_that_leaves_out_zero_is_not_shown_to_touch_it():
    assert Estimate(-0.02, -0.04, -0.003).say_change(False) == "-0.020 (-0.040 to -0.003)"
    assert Estimate(-0.02, -0.04, 0.003).say_change(False) == "-0.02 (-0.04 to +0.00)"


def test_only_the_best_few_moves_are_listed():
    text = said("solve", "creature", "--seconds", 0.2)
    assert "Chance for Creature" in text
    assert re.search(r"and \d\d more, none better", text)


def test_a_mistyped_rule_is_pointed_to_the_nearest_whole_name():
    assert "Did you mean “die”?" in said("compare", "creature", "--rule", "dice=8", status=2)


def test_a_campaign_repeats_the_first_prepared_fight():
    found = figures("simulate", "sky-reliquary", "--campaign", 2, *FEW)
    assert "the first one prepared: The mooring mast." in " ".join(found["notes"])


@pytest.mark.parametrize(("n", "is_too_few"), [(8, True), (300, False)])
def test_only_enough_fights_show_that_wins_are_about_as_often(n, is_too_few):
    change = "--rule", "max-challenge-dice=3", "--bot", "reckless", "--npc-bot", "reckless"
    found = figures("compare", ROOT / "examples/duel.yaml", *change, "-n", n, "--workers", 1)
    assert found["too_few"] is is_too_few
    assert ("too few fights to tell" in found["summary"]) is is_too_few
