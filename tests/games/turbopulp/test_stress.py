import pytest

from tests.games.turbopulp.positions import MISS, STRONG, WEAK, crew, fight, result, seen, sheet

TOUGH = {"skills": {"Audacity": 7, "Daring": 4}}


@pytest.mark.parametrize(
    ("dice", "stress", "waiting", "out"),
    [(STRONG, 0, {}, []), (WEAK, 1, {}, []), (MISS, 0, {"Ann": "mark"}, ["Ann"])],
)
def test_tp_20_only_a_weak_hit_costs_stress(dice, stress, waiting, out):
    game = fight(stress=True).play(f"Ann: roll Daring {dice}")
    assert (game.of("Ann", "stress"), *seen(game, "waiting", "out")) == (stress, waiting, out)


@pytest.mark.parametrize("ann", [{}, {"conditions": ["maimed"]}, {"doomed": True}])
def test_tp_20_the_limit_is_the_rank_and_not_the_score(ann):
    game = crew(ann=ann, stress=True).play("GM: stress Ann 3")
    assert game.of("Ann", "stress") == 3
    assert game.play("GM: stress Ann 1").of("Ann", "stress") == 0


@pytest.mark.parametrize(
    ("brute", "ann", "bonus", "words", "stress"),
    [
        ({}, {}, 0, "", 1),
        ({"weapon": "one-handed"}, {}, 0, "", 2),
        ({"weapon": "two-handed"}, {}, 0, "", 3),
        ({"weapon": 5}, {}, 0, "", 5),
        ({"weapon": 5}, {}, 0, "against Door", 1),
        ({"weapon": 5}, {}, 0, "risking one-handed", 2),
        ({"weapon": 5}, {}, 0, "risking 0", 0),
        ({}, {}, 0, "against Door risking 4", 4),
        ({"weapon": 3}, {"vulnerable": 2, "armour": 1}, 1, "", 5),
        ({"weapon": 3, "piercing": 1}, {"armour": 2}, 0, "", 2),
        ({"weapon": 3, "piercing": 5}, {"armour": 2}, 0, "", 3),
        ({}, {"armour": 3}, 1, "", 0),
    ],
)
def test_tp_21_how_much(brute, ann, bonus, words, stress):
    game = fight(ann=TOUGH | ann, brute=brute, stress=True, damage_bonus=bonus)
    assert game.play(f"Ann: roll Daring {words} {WEAK}").of("Ann", "stress") == stress


@pytest.mark.parametrize(("words", "stress"), [("", 1), ("risking two-handed", 3)])
def test_tp_21_a_bare_danger_is_unarmed_unless_named(words, stress):
    assert crew(stress=True).play(f"Ann: roll Daring {words} {WEAK}").of("Ann", "stress") == stress


@pytest.mark.parametrize("weapon", ["unarmed", "two-handed", 9])
def test_tp_21_a_d6_replaces_any_weapons_number(weapon):
    ann = TOUGH | {"armour": 2}
    game = fight(ann=ann, brute={"weapon": weapon}, stress=True, damage="d6", damage_bonus=1)
    game.refuse(f"Ann: roll Daring {WEAK}", "dice-needed")
    game.refuse(f"Ann: roll Daring {WEAK} 7", "impossible-face")
    game.refuse(f"Ann: roll Daring {MISS} 5", "too-many-dice")
    assert game.play(f"Ann: roll Daring {WEAK} 5").of("Ann", "stress") == 4


def test_tp_21_the_gms_stress_is_lethal_and_not_adjusted():
    rules = {"damage": "d6", "damage_bonus": 3, "split_stress": True}
    game = crew(ann={"armour": 1, "vulnerable": 2}, stress=True, **rules).play("GM: stress Ann 1")
    assert (game.of("Ann", "stress", "nonlethal_stress"), game.last.dice) == ((1, 0), ())


