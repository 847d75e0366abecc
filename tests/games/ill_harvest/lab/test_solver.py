"""What the solver says, and how it behaves at its limits."""

import subprocess
import sys

import pytest

from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.lab.solver import packing, search
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from tests.games.ill_harvest.positions import brawl, deal, duel, town


def solved(game, **settings):
    return solve(game.log, LabSettings(**settings))


def python(code):
    run = [sys.executable, "-c", code]
    return subprocess.check_output(run, text=True).strip()


def test_the_line_is_played_to_its_end():
    found = solved(duel("6 5", "4 3")).json
    assert (found["value"], found["best"]) == (1, "Ann: challenge Ghoul with 6 5")
    assert found["line"][0] == "Ann Challenged Ghoul with 6 5."
    assert found["line"][-1] == "Ann won the conflict."


def test_the_value_is_the_first_sides_and_the_table_is_the_movers():
    finding = solved(duel("4 3", "6 5").play("Ann: pass"))
    values = [each["value"] for each in finding.json["alternatives"]]
    assert values == sorted(values)
    assert (values[0], values[-1]) == (0, 1)
    assert finding.columns == ("Move", "Chance for Ghoul")
    assert finding.rows[0] == ("Ghoul: challenge Ann with 6 5", "100%")
    assert finding.bars[0].value == 1


def test_among_equal_moves_less_pain_is_preferred():
    game = duel("3 1", "6 6 6 2 1").play("Ann: challenge Ghoul with 3")
    found = solved(game).json
    assert {"move": "Ghoul: answer 2 1", "value": 0, "exact": True} in found["alternatives"]
    assert found["best"] == "Ghoul: answer 6"


def test_a_search_in_slices_on_a_crowded_table_gets_the_same_answer(monkeypatch):
    game = deal(town(), "Ann, Bob vs Ghoul", Ann="5 3 1", Bob="4 2 2", Ghoul="6 5 3 2 1 1")
    whole = solved(game).json
    monkeypatch.setattr(search, "_SLICE", 500)
    monkeypatch.setattr(search._memory(True), "table", search._memory(True).table[:2048])
    search.forget()
    assert solved(game).json == whole


def test_when_time_runs_out_the_answer_is_labelled_an_estimate():
    finding = solved(brawl(), seconds=0)
    assert (finding.json["exact"], finding.json["fractions"]) == (False, {})
    assert 0 < finding.json["value"] < 1
    assert "Time ran out, so this is an estimate" in finding.sentences[1]
    brawl().play(finding.json["best"])


def test_endless_play_is_estimated():
    finding = solved(duel(advantage_dice=3))
    assert not finding.json["exact"]
    assert "may never end" in finding.sentences[1]
    # Nobody can Answer one die with fewer, so the size of the Advantage does not matter.
    assert solved(duel(advantage_dice=3, max_challenge_dice=1)).json["exact"]


def test_there_must_be_a_conflict():
    with pytest.raises(LabError, match="No conflict is running"):
        solved(town())


def test_what_is_too_large_is_refused():
    game = duel("6 5 4 3 2 1 " * 6, "6 6")
    with pytest.raises(LabError, match="Ann holds 36 dice"):
        solved(game)
    with pytest.raises(LabError, match="without Exhausting"):
        solved(duel(ann={"traits": {"Giant": 9}}), exhaust=True)


def test_the_compiled_search_spells_the_shared_constants_alike():
    from fracas.games.ill_harvest.lab.solver import compiled

    for name in ("OUT", "TURN", "ANSWER", "JUDGE", "EMPTY_HANDS", "CERTAIN"):
        assert getattr(compiled, name) == getattr(packing, name)


def test_it_compiles_where_no_cache_can_be_written(monkeypatch):
    from fracas.games.ill_harvest.lab.solver import compiled

    def unwritable(*_):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", unwritable)
    assert compiled._compiled("i8(i8)")(compiled._count.py_func)(packing.pack_hand([6, 6, 1])) == 3


@pytest.mark.slow
def test_a_new_process_loads_numba_only_to_search_and_finds_the_cached_code():
    solved(duel())
    code = """
import sys
from fracas.games.ill_harvest.lab import odds
from fracas.games.ill_harvest.lab.solver import packing
from fracas.games.ill_harvest.lab.solver import search
from fracas.games.ill_harvest.lab import solve
print(*{"numba", "numpy"} & set(sys.modules))
hands = packing.pack_hand([6, 5]), packing.pack_hand([4, 3])
position = packing.Position(packing.Rules(), (0, 1), hands, (0, 0), 0, 0)
won = search.chance(position, search.Budget())
print(won / packing.CERTAIN, len(search._memory(True).compiled.search.stats.cache_hits))
"""
    assert python(code) == "1.0 1"
