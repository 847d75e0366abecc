"""A Sacrifice or a third party has its name apart from the narration."""

from random import Random

import pytest

from fracas.engine import limits
from fracas.lab.at_table import bot_line
from tests.games.turbopulp.positions import fight, harmed, sheet, story


@pytest.mark.parametrize("name", ["The Reds", "Man with No Name", "The naming committee"])
def test_tp_14_a_named_party_leaves_the_narration_as_narration(name):
    game = harmed().play(f"Ann: mark intervention naming {name} -- Boots on the stairs.")
    assert (game.of("Ann", "hostile"), game.last.narration) == ([name], "Boots on the stairs.")
    assert harmed().play(game.last.line).of("Ann", "hostile") == [name]


def test_tp_11_the_player_or_else_the_gm_names_the_loss():
    game = harmed().play("Ann: mark sacrifice naming Her watch -- It falls.")
    assert story(game) == "Ann offered a Sacrifice: Her watch"
    assert game.offer("GM", "Approve").choices == {}
    game.refuse("GM: approve naming Her hat", "already-named", "TP-11")
    assert sheet(game.play("GM: approve -- Ouch.")).sacrifices == ("Her watch",)

    game = harmed().play("Ann: mark sacrifice")
    assert game.offer("GM", "Approve").choices["name"].usual == "something dear"
    assert sheet(game.play("GM: approve naming Her hat -- Ouch.")).sacrifices == ("Her hat",)


def test_tp_11_a_second_loss_of_the_longest_name_is_still_a_name():
    name = "x" * limits.NAME
    game = harmed(ann={"sacrifices": [name]}).play(f"Ann: mark sacrifice naming {name}")
    second = sheet(game.play("GM: approve")).sacrifices[1]
    assert (second.endswith("(2)"), len(second) <= limits.NAME) == (True, True)


def test_a_name_that_would_be_dropped_is_refused():
    game = harmed(ann={"intervention": "The Reds"})
    game.refuse("Ann: mark hurt naming Her arm", "name-not-needed")
    game.refuse("Ann: mark intervention naming The Blues", "already-named", "TP-14")


@pytest.mark.parametrize(
    ("ann", "picks"),
    [({}, ["sacrifice", "intervention"]), ({"intervention": "The Reds"}, ["sacrifice"])],
)
def test_the_offer_asks_for_a_name_wherever_narration_would_become_one(ann, picks):
    offer = harmed(ann=ann).offer("Ann", "Mark")
    assert offer.choices["name"].needed_for == ("condition", picks)
    random = Random(1)
    for move in [*offer.moves(0), *(offer.pick(0, random) for _ in range(50))]:
        assert ("name" in move.arguments) == (move.arguments["condition"] in picks)


@pytest.mark.parametrize("bot", ["cautious", "reckless", "best", "random"])
@pytest.mark.parametrize("condition", ["sacrifice", "intervention"])
def test_a_bot_names_something_new_each_time(bot, condition):
    game = fight()
    for _ in range(4):
        game.play(f"GM: fit {condition}", "GM: harm Ann")
        game.play(bot_line("turbopulp", game.state, 0, bot))
        game.play(*["GM: approve"] * (condition == "sacrifice"), "GM: chapter")
    named = sheet(game).sacrifices + sheet(game).hostile
    assert len({name.partition(" (")[0] for name in named}) == 4
