"""The solver against brute force over the real rules."""

from fractions import Fraction

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.rules.model.options import Options
from fracas.lab.settings import LabSettings
from tests.games.ill_harvest.lab.brute_force import BruteForce
from tests.games.ill_harvest.positions import deal, duel, town
from tests.sizes import sized
from tests.support import start

# The search is a second copy of the rules of a conflict, so it answers for every option.
# Those of the table change no rule, and are irrelevant without being listed.
MODELLED = {"max-challenge-dice", "advantage-dice", "die", "answer-must", "even-answer"}
IRRELEVANT = {
    # These are spent before the first turn.
    "opening-traits",
    "question-dice",
    # These act once it is known who won.
    "pain",
    "spoils",
    "npc-at-zero",
    "question-pain",
    "question-cool-loss",
    # Pain, and what sheds it, put nobody out.
    "shed-cool",
    "shed-breath",
    "shed-blood",
}
NAMES = ["Ann", "Bob", "Cy", "Dot"]
TRAITS = st.sampled_from([(1,), ()])  # the dice of each
SEEDED = settings(
    phases=[Phase.generate],  # each try at shrinking would cost a brute-force search
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def check_against_brute_force(game, exhaust=False):
    state, asked = game.state, LabSettings(exhaust=exhaust)
    brute, found = BruteForce(state, exhaust), solve(game.log, asked).json
    truth = {move.line(state): brute.after(state, move) for move in brute.moves(state)}
    value = brute.value(state)
    assert found["exact"]
    assert Fraction(found["fractions"]["value"]) == value == truth[found["best"]]
    assert {each["move"]: each["value"] for each in found["alternatives"]} == {
        line: float(chance) for line, chance in truth.items()
    }
    return found


@st.composite
def positions(draw, combatants, dice, advantage, exhaust=False, house=None):
    """A fight under any options and order of turns, after a few moves of any quality."""
    names = NAMES[: draw(combatants)]
    sheets = [
        {
            "name": name,
            "npc": draw(st.booleans()),
            "breath": draw(st.integers(1, 3)),
            "traits": dict(zip(["Grit", "Wits"], draw(TRAITS) if exhaust else (), strict=False)),
        }
        for name in names
    ]
    game = start(
        "ill-harvest",
        sheets,
        seed=draw(st.integers(0, 999)),
        max_challenge_dice=draw(st.sampled_from([2, "none", 1, 3])),
        advantage_dice=draw(advantage),
        pain=draw(st.sampled_from(["settle", "carry"])),
        spoils=draw(st.sampled_from(["one", "each"])),
        **(draw(house) if house is not None else {}),
    )
    random = draw(st.randoms(use_true_random=True))
    split, kind = random.randrange(1, len(names)), random.choice(["cool", "breath", "blood"])
    holders = names + random.choices(names, k=draw(dice) - len(names))
    game.play(f"GM: conflict {kind} {', '.join(names[:split])} vs {', '.join(names[split:])}")
    game.play(*(f"GM: advantage {name} {holders.count(name)}" for name in names))
    game.play(*(f"{name}: bring nothing" for name in names))
    game.play(f"GM: order {', '.join(random.sample(names, len(names)))}")
    brute = BruteForce(game.state, exhaust)
    for _ in range(random.randrange(4)):
        moves = brute.moves(game.state)
        passing = [move for move in moves if move.verb.word == "pass"] * (len(moves) // 3)
        game.play(random.choice(moves + passing).line(game.state))
        assume(game.state.conflict)
    return game


@settings(SEEDED, max_examples=sized(10, 40))
@given(positions(st.just(2), st.integers(4, 6), st.sampled_from([2, 1])))
def test_duels(game):
    check_against_brute_force(game)


@settings(SEEDED, max_examples=sized(3, 15))
@given(positions(st.just(2), st.integers(7, 9), st.just(0)))
def test_longer_duels(game):
    check_against_brute_force(game)


@settings(SEEDED, max_examples=sized(10, 40))
@given(positions(st.integers(3, 4), st.integers(5, 7), st.sampled_from([0, 1])))
def test_brawls(game):
    check_against_brute_force(game)


@settings(SEEDED, max_examples=sized(5, 20))
@given(positions(st.integers(2, 3), st.just(3), st.integers(0, 1), exhaust=True))
def test_exhausting(game):
    check_against_brute_force(game, exhaust=True)


@pytest.mark.parametrize(("kind", "breath"), [("cool", 1), ("blood", 1), ("blood", 2), ("cool", 2)])
def test_the_last_breath_is_spent_only_where_it_does_not_bar(kind, breath):
    ann, ghoul = {"breath": breath, "traits": {"Grit": 2, "Luck": 1}}, {"traits": {}}
    game = duel("1", "6 5", kind, ann=ann, ghoul=ghoul, advantage_dice=0)
    check_against_brute_force(game, exhaust=True)
    game.play("Ann: pass", "Ghoul: challenge Ann with 6 5")
    check_against_brute_force(game, exhaust=True)


@pytest.mark.parametrize("exhaust", [False, True])
def test_both_hands_empty(exhaust):
    game = duel("4", "4", ann={"traits": {"Luck": 1}}, ghoul={"traits": {"Grit": 2}})
    game.play("Ann: challenge Ghoul with 4", "Ghoul: answer 4")
    assert set(game.waiting.values()) == {"empty-hand"}
    check_against_brute_force(game, exhaust)


def test_an_awaited_advantage():
    game = duel("5 2 1", "6 2").play("Ann: challenge Ghoul with 2 1", "Ghoul: answer 6")
    assert check_against_brute_force(game)["best"] == "GM: advantage Ghoul 2"


@pytest.mark.parametrize("exhaust", [False, True])
def test_a_question(exhaust):
    game = town(ann={"breath": "1/3", "traits": {"Grit": 2, "Luck": 1}}, advantage_dice=1)
    game.play("GM: question Ann breath against 2 rolled 5 3", "Ann: bring Grit rolled 4 1")
    check_against_brute_force(game, exhaust)


def test_passes_so_far_are_counted():
    game = deal(town(), "Ann, Bob vs Ghoul", Ann="6", Bob="1", Ghoul="5")
    game.play("GM: order Ann, Ghoul, Bob", "Ann: pass", "Ghoul: pass")
    found = check_against_brute_force(game)
    chances = {each["move"]: each["value"] for each in found["alternatives"]}
    # To pass is now to draw, but to yield gives Ann another turn.
    assert (chances["Bob: pass"], chances["Bob: yield"]) == (0.5, 1)


def test_every_option_is_declared_modelled_or_irrelevant():
    rules = [name for name, option in Options.declared().items() if not option.of_table]
    assert sorted(MODELLED | IRRELEVANT) == sorted(rules)
