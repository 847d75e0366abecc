"""Each of the rulebook's numbers stands once: change it, and everything follows."""

import pytest

from fracas.web.pages.rendering import render
from tests.games.ill_harvest.positions import town


@pytest.mark.parametrize("stat", ["cool", "breath", "blood"])
def test_the_pain_that_a_hit_sheds(stat):

    game = town(ann={"pain": 9}, **{f"shed_{stat}": 7})
    assert "Sheds 7 Pain, leaving 2." in game.notes(f"Ann: shed {stat}")
    (shed,) = (each for each in game.prompt("Ann").offers if "Shed" in each.label)
    assert shed.choices["stat"].notes[stat].endswith("sheds 7")
    assert game.play(f"Ann: shed {stat}").of("Ann", "pain") == 2
    page = render("games/ill-harvest/rules.html", options=game.state.options)
    assert f"7 for {stat.capitalize()}" in page


@pytest.mark.parametrize(
    "lines",
    [
        ["GM: conflict blood Ann vs Ghoul", "Ann: bring Grit rolled 8 7"],
        ["GM: conflict blood Ann vs Ghoul", "GM: advantage Ann 1 rolled 8"],
        ["Ann: question cool rolled 8 7 2 1"],
    ],
)
def test_the_faces_of_a_die(lines):
    game = town(ann={"cool": "1/3"}, die=8).play(*lines)
    assert [(beat.dice[0], beat.sides) for beat in game.last.story if beat.dice] == [(8, 8)]
