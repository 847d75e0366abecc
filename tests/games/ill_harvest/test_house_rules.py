"""What an Answer must do and what it wins, under house rules; and dice that are not d6s."""

import pytest

from fracas.web.pages.rendering import render
from tests.games.ill_harvest.positions import duel


def rules_page(game):
    return render("games/ill-harvest/rules.html", options=game.state.options)


def test_an_answer_that_must_beat_cannot_match():
    game = duel("4 2", "4 3 1", answer_must="beat")
    assert "can Answer 4 with 2 dice, for 1 Pain" in game.notes("Ann: challenge Ghoul with 4")[0]
    prompt = game.game.prompt(game.play("Ann: challenge Ghoul with 4").state, 3)
    assert prompt.text == "Beat the 4."
    assert min(map(sum, prompt.offers[0].choices["dice"].values())) == 5
    assert "1 short of beating the 4" in game.refuse("Ghoul: answer 4", "answer-too-low")
    assert game.play("Ghoul: answer 4 1").of("Ghoul", "pain") == 1
    assert "add up to more than the Challenge" in rules_page(game)


def test_a_hand_that_can_only_match_is_overwhelmed():
    game = duel("4 2", "3 1", answer_must="beat")
    assert "cannot beat 4 and will be out" in game.notes("Ann: challenge Ghoul with 4")[0]
    game.play("Ann: challenge Ghoul with 4")
    assert game.game.prompt(game.state, 3).text == "You cannot beat the 4."
    assert "cannot beat 4" in game.refuse("Ghoul: answer 3", "overwhelmed")
    assert game.play("Ghoul: answer all").json["winners"] == ["Ann"]


def test_an_even_answer_may_take_the_advantage():
    game = duel("4 2", "5 1", even_answer="advantage")
    assert "and Take the Advantage." in game.notes("Ann: challenge Ghoul with 4")[0]
    game.play("Ann: challenge Ghoul with 4")
    assert "you Take the Advantage." in game.notes("Ghoul: answer 5")[0]
    assert game.play("Ghoul: answer 5").json["waiting"] == {"GM": "advantage"}
    assert (game.of("Ann", "pain"), game.of("Ghoul", "pain")) == (0, 0)
    assert "you Take the Advantage, and nobody takes Pain" in rules_page(game)


@pytest.mark.parametrize(
    ("die", "typed", "faces"), [(8, "82", [8, 2]), (10, "102", [10, 2]), (12, "12 1", [12, 1])]
)
def test_faces_are_read_as_the_tables_die_has_them(die, typed, faces):
    game = duel("1", "1", die=die).play(f"GM: set Ann active {typed}")
    assert game.of("Ann", "active") == faces
    assert game.play(f"Ann: challenge Ghoul with {typed}").json["challenge"]["dice"] == faces


def test_a_face_that_the_tables_die_lacks():
    game = duel("4 2", "3 1", die=4)
    assert "A d4 shows 1 to 4" in game.refuse("Ann: challenge Ghoul with 5", "impossible-face")
    assert "A d4 shows 1 to 4" in game.refuse("GM: set Ann active 5", "invalid-value")
    assert "A d4 shows 1 to 4" in game.refuse("GM: advantage Ann 1 rolled 5", "impossible-face")
