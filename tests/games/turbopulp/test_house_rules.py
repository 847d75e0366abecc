"""Extra Conditions, and house rules that bound one another or change during a campaign."""

import pytest

from fracas.engine.sheets.kinds import Invalid
from fracas.games.turbopulp.rules.model.options import Options
from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_cast
from fracas.web.pages.rendering import render
from tests.games.turbopulp.positions import FIVE, FOUR, STRONG, crew, harmed, result, sheet, story

EXTRAS = {"Startled": 0, "Shaken": -1}


@pytest.mark.parametrize(
    "typed",
    [
        "{Startled: 0, Shaken: -1}",
        "Startled, Shaken -1",
        "startled 0; SHAKEN −1",
        '"Startled: +0, Shaken=-1"',
        "[Startled, Shaken: -1]",
    ],
)
def test_extra_conditions_as_people_type_them(typed):
    game = crew().play(f"GM: rule extra conditions {typed}")
    assert game.state.options.extra_conditions == (("startled", 0), ("shaken", -1))
    assert "all rolls: Startled 0, Shaken -1." in story(game)
    assert crew().play(game.last.line).state.options == game.state.options


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"hurt": 1}, "a Condition already"),
        ("Shaken, shaken", "a Condition already"),
        ("Shell shocked", "one word"),
        ("<b>", "one word"),
        ({"All": 0}, "Moves use that word"),
        ({"Shaken": "lots"}, "whole number"),
        ([letter * 2 for letter in "abcdefghijklm"], "at most 12"),
    ],
)
def test_extra_conditions_that_will_not_do(typed, why):
    with pytest.raises(Invalid, match=why):
        Options.read({"extra-conditions": typed})


def test_an_extra_condition_is_marked_weighs_on_rolls_and_is_cleared():
    game = harmed(extra_conditions=EXTRAS, scene_recovery="everyone")
    assert "−1 on all rolls." in game.notes("Ann: mark shaken")
    game.play("Ann: mark shaken")
    assert "Score 4 (Good 5, Shaken −1)" in game.notes("Ann: test Daring")[0]
    assert result(game.play(f"Ann: test Daring {STRONG}")) == (4, "strong")
    assert "No more −1" in game.play("GM: scene").notes("Ann: clear shaken")[0]
    assert game.play("Ann: clear shaken").of("Ann", "conditions") == []
    page = render("games/turbopulp/rules.html", options=game.state.options)
    assert "<b>Shaken:</b> −1 on all rolls" in page


def test_an_extra_condition_fits_as_the_gm_says():
    game = harmed(extra_conditions=EXTRAS).play("GM: fit hurt startled")
    assert "Mark Hurt or Startled." in game.refuse("Ann: mark shaken", "does-not-fit")
    game.play("Ann: mark hurt", "GM: rule extra-conditions none")
    assert game.state.fits(sheet(game)) == ("hurt",)
    game.refuse("GM: fit startled", "unknown-name")


def test_a_sheet_holds_what_its_table_allows_and_can_be_saved():
    seven = [*FIVE, "maimed", "shaken"]
    game = crew(ann={"conditions": seven}, extra_conditions=EXTRAS, doomed_at=7)
    assert game.of("Ann", "doomed")
    saved = (
        parse_scenario("".join(write_cast(game.game, game.state, {}, game.log.papers)).encode())
        .opening()
        .state
    )
    assert (saved.options, saved.characters) == (game.state.options, game.state.characters)
    assert not game.play("GM: set Ann condition shaken 0").of("Ann", "doomed")
    assert "Expected hurt" in crew().refuse("GM: set Ann conditions shaken", "invalid-value")
    few = crew(doomed_at=1).refuse("GM: set Ann conditions hurt, exile", "invalid-value")
    assert "The second Condition cannot be marked" in few


def test_doom_must_be_within_reach():
    with pytest.raises(Invalid, match="only 6 Conditions"):
        Options.read({"doomed-at": 7})
    game = crew(extra_conditions="Startled", doomed_at=7)
    assert "Lower doomed-at" in game.refuse("GM: rule extra-conditions none", "invalid-value")


def test_a_new_rule_takes_no_mark_off_a_sheet():
    game = crew(ann={"conditions": ["hurt", "shaken"]}, extra_conditions=EXTRAS)
    dropped = game.refuse("GM: rule extra-conditions Startled", "invalid-value")
    assert "Ann’s sheet has Shaken marked" in dropped
    assert "Ann’s sheet has two Conditions" in game.refuse("GM: rule doomed-at 1", "invalid-value")
    game.play("GM: rule extra-conditions Shaken -3", f"Ann: test Daring {STRONG}")
    assert result(game) == (2, "strong")


def test_doom_falls_at_once_and_lifts_only_with_a_scene():
    game = crew(ann={"conditions": FOUR}).play("GM: rule doomed-at 4")
    assert "Ann became Doomed" in story(game)
    assert game.play("GM: rule doomed-at 6").of("Ann", "doomed")
    assert not game.play("GM: scene", "Ann: clear hurt").of("Ann", "doomed")


def test_stored_options_are_never_refused():
    options = Options().restored({"doomed-at": 9, "extra-conditions": "<b>", "die": 100})
    assert (options.doomed_at, options.extra_conditions, options.die) == (9, (), 20)
