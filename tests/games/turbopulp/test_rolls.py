import pytest

from tests.games.turbopulp.positions import (
    CORE,
    FIVE,
    MISS,
    STRONG,
    WEAK,
    crew,
    fight,
    result,
    seen,
)

RANKS = ["Terrible", "Poor", "Fair", "Good", "Great", "Superb", "Spectacular"]
TRAITS = {"traits": ["Bold", "Lucky"]}


@pytest.mark.parametrize(("rank", "word"), list(enumerate(RANKS, 1)))
def test_tp_1_a_rank_is_a_word_or_a_number(rank, word):
    game = crew(ann={"skills": {"flair": word.lower(), "Piloting": rank}})
    assert result(game.play(f"Ann: test Flair {STRONG}"))[0] == rank + 1
    assert result(game.play(f"Ann: test Piloting {STRONG}"))[0] == rank + 1


@pytest.mark.parametrize("skill", CORE)
def test_tp_1_a_core_skill_left_out_is_poor(skill):
    assert result(crew(ann={"skills": {}}).play(f"Ann: test {skill} {STRONG}"))[0] == 3


def test_tp_1_other_skills_must_be_on_the_sheet():
    crew().refuse("Ann: test Piloting", "unknown-name")


@pytest.mark.parametrize("rank", [0, 8, "Grand"])
def test_tp_1_there_are_seven_ranks(rank):
    crew().refuse(f"GM: add Cy {{skills: {{Flair: {rank}}}}}", "invalid-value")


def test_tp_1_a_near_spelling_of_a_missing_core_skill_is_refused():
    game = crew()
    assert "Ferocity" in game.refuse("GM: add Cy {skills: {Ferocty: 4}}", "invalid-value")
    game.play("GM: add Cy {skills: {Ferocty: 4, Ferocity: 1}}", f"Cy: test Ferocty {STRONG}")
    assert result(game)[0] == 5


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [("5 5", "strong"), ("5 6", "weak"), ("6 5", "weak"), ("6 6", "miss"), ("1, 10", "weak")],
)
def test_tp_2_the_score_must_equal_or_beat_each_die(dice, outcome):
    assert result(crew().play(f"Ann: test Daring rolled {dice}")) == (5, outcome)


@pytest.mark.parametrize(
    ("ann", "modifier", "score"),
    [
        ({"conditions": ["maimed"]}, "", 4),
        ({"scars": ["Daring"]}, "", 4),
        ({"scars": ["Flair"]}, "", 5),
        ({"conditions": FIVE}, "", 7),
        ({}, "+1", 6),
        ({}, "-7", -2),
        ({"conditions": ["maimed"], "scars": ["Daring"]}, "+1 +2", 6),
    ],
)
@pytest.mark.parametrize("verb", ["roll", "test"])
def test_tp_2_modifiers_stack(verb, ann, modifier, score):
    assert result(crew(ann=ann).play(f"Ann: {verb} Daring {modifier} {STRONG}"))[0] == score


@pytest.mark.parametrize(
    ("dice", "code"),
    [
        ("4", "dice-needed"),
        ("4 5 6", "too-many-dice"),
        ("4 11", "impossible-face"),
        ("0 4", "impossible-face"),
    ],
)
@pytest.mark.parametrize("verb", ["roll", "test"])
def test_tp_2_typed_dice_are_two_d10(verb, dice, code):
    fight().refuse(f"Ann: {verb} Daring rolled {dice}", code)


def test_tp_2_the_table_rolls_two_d10():
    game = crew()
    rolls = [game.play("Ann: test Daring").last.dice for _ in range(60)]
    assert {len(dice) for dice in rolls} == {2}
    assert {die for dice in rolls for die in dice} == set(range(1, 11))


@pytest.mark.parametrize("verb", ["roll", "test"])
@pytest.mark.parametrize(("dice", "better"), [(MISS, "weak"), (WEAK, "strong")])
def test_tp_3_one_trait_raises_any_roll_one_step(verb, dice, better):
    game = fight(ann=TRAITS).play(f"Ann: {verb} Daring {dice}")
    assert game.waiting == {"Ann": "trait"}
    game.refuse("Bob: roll Daring", "out-of-turn", "TP-3")
    game.refuse("Ann: use Bold rolled 3", "too-many-dice")
    assert result(game.play("Ann: use Bold")) == (5, better)
    assert game.waiting.get("Ann") != "trait"
    assert game.json["out"] == []


def test_tp_3_a_strong_hit_asks_nothing():
    game = crew(ann=TRAITS).play(f"Ann: test Daring {STRONG}")
    game.refuse("Ann: use Bold", "not-asked", "TP-3")


def test_tp_3_each_trait_works_once_a_scene():
    game = crew(ann=TRAITS).play(f"Ann: test Daring {MISS}", "Ann: use Bold")
    game.play(f"Ann: test Daring {MISS}").refuse("Ann: use Bold", "trait-used", "TP-3")
    assert game.play("Ann: use Lucky", f"Ann: test Daring {MISS}").waiting == {}


def test_tp_3_accepting_keeps_the_trait_and_lets_the_roll_land():
    game = fight(ann={"traits": ["Bold"]}).play(f"Ann: roll Daring {WEAK}")
    assert game.json["obstacles"] == ["Iron Brute", "Door"]
    assert seen(game.play("Ann: accept"), "obstacles", "waiting") == (["Door"], {"Ann": "mark"})
    assert game.play("Ann: mark hurt", f"Ann: test Daring {MISS}").waiting == {"Ann": "trait"}


@pytest.mark.parametrize(("die", "outcome"), [(1, "miss"), (2, "weak"), (5, "strong")])
def test_tp_3_a_trait_may_add_a_d6(die, outcome):
    game = crew(ann=TRAITS, trait_bonus="d6").play("Ann: test Daring rolled 7 10")
    game.refuse("Ann: use Bold rolled 7", "impossible-face")
    assert result(game.play(f"Ann: use Bold rolled {die}")) == (5 + die, outcome)
    assert game.waiting == {}


@pytest.mark.parametrize("dice", [STRONG, WEAK, MISS])
def test_tp_4_a_test_gives_its_result_and_nothing_more(dice):
    game = fight(stress=True, follow_up=True)
    before = game.json
    assert game.play(f"Ann: test Daring {dice}").json | {"last_roll": None} == before
