"""A saved cast comes back as it stood, whatever the options."""

from itertools import product

import pytest

from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_cast
from tests.support import start

AT_ZERO = ("dies", "unconscious")


def reopened(game):
    return (
        parse_scenario("".join(write_cast(game.game, game.state, {}, game.log.papers)).encode())
        .opening()
        .state
    )


@pytest.mark.parametrize(("then", "now"), list(product(AT_ZERO, repeat=2)))
def test_each_status_in_ill_harvest(then, now):
    settings = ["status ok", "status unconscious", "status dead", "blood 0", "blood 0/0", "winded"]
    cases = list(enumerate(product((True, False), settings)))
    cast = [{"name": f"No {number}", "npc": npc} for number, (npc, _) in cases]
    game = start("ill-harvest", cast, npc_at_zero=then)
    game.play(*(f"GM: set No {number} {setting}" for number, (_, setting) in cases))
    game.play(f"GM: rule npc-at-zero {now}")
    assert game.of("No 1", "status") == "unconscious"
    assert reopened(game).cast == game.state.cast


def test_a_stat_goes_on_recovering():
    game = start("ill-harvest", ["{name: Ruth, cool: 0/4, traits: {Calm: 1}}"])
    game.play("GM: question Ruth cool against 1 rolled 1", "Ruth: bring Calm rolled 6")
    game.play("GM: end for Ruth")
    assert reopened(game).cast[0].recovering == ("cool",)


@pytest.mark.parametrize(
    ("sheet", "status"),
    [("blood: 0", "dead"), ("blood: 0, status: unconscious", "unconscious"), ("blood: 1", "ok")],
)
def test_a_new_foe_at_zero_blood_is_dead_unless_its_sheet_says_otherwise(sheet, status):
    game = start("ill-harvest", [])
    game.play(f"GM: add Dog {{npc: true, pain: 2, recovering: [cool, blood], {sheet}}}")
    assert game.of("Dog", "status", "pain") == (status, 2 if status == "ok" else 0)
    assert game.state.cast[0].recovering == (("blood",) if status == "unconscious" else ())


@pytest.mark.parametrize(("stress", "scars", "fallback"), list(product((True, False), repeat=3)))
def test_each_status_in_turbopulp(stress, scars, fallback):
    settings = ["status dead", "doomed", "conditions [hurt, exile]", "scars [Audacity]", "stress 1"]
    cast = [{"name": f"No {number}"} for number in range(len(settings))]
    rules = {"stress": stress, "scars": scars, "doomed_fallback": fallback, "doomed_at": 2}
    game = start("turbopulp", [*cast, "{name: Lurker, npc: true, hidden: true}"], **rules)
    game.play(*(f"GM: set No {number} {setting}" for number, setting in enumerate(settings)))
    assert (game.of("No 0", "status"), game.of("No 2", "doomed")) == ("dead", True)
    assert reopened(game).cast == game.state.cast
