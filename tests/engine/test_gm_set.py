"""`GM: set` as a form sends it, with each field apart."""

import pytest

from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from tests.games.ill_harvest.positions import town


def edit(changes, why=""):
    game = town()
    move = Move(GM, game.game.set_verb, {"who_field_value": (0, changes)}, why)
    return game.log.propose(move, game.dice)


def test_the_reason_for_an_edit_is_no_part_of_the_secret():
    step = edit({"secret": "A werewolf"}, "Tidying up.")
    assert (step.secrets, step.entry.narration) == ({0: "A werewolf"}, "Tidying up.")


@pytest.mark.parametrize("changes", [{"pain": "+1"}, {"cool": "+ 1"}, {"traits": [{"Grit": "+1"}]}])
def test_an_amount_to_add_is_refused(changes):
    with pytest.raises(Refusal, match="not an amount to add"):
        edit(changes)


def test_text_may_start_with_a_plus():
    assert edit({"notes": "+1 at dusk"}).state.characters[0].notes == "+1 at dusk"
