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


def grave(game, line):
    return [note.text for note in game.preview(line).notes if note.grave]


def could_kill(game, line):
    return any(text.endswith("die.") for text in grave(game, line))


@pytest.mark.parametrize("score", range(-1, 12))
def test_the_chances_are_those_of_the_hundred_throws(score):
    met = [(score >= a) + (score >= b) for a, b in product(range(1, 11), repeat=2)]
    odds = f"Strong Hit {met.count(2)}% · Weak Hit {met.count(1)}% · Miss {met.count(0)}%"
    assert odds in crew().notes(f"Ann: test Daring {score - 5:+}")
    lead, *costs = crew().notes(f"Ann: roll Daring {score - 5:+}")
    assert lead.endswith(f": {100 - met.count(0)}% to hit.")
    possible = [(name, n) for name, n in (("Weak Hit", met.count(1)), ("Miss", met.count(0))) if n]
    assert costs == [f"{name} {n}%: you mark a Condition." for name, n in possible]


def test_maimed_doomed_and_a_scar_net_0_in_the_odds_the_result_and_the_log():
    game = fight(ann={"conditions": [*FOUR, "maimed"], "scars": ["Daring"]})
    parts = "Good 5, Maimed −1, Scar −1, Doomed +2"
    odds = "Strong Hit 25% · Weak Hit 50% · Miss 25%"
    assert game.notes("Ann: test Daring")[:2] == [f"Score 5 ({parts}): 75% to hit.", odds]
    assert game.notes("Ann: roll Daring")[0].startswith(f"Score 5 ({parts}): 75% to hit")
    assert result(game.play("Ann: test Daring rolled 5 6")) == (5, "weak")
    assert f"score 5 ({parts})" in story(game)
    assert result(game.play("Ann: roll Daring rolled 5 5")) == (5, "strong")
    assert f"score 5 ({parts})" in story(game)


def test_a_follow_up_shows_on_a_harmful_roll_alone():
    game = fight(follow_up=True).play(f"Ann: roll Daring {STRONG}")
    assert game.notes("Ann: roll Daring +2")[0].startswith(
        "Score 8 (Good 5, follow-up +1, modifier +2)"
    )
    assert game.notes("Ann: test Daring")[0] == "Score 5 (Good): 75% to hit."


def test_a_roll_says_what_each_result_costs():
    game = fight(ann={"stress": 2, "armour": 1}, brute={"weapon": 3}, stress=True)
    assert game.notes("Ann: roll Daring") == [
        "Score 5 (Good): 75% to hit and overcome Iron Brute.",
        "Weak Hit 50%: you take 2 Stress (1 Condition).",
        "Miss 25%: you mark a Condition and are out.",
    ]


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
    assert could_kill(fight(ann=ann, **rules), f"Ann: roll Daring {words}") == deadly


def test_the_warning_counts_the_fallback():
    game = fight(stress=True, doomed_fallback=True).play("GM: fit none")
    assert not could_kill(game, "Ann: roll Daring risking 7")
    assert could_kill(game, "Ann: roll Daring risking 8")
    assert "Doomed" in warnings(game, "GM: harm Ann")[0]


def test_a_test_never_warns():
    assert warnings(fight(ann={"conditions": FIVE}), "Ann: test Daring") == []


@pytest.mark.parametrize("line", ["Ann: mark maimed", "Ann: concede"])
def test_the_fifth_condition_is_warned_of(line):
    assert "Doomed" in warnings(harmed(ann={"conditions": FOUR}), line)[0]
    assert "Doomed" not in " ".join(harmed(ann={"conditions": FOUR[:3]}).notes(line))


def test_a_forced_exile_is_warned_of():
    game = harmed()
    assert warnings(game, "Ann: mark exile") == []
    assert grave(game.play("GM: fit exile"), "Ann: mark exile") == ["Ann will be out."]


def test_a_sacrifice_that_waits_keeps_a_hero_in_until_it_is_vetoed():
    game = harmed().play("Ann: mark sacrifice naming A hat")
    assert grave(game, "GM: fit exile") == []
    assert "put them out" in grave(game.play("GM: fit exile"), "GM: veto")[0]


def test_accepting_warns_where_the_trait_would_save():
    game = fight(ann={"conditions": FIVE, "traits": ["Bold"]}).play(f"Ann: roll Daring {WEAK}")
    assert grave(game, "Ann: accept") == ["You die."]
    assert warnings(game, "Ann: use Bold") == []


def test_a_d6_trait_warns_of_a_weak_hit_that_is_deadlier_than_the_miss():
    game = fight(ann={"conditions": FOUR, "traits": ["Bold"]}, stress=True, trait_bonus="d6")
    game.play("Ann: roll Daring risking 8 rolled 8 10")
    lead, weak, miss = game.notes("Ann: use Bold")
    assert "4 in 6 to hit" in lead
    assert (weak[:16], miss[:12]) == ("Weak Hit 2 in 6:", "Miss 2 in 6:")
    assert grave(game, "Ann: use Bold") == [weak]
    assert could_kill(game, "Ann: use Bold")
    assert not could_kill(game, "Ann: accept")


def test_the_gm_is_warned_of_a_blow_that_kills():
    game = fight(ann={"conditions": FIVE}, stress=True)
    assert "kills" in warnings(game, "GM: harm Ann")[0]
    assert "kills" in warnings(game, "GM: stress Ann 4")[-1]
    assert warnings(game, "GM: harm Bob") == warnings(game, "GM: stress Ann 3") == []


def test_a_misspelt_foe_is_queried_before_threat_is_spent():
    assert warnings(crew(), "GM: threat Iron Brut3") == ["Did you mean Iron Brute, from the cast?"]
    assert warnings(crew(), "GM: threat Iron Brute") == warnings(crew(), "GM: threat Door") == []


def test_dice_that_no_rule_asked_for_do_not_speak_of_an_open_roll():
    assert not any("open roll" in note for note in fight().notes("Ann: throw 2d6"))
