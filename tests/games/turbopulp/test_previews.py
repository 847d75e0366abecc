"""What a player is told before committing."""

from itertools import product

import pytest

from tests.games.turbopulp.positions import (
    FIVE,
    FOUR,
    STRONG,
    WEAK,
    crew,
    fight,
    harmed,
    result,
    story,
    warnings,
)

KILLS = ["This roll could kill Ann."]


@pytest.mark.parametrize("score", range(-1, 12))
@pytest.mark.parametrize("verb", ["roll", "test"])
def test_the_chances_are_those_of_the_hundred_throws(verb, score):
    met = [(score >= a) + (score >= b) for a, b in product(range(1, 11), repeat=2)]
    odds = f"Strong Hit {met.count(2)}% · Weak Hit {met.count(1)}% · Miss {met.count(0)}%"
    assert odds in crew().notes(f"Ann: {verb} Daring {score - 5:+}")


def test_maimed_doomed_and_a_scar_net_0_in_the_odds_the_result_and_the_log():
    game = fight(ann={"conditions": [*FOUR, "maimed"], "scars": ["Daring"]})
    parts = "Good 5, Maimed −1, Scar −1, Doomed +2"
    odds = "Strong Hit 25% · Weak Hit 50% · Miss 25%"
    assert game.notes("Ann: roll Daring")[:2] == [f"Score 5: {parts}.", odds]
    assert result(game.play("Ann: test Daring rolled 5 6")) == (5, "weak")
    assert f"score 5 ({parts})" in story(game)
    assert result(game.play("Ann: roll Daring rolled 5 5")) == (5, "strong")
    assert f"score 5 ({parts})" in story(game)


def test_a_follow_up_shows_on_a_harmful_roll_alone():
    game = fight(follow_up=True).play(f"Ann: roll Daring {STRONG}")
    assert game.notes("Ann: roll Daring +2")[0] == "Score 8: Good 5, follow-up +1, modifier +2."
    assert game.notes("Ann: test Daring")[0] == "Score 5: Good."


def test_a_roll_says_what_each_result_costs():
    game = fight(ann={"stress": 2, "armour": 1}, brute={"weapon": 3}, stress=True)
    assert game.notes("Ann: roll Daring")[2:] == [
        "A Weak Hit costs 2 Stress, which overflows into 1 Condition.",
        "A Miss costs a Condition, and puts you out.",
    ]
    assert crew().notes("Ann: roll Daring")[-1] == "A Miss costs a Condition."


@pytest.mark.parametrize(
    ("ann", "rules", "words", "deadly"),
    [
        ({"conditions": FIVE}, {}, "", True),
        ({"conditions": FIVE}, {"scars": True}, "", True),
        ({"conditions": FIVE}, {}, "+2", True),
        ({"conditions": FIVE}, {}, "+3", False),
        ({"conditions": FOUR}, {}, "", False),
        ({"conditions": FOUR}, {"stress": True}, "risking 7", False),
        ({"conditions": FOUR}, {"stress": True}, "risking 8", True),
        ({"conditions": FOUR, "armour": 1}, {"stress": True}, "risking 8", False),
        ({"conditions": FOUR}, {"stress": True, "second_condition": False}, "risking 8", False),
        ({"conditions": FOUR, "stress": 1}, {"stress": True, "damage": "d6"}, "", False),
        ({"conditions": FOUR, "stress": 2}, {"stress": True, "damage": "d6"}, "", True),
        (
            {"conditions": FOUR, "stress": 2},
            {"stress": True, "damage": "d6", "split_stress": True},
            "",
            False,
        ),
        ({"conditions": FOUR}, {"stress": True}, "-5 risking 8", False),
        ({"conditions": FOUR, "traits": ["Bold"]}, {"stress": True}, "-5 risking 8", True),
    ],
)
def test_a_roll_warns_exactly_when_it_could_kill(ann, rules, words, deadly):
    assert warnings(fight(ann=ann, **rules), f"Ann: roll Daring {words}") == KILLS * deadly


def test_the_warning_counts_the_fallback():
    game = fight(stress=True, doomed_fallback=True).play("GM: fit none")
    assert warnings(game, "Ann: roll Daring risking 7") == []
    assert warnings(game, "Ann: roll Daring risking 8") == KILLS
    assert "Doomed" in warnings(game, "GM: harm Ann")[0]


def test_a_test_never_warns():
    assert warnings(fight(ann={"conditions": FIVE}), "Ann: test Daring") == []


@pytest.mark.parametrize("line", ["Ann: mark maimed", "Ann: concede"])
def test_the_fifth_condition_is_warned_of(line):
    assert "Doomed" in warnings(harmed(ann={"conditions": FOUR}), line)[0]
    assert warnings(harmed(ann={"conditions": FOUR[:3]}), line) == []


def test_a_forced_exile_is_warned_of():
    game = harmed()
    assert warnings(game, "Ann: mark exile") == []
    assert "puts you out" in warnings(game.play("GM: fit exile"), "Ann: mark exile")[0]


def test_accepting_warns_where_the_trait_would_save():
    game = fight(ann={"conditions": FIVE, "traits": ["Bold"]}).play(f"Ann: roll Daring {WEAK}")
    assert "kills" in warnings(game, "Ann: accept")[0]
    assert warnings(game, "Ann: use Bold") == []


def test_a_d6_trait_warns_of_a_weak_hit_that_is_deadlier_than_the_miss():
    game = fight(ann={"conditions": FOUR, "traits": ["Bold"]}, stress=True, trait_bonus="d6")
    game.play("Ann: roll Daring risking 8 rolled 8 10")
    assert "Strong Hit 2 in 6, Weak Hit 2 in 6, Miss 2 in 6" in game.notes("Ann: use Bold")[0]
    assert "kills" in warnings(game, "Ann: use Bold")[0]
    assert warnings(game, "Ann: accept") == []


def test_the_gm_is_warned_of_a_blow_that_kills():
    game = fight(ann={"conditions": FIVE}, stress=True)
    assert "kills" in warnings(game, "GM: harm Ann")[0]
    assert "kills" in warnings(game, "GM: stress Ann 4")[-1]
    assert warnings(game, "GM: harm Bob") == warnings(game, "GM: stress Ann 3") == []


def test_a_misspelt_foe_is_queried_before_threat_is_spent():
    assert warnings(crew(), "GM: threat Iron Brut3") == ["Did you mean Iron Brute, from the cast?"]
    assert warnings(crew(), "GM: threat Iron Brute") == warnings(crew(), "GM: threat Door") == []
