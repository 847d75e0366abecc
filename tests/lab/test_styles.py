"""Figures assume sound play, and say so where another style would give others."""

import re

from fracas.lab.simulation.compare import Change, compare
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.styles import qualified
from fracas.lab.simulation.sums import Estimate
from fracas.lab.simulation.sweep import read_grid, sweep
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import load_scenario
from tests.support import ROOT

HEROES, ONE = load_scenario(ROOT / "examples" / "heroes.yaml"), Workers(1)


def test_a_range_is_given_only_where_intervals_do_not_meet():
    def said(low):
        found = {"sound": Estimate(0.9, 0.85, 0.95), "cautious": Estimate(0.8, 0.75, low)}
        return qualified(
            "They win. “Pain” rises.", {s: {"players_won": e} for s, e in found.items()}
        )

    assert said(0.86) == "They win. “Pain” rises."
    assert said(0.84) == (
        "They win, but the players’ style matters: they win from 80% with cautious play to 90% "
        "with sound play. “Pain” rises."
    )


def test_the_first_sentence_has_the_range_and_skill_is_sound_play_beside_plain():
    found = simulate(bundled()["tiger-express"].scenario, Plan(), 100, ONE)
    won = {style: each["players_won"]["value"] for style, each in found.json["styles"].items()}
    assert won["sound"] == found.json["rates"]["won"]["value"]
    assert re.search(rf"from {won['cautious']:.0%} with cautious play to ", found.sentences[0])
    assert found.json["fun"]["skill_matters"]["value"] == won["sound"] - won["cautious"] > 0.25


def test_sound_heroes_outlive_others_in_a_campaign():
    found = simulate(HEROES, Plan(campaign=6), 20, ONE)
    alive = {style: each["alive"]["value"] for style, each in found.json["styles"].items()}
    assert alive["sound"] > 0.8 > alive["reckless"] > alive["cautious"]
    assert "the share who live goes from " in found.sentences[0]


def test_a_rule_that_never_came_into_play_is_not_said_to_have_no_effect():
    found = compare(HEROES, Change({"doomed-fallback": True}), Plan(), 10, ONE).json
    assert (found["came_into_play"], found["no_effect"]) == (False, False)
    assert "never came into play" in found["summary"]
    swept = sweep(HEROES, Plan(), read_grid(["doomed-fallback=false,true"]), 10, ONE).json
    assert (swept["never_in_play"], swept["no_effect"]) == (["doomed-fallback"], [])


def test_in_a_campaign_the_gm_limits_what_fits_so_the_fallback_and_exile_are_measured():
    found = compare(HEROES, Change({"doomed-fallback": True}), Plan(campaign=3), 40, ONE).json
    assert found["came_into_play"]
    assert found["rates"]["exiled"]["base"] > found["rates"]["exiled"]["variant"] > 0
