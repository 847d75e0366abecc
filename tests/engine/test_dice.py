from random import Random

import pytest

from fracas.engine.model.dice import DiceNeeded, RandomDice, TypedDice
from tests.support import start


def opening(seed=0):
    cast = ["{name: Ruth, traits: {Stubborn: 2, Roads: 3}}", "{name: Sam}"]
    return start("ill-harvest", cast, seed).play("GM: conflict cool Ruth vs Sam")


@pytest.mark.parametrize(
    ("faces", "code"),
    [
        ("", "dice-needed"),
        ("5", "dice-needed"),
        ("5 2 1", "too-many-dice"),
        ("521", "too-many-dice"),
        ("5 12", "impossible-face"),
        ("5 7", "impossible-face"),
        ("0 1", "impossible-face"),
        ("5 -2", "impossible-face"),
        ("5 2.5", "impossible-face"),
        ("5 two", "impossible-face"),
    ],
)
def test_too_few_too_many_or_an_impossible_face_refuses_the_line(faces, code):
    opening().refuse(f"Ruth: bring Stubborn rolled {faces}", code)


@pytest.mark.parametrize("line", ["Ruth: bring nothing", "Ruth: say", "GM: undo"])
def test_a_move_that_rolls_nothing_takes_no_faces(line):
    opening().refuse(f"{line} rolled 3 -- Hm.", "too-many-dice")


def test_a_move_is_checked_before_its_dice_are_asked_for():
    opening().play("Ruth: bring nothing").refuse("Ruth: bring Roads rolled", "out-of-turn")


def test_the_log_shows_which_dice_were_typed():
    typed = opening().play("Ruth: bring Stubborn, Roads rolled 1 2 6 4 3").last
    rolled = opening().play("Ruth: bring Stubborn, Roads").last
    assert (typed.dice, typed.typed) == ((1, 2, 6, 4, 3), True)
    assert (len(rolled.dice), rolled.typed) == (5, False)


@pytest.mark.parametrize("typed", ["65432", "654 32", "65 432", "65 43 2", "6 5432"])
def test_faces_may_be_typed_in_runs_of_any_length(typed):
    last = opening().play(f"Ruth: bring Stubborn, Roads rolled {typed}").last
    assert last.dice == (6, 5, 4, 3, 2)


def test_a_seed_fixes_the_dice_and_a_refusal_uses_none():
    game = opening(seed=7)
    game.refuse("Sam: bring Roads", "unknown-name")
    rolls = [
        each.play("Ruth: bring Stubborn, Roads").last.dice
        for each in (game, opening(7), opening(8))
    ]
    assert rolls[0] == rolls[1] != rolls[2]


def test_typed_faces_serve_each_roll_in_order_and_say_what_is_still_needed():
    dice = TypedDice(["10", "3", "4"])
    assert dice.roll(2, 10, "first") == (10, 3)
    with pytest.raises(DiceNeeded) as caught:
        dice.roll(3, 6, "second")
    assert caught.value.as_json()["needs"] == {"count": 2, "sides": 6, "why": "second"}


@pytest.mark.parametrize("sides", [6, 10])
def test_random_dice_show_every_face_and_no_other(sides):
    assert set(RandomDice(Random(1)).roll(500, sides, "")) == set(range(1, sides + 1))