@pytest.mark.parametrize(
    ("total", "left", "conditions"), [(3, 3, 0), (4, 0, 1), (7, 3, 1), (9, 1, 2)]
)
def test_tp_22_overflow(total, left, conditions):
    game = fight(ann={"stress": 2}, brute={"weapon": total - 2}, stress=True)
    game.play(f"Ann: roll Daring {WEAK}", *["Ann: mark hurt", "Ann: mark maimed"][:conditions])
    assert (game.of("Ann", "stress"), *seen(game, "waiting", "out")) == (left, {}, [])


@pytest.mark.parametrize(("second", "conditions"), [(True, 3), (False, 1)])
def test_tp_22_with_limit_0_each_point_is_a_condition(second, conditions):
    ann = {"skills": {"Audacity": 1}, "scars": ["Audacity"]}
    game = crew(ann=ann, stress=True, second_condition=second).play("GM: stress Ann 3")
    assert (game.of("Ann", "stress"), sheet(game).to_mark) == (0, conditions)


@pytest.mark.parametrize(("total", "left"), [(4, 0), (6, 2), (9, 3), (40, 3)])
def test_tp_23_without_a_second_condition_the_rest_stops_at_the_limit(total, left):
    game = crew(stress=True, second_condition=False).play(f"GM: stress Ann {total}")
    assert (game.play("Ann: mark hurt").waiting, game.of("Ann", "stress")) == ({}, left)


@pytest.mark.parametrize(("second", "figures"), [(True, (1, 2)), (False, (2, 1))])
def test_tp_23_the_cap_holds_for_foes(second, figures):
    game = fight(stress=True, npc_stress=True, second_condition=second)
    assert (
        game.play(f"Ann: roll Daring with 7 {WEAK}").of("Iron Brute", "stress", "taken") == figures
    )


def test_tp_23_a_follow_up_goes_to_that_heros_next_harmful_roll():
    game = fight(brute={"withstands": 9}, follow_up=True, stress=True)
    lines = [
        (f"Ann: test Daring {STRONG}", 5),
        (f"Ann: roll Daring {STRONG}", 5),
        (f"Bob: roll Daring {WEAK}", 5),
        (f"Ann: test Daring {STRONG}", 5),
        (f"Ann: roll Daring {STRONG}", 6),
        (f"Ann: roll Daring {WEAK}", 6),
        (f"Ann: roll Daring {WEAK}", 5),
    ]
    assert [(line, result(game.play(line))[0]) for line, _ in lines] == lines


@pytest.mark.parametrize(("option", "score"), [(True, 6), (False, 5)])
def test_tp_23_a_strong_hit_made_by_a_trait_wins_a_follow_up(option, score):
    game = fight(ann={"traits": ["Bold"]}, follow_up=option)
    game.play(f"Ann: roll Daring {WEAK}", "Ann: use Bold", f"Ann: roll Daring {STRONG}")
    assert result(game)[0] == score


@pytest.mark.parametrize("before", [[], ["GM: threat Door"]])
def test_tp_23_a_follow_up_does_not_reach_another_conflict(before):
    game = crew(follow_up=True).play(*before, f"Ann: roll Daring {STRONG}", "GM: threat Door")
    assert result(game.play(f"Ann: roll Daring {STRONG}"))[0] == 5


@pytest.mark.parametrize(
    ("brute", "ann", "words", "figures"),
    [
        ({}, {}, "", (1, 0)),
        ({}, {"weapon": "one-handed"}, "", (2, 0)),
        ({}, {"weapon": "one-handed"}, "with two-handed", (0, 1)),
        ({"skills": {"Audacity": 4}}, {"weapon": 4}, "", (4, 0)),
        ({"skills": {"Audacity": 4}, "stress-limit": 0}, {"weapon": 2}, "", (0, 2)),
        (
            {"stress-limit": 6, "armour": 2, "vulnerable": 2},
            {"weapon": 3, "piercing": 1},
            "",
            (4, 0),
        ),
    ],
)
def test_tp_24_a_foe_takes_stress_from_the_heros_weapon(brute, ann, words, figures):
    game = fight(ann=ann, brute=brute, stress=True, npc_stress=True, split_stress=True)
    assert (
        game.play(f"Ann: roll Daring {words} {WEAK}").of("Iron Brute", "stress", "taken") == figures
    )
    assert ("Iron Brute" in game.json["obstacles"]) == (figures[1] == 0)


