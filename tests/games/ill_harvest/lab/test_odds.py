from fractions import Fraction

import icepool
import pytest

from fracas.games.ill_harvest.lab.odds import odds
from fracas.games.ill_harvest.lab.solve import solve
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from tests.games.ill_harvest.positions import asked, deal, duel, town
from tests.sizes import sized

PLAIN = LabSettings(exhaust=False)


def figures(game, **settings):
    return odds(game.log, LabSettings(**{"exhaust": False} | settings)).json


@pytest.mark.parametrize(
    ("hand", "most", "value"),
    [
        ("1 1 1", 2, 0.56613),
        ("1 1 1", "none", 0.59983),
        ("1 1 1 1", 2, 0.53992),
        ("1 1 1 1", "none", 0.56424),
    ],
)
def test_the_first_mover_in_a_duel(hand, most, value):
    found = figures(duel(hand, hand, max_challenge_dice=most))
    assert found["exact"]
    assert found["value"] == pytest.approx(value, abs=5e-6)
    assert float(Fraction(found["fractions"]["value"])) == found["value"]


@pytest.mark.parametrize(
    "counts",
    sized([{"Ghoul": 2, "Ann": 1}], [{"Ghoul": 3, "Ann": 1}, {"Ghoul": 2, "Ann": 1, "Bob": 1}]),
)
def test_icepool_weighs_the_hands_alike(counts):
    sides = "Ghoul vs " + ", ".join(list(counts)[1:])
    game = deal(town(), sides, **{name: "1 " * count for name, count in counts.items()})
    found = figures(game)

    def solved(*hands):
        for name, hand in zip(counts, hands, strict=True):
            game.play(f"GM: set {name} active {' '.join(map(str, hand))}")
        return Fraction(solve(game.log, PLAIN).json["fractions"]["value"])

    pools = [icepool.d6.pool(count).expand() for count in counts.values()]
    assert Fraction(found["fractions"]["value"]) == icepool.map(solved, *pools, star=False).mean()


def test_a_hand_that_the_gm_set_is_not_rolled_again():
    # One die each: Ann's 5 or 6 wins, and any other is Answered, which draws.
    game = duel("1", "1").play("GM: set Ghoul active 4")
    assert figures(game)["fractions"]["value"] == "2/3"
    assert figures(game.play("GM: set Ann active 5"))["value"] == 1
    assert "nobody." not in " ".join(odds(game.log, PLAIN).sentences)
    game.play("GM: advantage Ghoul 1")

    def solved(face):
        return solve(duel("5", f"4 {face}").log, PLAIN).json["value"]

    assert figures(game)["value"] == pytest.approx(sum(map(solved, range(1, 7))) / 6)


def test_what_follows_the_first_turn_changes_nothing():
    game = duel("6 5 2", "4 3")
    before = figures(game)
    game.play("Ann: exhaust for Luck", "Ann: pass", "GM: advantage Ghoul 2")
    assert figures(game) == before
    game.play("GM: end", "GM: scene")
    assert figures(game) == before


def test_a_grant_and_a_new_order_count_unless_undone():
    game = duel("6 5 2", "4 3")
    before = figures(game)
    game.play("GM: advantage Ghoul 1", "GM: order Ghoul, Ann")
    assert figures(game)["value"] == pytest.approx(1 - 0.56613, abs=5e-6)
    assert figures(game.play("GM: undo 2")) == before


def test_it_is_the_last_conflict_that_counts():
    game = duel("6", "4 3").play("GM: end")
    deal(game, "Bob vs Cy", Bob="1 2 3", Cy="4 5 6").play("GM: end")
    assert figures(game)["value"] == pytest.approx(0.56613, abs=5e-6)


def test_those_yet_to_bring_are_given_their_largest_traits():
    game = town(opening_traits=1).play("GM: conflict cool Ann vs Bob", "Ann: bring Wits")
    finding = odds(game.log, PLAIN)
    assert finding.json["value"] == pytest.approx(0.56613, abs=5e-6)
    assert "The largest Traits are brought for Bob." in finding.sentences


def test_a_question_is_a_duel_that_the_question_opens():
    assert figures(asked("cool")) == figures(duel("1 1 1 1", "1 1"))


def test_exhausting_helps_the_one_who_can():
    game = duel("1", "1 1", ann={"traits": {"Grit": 2}}, ghoul={"traits": {}})
    assert figures(game, exhaust=True)["value"] > figures(game)["value"] + 0.1


@pytest.mark.slow
def test_sampling_is_seeded_and_its_interval_holds_the_exact_figure(monkeypatch):
    monkeypatch.setattr("fracas.games.ill_harvest.lab.odds._MOST_DEALS", 0)
    game = duel("1 1 1", "1 1 1")
    found = figures(game)
    low, high = found["interval"]
    assert not found["exact"]
    assert low < 0.56613 < high
    assert high - low == pytest.approx(0.01, abs=1e-4)
    assert figures(game) == found != figures(game, seed=1)


@pytest.mark.parametrize("rules", [{}, {"advantage_dice": 3}])
def test_with_no_time_it_still_estimates(rules):
    finding = odds(duel(**rules).log, LabSettings(seconds=0))
    low, high = finding.json["interval"]
    assert not finding.json["exact"]
    assert 0 <= low < finding.json["value"] < high <= 1
    assert any("looking a few exchanges ahead" in each for each in finding.sentences)


def test_there_must_be_a_conflict_with_a_first_turn():
    with pytest.raises(LabError, match="no conflict"):
        figures(town())
    with pytest.raises(LabError, match="before its first turn"):
        figures(town(ann={"cool": 0}).play("GM: conflict cool Ann vs Bob"))
