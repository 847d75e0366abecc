"""Each of the rulebook's numbers stands once: change it, and everything follows."""

import pytest

from fracas.games.turbopulp.rules.model.options import Options
from fracas.web.pages.rendering import render
from tests.games.turbopulp.positions import MISS, STRONG, WEAK, crew, fight, harmed, result, story


@pytest.fixture
def change(monkeypatch):
    return lambda name, value: monkeypatch.setattr(Options, name, value)


def rules_page(game):
    return render("games/turbopulp/rules.html", options=game.state.options)


def told(game, line):
    return " ".join(game.notes(line))


def test_the_faces_of_a_die():
    game = crew(die=8)
    assert "Weak Hit 47%" in told(game, "Ann: test Daring")
    assert result(game.play("Ann: test Daring rolled 8 5")) == (5, "weak")
    assert game.last.story[0].sides == 8
    assert "two d8" in rules_page(game)


@pytest.mark.parametrize(
    ("name", "ann", "why"),
    [
        ("maimed_modifier", {"conditions": ["maimed"]}, "Maimed"),
        ("doomed_bonus", {"doomed": True}, "Doomed"),
    ],
)
def test_a_modifier(name, ann, why):
    game = crew(ann=ann, **{name: -3})
    assert f"Score 2 (Good 5, {why} −3)" in told(game, "Ann: test Daring")
    assert result(game.play(f"Ann: test Daring {STRONG}")) == (2, "strong")
    assert "−3 on all rolls" in rules_page(game)


def test_the_follow_up(change):
    change("follow_up_bonus", 3)
    game = fight(follow_up=True).play(f"Ann: roll Daring {STRONG}")
    assert "won +3 to follow" in story(game)
    assert "follow-up +3" in told(game, "Ann: roll Daring")
    assert result(game.play(f"Ann: roll Daring {STRONG}")) == (8, "strong")
    assert "You get +3 on" in rules_page(game)


def test_the_conditions_that_doom():
    game = harmed(ann={"conditions": ["maimed"]}, doomed_at=2, doomed_bonus=4)
    assert "Ann will be Doomed: +4 on rolls" in told(game, "Ann: mark hurt")
    assert game.play("Ann: mark hurt").of("Ann", "doomed")
    assert "Doomed: +4 on all rolls" in story(game)
    assert "With 2 Conditions" in rules_page(game)


def test_a_traits_die(change):
    change("trait_die", 8)
    game = crew(ann={"traits": ["Lucky"]}, trait_bonus="d6").play(f"Ann: test Daring {MISS}")
    assert "add a d8. Strong Hit 4 in 8" in told(game, "Ann: use Lucky")
    assert result(game.play("Ann: use Lucky rolled 8")) == (13, "strong")
    assert "adds a d8" in rules_page(game)


def test_a_blows_die(change):
    change("damage_die", 8)
    game = fight(stress=True, damage="d6")
    assert "1 to 8 Stress" in told(game, "Ann: roll Daring")
    assert "took 8 Stress" in story(game.play(f"Ann: roll Daring {WEAK} 8"))
    assert "deals a d8, less" in rules_page(game)


def test_a_weapons_number(change):
    change("weapons", {**Options.weapons, "unarmed": 3})
    game = fight(stress=True)
    assert "take 3 Stress" in told(game, "Ann: roll Daring")
    assert game.play(f"Ann: roll Daring {WEAK}").of("Ann", "stress") == 3
    assert "deals 3 unarmed, 2 one-handed or 3 two-handed, less" in rules_page(game)
