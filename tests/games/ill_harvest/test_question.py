import pytest

from tests.games.ill_harvest.positions import asked, duel, town

STATS = ["cool", "breath", "blood"]
WIN = ["The Question: yield"]
LOSE = ["The Question: pass", "Ann: yield"]
TAKE_PAIN = ["The Question: challenge Ann with 5", "Ann: answer 4 1", "Ann: exhaust for Luck"]


def test_ih_18_the_question_rolls_four_dice_and_has_the_first_turn():
    game = asked("cool")
    assert (game.json["question"], game.waiting) == ([5, 3, 2, 2], {"The Question": "turn"})


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("Ann: question cool", 6),
        ("GM: question Ann cool", 6),
        ("GM: question Ann cool against 1", 1),
    ],
)
def test_ih_18_it_rolls_question_dice_or_as_many_as_the_gm_says(line, dice):
    game = town(ann={"cool": "1/3"}, question_dice=6).play(line)
    assert (len(game.json["question"]), game.waiting) == (dice, {"Ann": "bring"})


def test_ih_18_only_the_gm_names_its_dice_and_at_least_one():
    game = town(ann={"cool": "1/3"})
    game.refuse("GM: question Ann cool against 0", "invalid-value")
    game.refuse("Ann: question cool against 1", "malformed")


def test_ih_18_only_on_a_stat_below_full_and_outside_a_conflict():
    town().refuse("Ann: question cool", "stat-full", "IH-18")
    duel().play("GM: set Cy cool 1").refuse("Cy: question cool", "out-of-turn")


def test_ih_18_once_for_each_stat_in_a_scene():
    game = asked("cool").play("GM: end", "GM: set Ann blood 2")
    game.refuse("Ann: question cool", "already-asked", "IH-18")
    game.refuse("GM: question Ann cool", "already-asked", "IH-18")
    game.play("Ann: question blood", "GM: end", "GM: scene", "Ann: question cool")
    assert game.waiting == {"Ann": "bring"}


def test_ih_18_the_question_has_no_traits_and_takes_no_pain():
    game = asked("cool")
    game.refuse("The Question: exhaust for Grit", "unknown-name")
    game.play("The Question: pass", "Ann: challenge The Question with 4")
    game.play("The Question: answer 2 2", "GM: end")
    assert game.waiting == {}


def test_ih_18_the_question_is_out_when_its_dice_are_gone():
    game = town(ann={"cool": "1/3"}).play("GM: question Ann cool against 1 rolled 1")
    game.play("Ann: bring Grit rolled 4 1", "The Question: challenge Ann with 1", "Ann: answer 1")
    assert (game.json["winners"], game.json["question"]) == (["Ann"], [])


@pytest.mark.parametrize("stat", STATS)
def test_ih_18_nobody_is_barred(stat):
    assert asked(stat, "0/3").play("The Question: pass").waiting == {"Ann": "turn"}


def test_ih_18_the_last_breath_may_be_spent():
    game = asked("breath").play("The Question: pass", "Ann: exhaust for Luck")
    assert (game.of("Ann", "breath"), game.waiting) == (0, {"Ann": "turn"})


def test_ih_18_nobody_joins_the_order_is_fixed_and_no_pain_is_shed():
    game = asked("cool")
    game.refuse("GM: join Bob with Ann", "nobody-joins", "IH-18")
    game.refuse("GM: order Ann, The Question", "fixed-order", "IH-18")
    game.play(*TAKE_PAIN).refuse("Ann: shed breath", "in-a-question", "IH-18")


@pytest.mark.parametrize(("moves", "winner"), [(WIN, "Ann"), (LOSE, "The Question")])
def test_ih_18_there_is_no_winners_choice(moves, winner):
    game = asked("blood", "2/3").play(*moves)
    assert (game.json["winners"], game.waiting) == ([winner], {})


@pytest.mark.parametrize(("rules", "pain"), [({}, 3), ({"question_pain": "dropped"}, 2)])
def test_ih_18_its_pain_is_kept_or_dropped_and_older_pain_stays(rules, pain):
    game = asked("cool", **rules).play("GM: undo 2", "GM: set Ann pain 2")
    game.play("Ann: question cool rolled 5 3 2 2", "Ann: bring Grit rolled 4 1")
    game.play(*TAKE_PAIN, "GM: end")
    assert (game.of("Ann", "pain"), game.waiting) == (pain, {"Ann": "shed"})


def test_ih_18_the_unconscious_take_no_pain():
    assert asked("blood", "0/3").play(*TAKE_PAIN).of("Ann", "pain") == 0


@pytest.mark.parametrize("stat", STATS)
def test_ih_19_a_won_stat_rises_now_and_at_each_scene_until_full(stat):
    game = asked(stat, "0/3").play(*WIN)
    assert game.of("Ann", stat, "status") == (1, "ok")
    assert [game.play("GM: scene").of("Ann", stat) for _ in range(3)] == [2, 3, 3]
    assert game.play(f"GM: set Ann {stat} 1", "GM: scene").of("Ann", stat) == 1


@pytest.mark.parametrize(
    ("rules", "cool"), [({}, [2, 3]), ({"question_cool_loss": "zero"}, [0, 0])]
)
def test_ih_19_lost_cool_stays_or_is_emptied_and_stops_recovering(rules, cool):
    game = asked("cool", "0/3", **rules).play(*WIN, "GM: scene")
    game.play("Ann: question cool", "GM: end for The Question")
    assert [game.of("Ann", "cool"), game.play("GM: scene").of("Ann", "cool")] == cool


def test_ih_19_lost_breath_winds_them_until_they_rest():
    game = asked("breath").play(*LOSE, "GM: scene")
    assert game.of("Ann", "breath", "winded") == (1, True)
    assert game.play("Ann: rest").of("Ann", "breath", "winded") == (1, False)


def test_ih_19_only_those_outside_the_conflict_may_rest():
    game = duel(kind="cool", ann={"winded": True}).play("GM: set Cy winded", "Cy: rest")
    assert game.of("Cy", "winded") is False
    game.refuse("Ann: rest", "in-a-conflict", "IH-19")
    assert game.play("GM: end for Ghoul", "Ann: rest").of("Ann", "winded") is False


@pytest.mark.parametrize(
    ("blood", "after"), [("2/3", (1, "ok")), ("1/3", (0, "unconscious")), ("0/3", (0, "dead"))]
)
def test_ih_19_lost_blood_injures_or_at_zero_kills(blood, after):
    assert asked("blood", blood).play(*LOSE).of("Ann", "blood", "status") == after


@pytest.mark.parametrize("stat", STATS)
def test_ih_19_a_draw_changes_nothing(stat):
    game = asked(stat).play("The Question: pass", "Ann: pass", "GM: scene")
    assert game.of("Ann", stat, "winded", "status") == (1, False, "ok")


def test_ih_19_the_result_comes_before_the_reckoning():
    game = asked("cool", "0/3").play(*TAKE_PAIN, "GM: end for Ann")
    assert (game.of("Ann", "cool"), game.waiting) == (1, {"Ann": "shed"})
    assert asked("blood").play(*TAKE_PAIN, "Ann: yield").waiting == {}


def test_ih_19_a_scene_begins_only_outside_a_conflict():
    duel().refuse("GM: scene", "out-of-turn")
