"""Whatever legal move a learner makes, what the lesson then says of it is true."""

from copy import copy

import pytest

from fracas.scenario.solo.lessons import is_bare_verb, learners_move
from tests.scenario.solo.test_lessons import EVERY, Learner

BUNDLED = [each for each in EVERY if each.game.name in ("ill-harvest", "turbopulp")]


def dice(move):
    return move.arguments.get("dice", ())


def own(shown):
    return shown["characters"].get("Ruth") or shown["characters"]["Mara"]


# What advice may claim of a move, and how to tell from the move and the state after it.
CLAIMS = {
    "With no Traits": lambda move, shown: not move.arguments["traits"],
    "That is three dice": lambda move, shown: len(own(shown)["active"]) == 3,
    "bring a second Trait": lambda move, shown: len(move.arguments["traits"]) == 1,
    "fewer than five dice": lambda move, shown: len(own(shown)["active"]) < 5,
    "is a point of Pain": lambda move, shown: own(shown)["pain"] == len(dice(move)) - 2 > 0,
    "gives you a point of Pain": lambda move, shown: own(shown)["pain"] == len(dice(move)) - 2 > 0,
    "Two dice against two": lambda move, shown: len(dice(move)) == 2,
    "not fewer than his two": lambda move, shown: len(dice(move)) >= 2,
    "That is 7": lambda move, shown: sum(dice(move)) == 7,
    "He can Answer that": lambda move, shown: 0 < sum(dice(move)) <= 7,
    "by joining him": lambda move, shown: "Ruth" in shown["winners"],
    "you are out, and in Pain": lambda move, shown: shown["winners"] == ["The Dog"],
    "Breath sheds only 2": lambda move, shown: own(shown)["pain"] == 1,
    "Blood sheds only 1": lambda move, shown: own(shown)["pain"] == 2,
    "Daring’s 4": lambda move, shown: (
        (move.arguments["skill"], shown["last_roll"]) == ("Daring", {"score": 4, "outcome": "weak"})
    ),
    "A Test is for": lambda move, shown: move.verb.word == "test",
    "Conceding leaves": lambda move, shown: shown["last_conflict"] == "lost",
    "Concession takes you out": lambda move, shown: shown["last_conflict"] == "lost",
    "Concession gets you away": lambda move, shown: shown["last_conflict"] == "lost",
    "Maimed takes 1 off": lambda move, shown: "maimed" in own(shown)["conditions"],
    "Maimed still takes": lambda move, shown: "maimed" in own(shown)["conditions"],
    "That one costs you": lambda move, shown: "hurt" not in own(shown)["conditions"],
    "The Miss stands": lambda move, shown: shown["last_roll"]["outcome"] == "miss",
    "aimed at the Baron": lambda move, shown: move.arguments["obstacle"] == "The Baron",
    "The fuse is still burning": lambda move, shown: "A Lit Fuse" in shown["obstacles"],
    "The dice allow it": lambda move, shown: "A Lit Fuse" not in shown["obstacles"],
    "Passing keeps": lambda move, shown: move.verb.word == "pass",
    "Yielding gives": lambda move, shown: move.verb.word == "yield",
    # This only says what to roll, so it suits any other roll.
    "no modifier": lambda move, shown: move.verb.word == "roll",
}


def mistakes(scenario):
    """Each step, with each wrong move in it, the advice on that, and the state after it."""
    learner, game = Learner(scenario), scenario.game
    for task in scenario.solo.steps:
        state = learner.log.state
        for move in game.prompt(state, game.due(state)[0]).moves():
            if abs(move.arguments.get("modifier", 0)) <= 1:
                trying = copy(learner)
                trying.log = learner.log.snapshot()
                if (said := trying.make(move)).stage == "retry":
                    yield task, move, state, said.text, game.as_json(trying.log.state)
        learner.type(task.right[0].text)


@pytest.mark.parametrize("scenario", BUNDLED, ids=lambda each: each.title)
def test_the_advice_on_each_legal_wrong_move_is_true(scenario):
    game, found = scenario.game, list(mistakes(scenario))
    assert found
    for task, move, state, said, shown in found:
        claims = [holds for words, holds in CLAIMS.items() if words in " ".join(said.split())]
        assert claims, f"Nothing checks “{said}”"
        assert all(holds(move, shown) for holds in claims), (move.line(state), said)
        named = [line.text for line, why in task.wrong.items() if why == said]
        if named and not is_bare_verb(game, named[0]):
            assert learners_move(game, state, named[0]).arguments.items() <= move.arguments.items()
