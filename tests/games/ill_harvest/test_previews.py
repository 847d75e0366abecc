"""What a player is told that a move will cost."""

import pytest

from fracas.engine.model.refusal import Refusal
from tests.games.ill_harvest.positions import asked, duel, town


@pytest.mark.parametrize(
    ("challenge", "answer", "note"),
    [
        ("5", "4 1", "4 + 1 matches the 5, and costs 1 Pain."),
        ("2", "3", "3 beats the 2, and costs no Pain."),
        (
            "2 1",
            "3",
            "3 matches the 3 with fewer dice: you Take the Advantage, and Ann takes 1 Pain.",
        ),
        ("6 5", "all", "You cannot reach the 11. You will be out, with 2 more Pain."),
    ],
)
def test_an_answer(challenge, answer, note):
    game = duel("6 5 2 1").play(f"Ann: challenge Ghoul with {challenge}")
    assert game.notes(f"Ghoul: answer {answer}") == [note]


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("2", "with 1 die, at no cost in Pain"),
        ("5", "with 2 dice, at a cost of 1 Pain"),
        ("2 1", "Take the Advantage"),
        ("6 5", "cannot reach 11, and will be overwhelmed, unless they Exhaust"),
    ],
)
def test_a_challenge(dice, told):
    (note,) = duel("6 5 2 1").notes(f"Ann: challenge Ghoul with {dice}")
    assert told in note


def test_spending_the_last_dice_is_warned_of():
    last = duel("2").preview("Ann: challenge Ghoul with 2").notes[-1]
    assert last.warning
    assert "all your dice" in last.text


def test_the_question_is_promised_no_pain():
    game = asked("cool").play("The Question: pass", "Ann: challenge The Question with 4")
    assert game.notes("The Question: answer 2 2") == ["2 + 2 matches the 4, and costs no Pain."]


def test_a_pass_that_would_draw():
    game = duel()
    assert "draw" not in game.notes("Ann: pass")[0]
    assert "draw" in game.play("Ann: pass").notes("Ghoul: pass")[0]


def test_a_roll_is_named_and_not_made():
    game = duel()
    seen = game.preview("Ann: exhaust for Wits")
    assert seen.notes[0].text == "Costs 1 Breath, leaving 2, and rolls 3 dice."
    assert (seen.needs["count"], seen.needs["sides"]) == (3, 6)
    assert game.of("Ann", "breath", "active") == (3, [6, 5, 2])


def test_shedding():
    assert town(ann={"pain": 2, "cool": 1}).notes("Ann: shed cool") == [
        "Sheds 2 Pain, leaving none.",
        "Ann’s Cool falls to 0.",
        "Ann will be barred from Cool conflicts.",
    ]


@pytest.mark.parametrize(("option", "told"), [("dies", "kills"), ("unconscious", "unconscious")])
def test_the_last_blood(option, told):
    game = duel(ghoul={"blood": 1}, npc_at_zero=option).play("GM: end for Ann")
    assert told in game.notes("Ann: injure Ghoul")[-1]


@pytest.mark.parametrize(("blood", "told"), [("1/3", "is Injured."), ("0/3", "dies.")])
def test_the_stakes_of_a_question(blood, told):
    assert town(ann={"blood": blood}).notes("Ann: question blood")[-1] == f"Lose, and Ann {told}"


def test_a_conflict_names_the_barred():
    assert "Ann is barred" in town(ann={"cool": 0}).notes("GM: conflict cool Ann vs Bob")[-1]


def test_a_preview_is_refused_as_its_move_would_be():
    with pytest.raises(Refusal, match="2 short"):
        duel().play("Ann: challenge Ghoul with 6").preview("Ghoul: answer 4")
