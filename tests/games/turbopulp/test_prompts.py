"""What a card says, and which moves it shows at once."""

from fractions import Fraction
from itertools import product

import pytest

from fracas.games.turbopulp.rules.model.wording import percent
from tests.games.turbopulp.positions import FIVE, FOUR, MISS, STRONG, WEAK, crew, fight, harmed


def card(game, name):
    return game.prompt(name).text, game.usual(name)


def test_the_usual_move_is_a_roll_in_a_conflict_and_else_a_test():
    assert card(fight(ann={"luck": 2}), "Ann") == ("Roll when you are ready.", ["Roll"])
    assert crew(ann={"luck": 2, "stress": 1}).usual("Ann") == ["Test"]


def test_the_obstacle_is_picked_on_the_table():
    against = fight().offer("Ann", "Roll").choices["obstacle"]
    assert (against.on_table, against.is_preset, against.options[0]) == (True, True, "Iron Brute")


@pytest.mark.parametrize("label", ["Roll", "Test"])
def test_each_skill_has_the_score_and_the_chance_of_that_very_roll(label):
    ann = {"conditions": ["maimed"], "scars": ["Flair"], "skills": {"Flair": 1, "Daring": 7}}
    game = fight(ann=ann, follow_up=True).play(f"Ann: roll Daring {STRONG}")
    for skill, note in game.offer("Ann", label).choices["skill"].notes.items():
        moves = (
            game.read(f"Ann: {label} {skill} rolled {a} {b}")
            for a, b in product(range(1, 11), repeat=2)
        )
        rolls = [game.game.decide(game.state, move, game.dice).state.last_roll for move in moves]
        assert note == f"{rolls[0].score} · {sum(roll.outcome != 'miss' for roll in rolls)}%"


def test_only_what_is_certain_is_called_certain():
    chances = [Fraction(n, 400) for n in (0, 1, 399, 400)]
    assert list(map(percent, chances)) == ["0%", "1%", "99%", "100%"]


def test_choices_between_peers():
    game = fight(ann={"traits": ["Bold"]}).play(f"Ann: roll Daring {WEAK}")
    assert card(game, "Ann") == ("A Weak Hit: use a Trait?", ["Use a Trait", "Accept the roll"])
    assert card(game.play("Ann: accept"), "Ann") == ("Harm: mark 1 Condition.", ["Mark"])
    assert game.play("Ann: mark sacrifice").usual("GM") == ["Approve", "Veto"]
    assert harmed(ann={"conditions": FIVE}, scars=True).usual("Ann") == ["Take a Scar", "Die"]


def test_the_gm_is_shown_two_moves_at_most():
    assert crew().usual("GM") == ["Spend Threat", "New scene"]
    assert crew().play("GM: set threat 0").usual("GM") == ["New scene", "New Chapter"]
    assert fight().usual("GM") == ["Spend Threat", "Deal Harm"]
    assert harmed().usual("GM") == []


@pytest.mark.parametrize(
    ("lines", "plight"),
    [
        ([f"Ann: roll Daring {MISS}", "Ann: mark hurt"], "You are out"),
        (["GM: leave Ann"], "You are elsewhere"),
    ],
)
def test_a_hero_who_cannot_roll_is_told_why_and_offered_no_luck(lines, plight):
    game = fight(ann={"luck": 2})
    assert game.offer("Ann", "Spend Luck").rare
    prompt = game.play(*lines).prompt("Ann")
    assert (prompt.text.startswith(plight), prompt.offers) == (True, [])


def test_clear_describes_clearing():
    game = crew(ann={"conditions": [*FOUR, "maimed"]}).play("GM: scene")
    notes = game.offer("Ann", "Clear").choices["condition"].notes
    assert notes["maimed"] == "No more −1 on your rolls."
    assert set(notes) == set(game.state.options.conditions)