@pytest.mark.parametrize(
    ("stress", "npc_stress", "dice"),
    [(True, False, WEAK), (False, True, WEAK), (True, True, STRONG)],
)
def test_tp_24_otherwise_foes_go_straight_to_conditions(stress, npc_stress, dice):
    game = fight(stress=stress, npc_stress=npc_stress).play(f"Ann: roll Daring {dice}")
    assert game.of("Iron Brute", "stress", "taken") == (0, 1)


def test_tp_24_a_plain_obstacle_takes_no_stress_and_no_die():
    game = fight(stress=True, npc_stress=True, damage="d6")
    game.play(f"Ann: roll Daring against Door {WEAK} 2")
    assert (game.json["obstacles"], game.of("Ann", "stress")) == (["Iron Brute"], 2)


def test_tp_24_the_dice_go_trait_foe_hero_and_a_fallen_foes_figures_stand():
    rules = {"npc_stress": True, "damage": "d6", "trait_bonus": "d6", "damage_bonus": 1}
    game = fight(ann={"traits": ["Bold"]}, stress=True, **rules)
    game.play("Ann: roll Daring rolled 6 10", "Ann: use Bold rolled 1 6 2")
    assert (game.json["obstacles"], game.of("Ann", "stress")) == (["Door"], 3)
    assert game.play("GM: chapter").of("Iron Brute", "stress", "taken") == (1, 2)
    assert game.play("GM: threat Brute").of("Iron Brute", "stress", "taken") == (0, 0)


@pytest.mark.parametrize(
    ("split", "risk", "tracks"),
    [
        (True, "unarmed", (0, 1)),
        (True, "1", (1, 0)),
        (True, "one-handed", (2, 0)),
        (False, "unarmed", (1, 0)),
    ],
)
def test_tp_25_the_unarmed_deal_non_lethal_stress(split, risk, tracks):
    game = crew(stress=True, split_stress=split).play(f"Ann: roll Daring risking {risk} {WEAK}")
    assert game.of("Ann", "stress", "nonlethal_stress") == tracks


def test_tp_25_the_second_track_has_the_same_limit_and_its_own_overflow():
    game = crew(ann={"stress": 3}, stress=True, split_stress=True, damage="d6")
    assert game.play(f"Ann: roll Daring {WEAK} 3").waiting == {}
    game.play(f"Ann: roll Daring {WEAK} 2", "Ann: mark hurt")
    assert (game.waiting, game.of("Ann", "stress", "nonlethal_stress")) == ({}, (3, 1))


@pytest.mark.parametrize(
    ("option", "hours", "tracks"),
    [
        ("full", "", (0, 0)),
        ("hourly", "", (2, 0)),
        ("hourly", "2", (1, 0)),
        ("hourly", "8", (0, 0)),
    ],
)
def test_tp_26_rest_works_on_both_tracks(option, hours, tracks):
    ann = {"stress": 3, "nonlethal-stress": 1, "conditions": ["hurt"]}
    game = crew(ann=ann, bob={"stress": 1}, stress=True, split_stress=True, stress_recovery=option)
    assert game.play(f"Ann: rest {hours}").of("Ann", "stress", "nonlethal_stress") == tracks
    assert (game.of("Ann", "conditions"), game.of("Bob", "stress")) == (["hurt"], 1)


@pytest.mark.parametrize("before", [[], ["Ann: concede"], ["GM: leave Ann"]])
def test_tp_26_nobody_rests_while_a_conflict_runs(before):
    fight(stress=True).play(*before).refuse("Ann: rest", "in-a-conflict", "TP-26")
