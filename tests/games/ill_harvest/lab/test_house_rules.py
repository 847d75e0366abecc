"""Exact answers under house rules, against brute force over the real rules."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.kit import KIT
from fracas.games.ill_harvest.lab.odds import odds
from fracas.games.ill_harvest.lab.solve import solve
from fracas.lab.settings import LabSettings
from tests.games.ill_harvest.lab.brute_force import BruteForce
from tests.games.ill_harvest.lab.test_solver_agrees import (
    SEEDED,
    check_against_brute_force,
    positions,
)
from tests.games.ill_harvest.positions import duel
from tests.sizes import sized, slow


def house_rules(*dice):
    return st.fixed_dictionaries(
        {
            "die": st.sampled_from(dice),
            "answer_must": st.sampled_from(["beat", "match"]),
            "even_answer": st.sampled_from(["nothing", "advantage"]),
            "shed_cool": st.integers(1, 4),
        }
    )


def ends(options):
    """Brute force cannot follow a fight that comes back to where it was."""
    return options.even_answer == "nothing" or options.advantage_dice < 2


@settings(SEEDED, max_examples=sized(5, 20))
@given(positions(st.just(2), st.just(4), st.integers(0, 2), house=house_rules(8, 6, 3, 2)))
def test_duels(game):
    assume(ends(game.state.options))
    check_against_brute_force(game)


@settings(SEEDED, max_examples=sized(2, 8))
@given(positions(st.just(2), st.integers(3, 4), st.just(1), house=house_rules(20, 12, 7)))
def test_large_dice(game):
    check_against_brute_force(game)


@settings(SEEDED, max_examples=sized(5, 20))
@given(positions(st.integers(3, 4), st.integers(4, 5), st.integers(0, 1), house=house_rules(4, 3)))
def test_brawls(game):
    check_against_brute_force(game)


@settings(SEEDED, max_examples=sized(2, 10))
@given(positions(st.integers(2, 3), st.just(3), st.integers(0, 1), True, house_rules(3, 4)))
def test_exhausting(game):
    check_against_brute_force(game, exhaust=True)


@settings(SEEDED, max_examples=sized(2, 5))
@given(house_rules(4, 5, 3), st.integers(0, 1))
def test_odds(rules, advantage):
    rules |= {"advantage_dice": advantage}
    brute, values = BruteForce(duel("1", "1", **rules).state), []
    for first, second, third in product(range(1, rules["die"] + 1), repeat=3):
        values.append(brute.value(duel(f"{first} {second}", str(third), **rules).state))
    found = odds(duel("1 1", "1", **rules).log, LabSettings(exhaust=False)).json
    assert Fraction(found["fractions"]["value"]) == sum(values) / len(values)


@pytest.mark.parametrize(
    "rule",
    [
        {"die": 4},
        {"answer_must": "beat"},
        {"even_answer": "advantage", "die": 2},
        {"max_challenge_dice": 1},
        {"max_challenge_dice": "none"},
        {"advantage_dice": 0},
        *slow({"die": 8}, {"die": 12}, {"advantage_dice": 2}),
    ],
)
def test_each_rule_with_a_trait_in_reserve_on_both_sides(rule):
    one, rules = {"traits": {"Luck": 1}}, {"die": 3, "advantage_dice": 1} | rule
    found = check_against_brute_force(duel("2 1", "2 1", ann=one, ghoul=one, **rules), exhaust=True)
    assert len({each["value"] for each in found["alternatives"]}) > 1


@pytest.mark.parametrize(("hand", "must"), [("12 1", "match"), ("11 1", "beat")])
def test_a_hint_plays_by_them(hand, must):
    alone, rules = {"traits": {}}, {"die": 12, "answer_must": must, "max_challenge_dice": 1}
    game = duel(hand, "10 1", ann=alone, ghoul=alone, **rules)
    advice = KIT.advise(game.state, GAME.due(game.state)[0], LabSettings())
    assert advice.value > 0.99
    game.play(advice.move.line(game.state))
    assert game.play("Ghoul: answer all").json["winners"] == ["Ann"]


class Rounds(BruteForce):
    """Brute force for play that can go round: a position is worth what the last round made it."""

    def __init__(self, state, unknown):
        super().__init__(state)
        self.last, self.unknown, self.states = {}, unknown, {}

    def value(self, state):
        if not state.conflict:
            return float(super().value(state))
        self.states.setdefault(key := self.key(state), state)
        return self.last.get(key, self.unknown)

    def settled(self, state):
        self.value(state)
        while True:
            before = dict(self.last)
            for key, each in reversed(list(self.states.items())):
                choose = max if self.mover(each) in self.first else min
                self.last[key] = choose(self.after(each, move) for move in self.moves(each))
            if len(before) == len(self.states) and before == pytest.approx(self.last, abs=1e-10):
                return self.value(state)


def test_even_answers_can_go_round_and_still_have_a_value():
    game = duel("3 1", "3 2", die=3, even_answer="advantage", max_challenge_dice=1)
    found = solve(game.log, LabSettings(exhaust=False)).json
    assert found["exact"]
    assert found["value"] == pytest.approx(Rounds(game.state, 0.5).settled(game.state), abs=1e-8)


def test_a_roll_that_falls_in_too_many_ways_is_estimated():
    game = duel("8 5", "8 7 2", ann={"traits": {"Grit": 5}}, die=20)
    assert not solve(game.log, LabSettings(seconds=0.2)).json["exact"]
