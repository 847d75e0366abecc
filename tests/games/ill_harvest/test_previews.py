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
            "3 matches the 3 with fewer dice: you Take the Advantage, and Ann will take 1 Pain.",
        ),
    ],
)
def test_an_answer(challenge, answer, note):
    game = duel("6 5 2 1").play(f"Ann: challenge Ghoul with {challenge}")
    assert game.notes(f"Ghoul: answer {answer}") == [note]


def test_an_answer_that_falls_short():
    game = duel("6 5 2 1").play("Ann: challenge Ghoul with 6 5")
    told = ["You cannot reach the 11, and take 2 Pain.", "You will be out.", "Ann will win."]
    assert game.notes("Ghoul: answer all") == told


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("2", "with 1 die, for no Pain"),
        ("5", "with 2 dice, for 1 Pain"),
        ("2 1", "Take the Advantage: you take 1 Pain"),
        ("6 5", "cannot reach 11 and will be out, with 2 Pain, unless they Exhaust"),
    ],
)
def test_a_challenge(dice, told):
    assert told in duel("6 5 2 1").notes(f"Ann: challenge Ghoul with {dice}")[0]


def test_spending_the_last_dice_is_warned_of():
    last = duel("2").preview("Ann: challenge Ghoul with 2").notes[-1]
    assert last.warning
    assert "no dice left" in last.text


def test_the_question_is_promised_no_pain():
    game = asked("cool").play("The Question: pass", "Ann: challenge The Question with 4")
    assert game.notes("The Question: answer 2 2") == ["2 + 2 matches the 4, and costs no Pain."]


def test_a_pass_that_would_draw():
    game = duel()
    assert "draw" not in game.notes("Ann: pass")[-1]
    assert "draw" in game.play("Ann: pass").notes("Ghoul: pass")[-1]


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


def test_shedding_the_last_blood_is_grave():
    game = town(ann={"pain": 2, "cool": 0, "breath": 0, "blood": 1})
    *_, last = game.preview("Ann: shed blood").notes
    assert last.text == "That is Ann’s last Blood: they will be unconscious, and near death."
    assert last.grave


def test_each_move_in_a_question_at_zero_blood_says_that_losing_is_fatal():
    game = asked("blood", "0/3").play("The Question: pass")
    assert game.notes("Ann: challenge The Question with 4")[-1] == "Lose, and Ann will die."
    *_, last = game.preview("Ann: yield").notes
    assert ("Ann will die." in last.text, last.grave) == (True, True)


@pytest.mark.parametrize(
    ("blood", "told"),
    [
        ("2/3", "will be Injured."),
        ("1/3", "will lose their last Blood, and be unconscious."),
        ("0/3", "will die."),
    ],
)
def test_the_stakes_of_a_question(blood, told):
    assert town(ann={"blood": blood}).notes("Ann: question blood")[-1] == f"Lose, and Ann {told}"


def test_a_conflict_names_the_barred():
    notes = town(ann={"cool": 0}).notes("GM: conflict cool Ann vs Bob")
    assert notes[1].startswith("Ann will be out: ")
    assert "Cool" in notes[1]


def test_a_preview_is_refused_as_its_move_would_be():
    with pytest.raises(Refusal, match="2 short"):
        duel().play("Ann: challenge Ghoul with 6").preview("Ghoul: answer 4")
