import pytest

from fracas import Referee, Refusal, ScenarioError
from tests.casts import CHALLENGED


def test_a_program_can_play_a_game():
    game = Referee(CHALLENGED)
    assert next(game.legal_moves()) == "Ruth: answer 4 2"
    assert game.preview("Ruth: answer 4 1") == ["4 + 1 matches the 5, and costs 1 Pain."]
    assert game.play("Ruth: answer 4 1") == ["Ruth Answered with 4 1", "Ruth took 1 Pain."]
    assert game.state["waiting"] == {"Ruth": "turn"}


def test_faults_are_typed():
    with pytest.raises(Refusal) as refused:
        Referee(CHALLENGED).play("Ruth: answer 4")
    assert (refused.value.code, refused.value.rule) == ("answer-too-low", "IH-10")
    with pytest.raises(ScenarioError, match="Did you mean “rules”"):
        Referee(CHALLENGED | {"rule": {}})
