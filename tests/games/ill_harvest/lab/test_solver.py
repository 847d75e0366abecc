"""What the solver says, and how it behaves at its limits."""

import os
import subprocess
import sys

import pytest

from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.lab.solver import compiled, running  # noqa: F401 (so that nothing is estimated meanwhile)
from fracas.games.ill_harvest.lab.solver.table import mix
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.starts import analysed
from fracas.scenario.bundled import bundled
from tests.games.ill_harvest.positions import brawl, deal, duel, town


def solved(game, **settings):
    return solve(game.log, LabSettings(**{"exhaust": False} | settings))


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


@pytest.mark.parametrize("is_compiled", [True, False])
def test_a_search_in_slices_on_a_crowded_table_gets_the_same_answer(is_compiled, monkeypatch):
    game = deal(town(), "Ann, Bob vs Ghoul", Ann="5 3", Bob="4 2", Ghoul="6 3 2 1 1")
    whole = solved(game).json
    for name, value in {"_SLICE": 500, "_ROWS": 200, "_PLAIN_ROWS": 200}.items():
        monkeypatch.setattr(running, name, value)
    if not is_compiled:
        monkeypatch.setattr(running, "compiled_search", lambda load: None)
    running.forget()
    try:
        assert solved(game).json == whole
    finally:
        running.forget()


def test_when_time_runs_out_the_answer_is_labelled_an_estimate():
    finding = solved(brawl(), seconds=0)
    assert (finding.json["exact"], finding.json["fractions"]) == (False, {})
    assert 0 < finding.json["value"] < 1
    assert "too large to solve in the time, so this is an estimate" in finding.sentences[1]
    brawl().play(finding.json["best"])


def test_endless_play_is_solved_where_it_does_not_go_round_and_otherwise_estimated():
    assert solved(duel(advantage_dice=3)).json["exact"]
    finding = solved(brawl(advantage_dice=3), seconds=0)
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


def test_plain_python_mixes_a_key_as_64_bits_do():
    from numba import njit

    fast = njit(mix)
    for key in (0, 1, 2**63 - 1, 6**23):
        for word in (0, 1, 7, 2**60 - 1):
            assert mix(key, word) == fast(key, word)


@pytest.mark.parametrize("name", ["creature", "campfire", "last-letter"])
def test_a_bundled_scenario_is_solved_with_exhausting(name):
    finding = analysed("solve", bundled()[name].scenario.with_party(), LabSettings())
    assert finding.json["exact"]
    assert finding.sentences[0].startswith("For one random deal")
    assert finding.json["best"] == finding.rows[0][0] == finding.bars[0].label


def test_an_adventure_is_taken_at_its_first_fight():
    harlan = bundled()["harlan-crossing"].scenario.with_party()
    assert "first one prepared" in analysed("solve", harlan, LabSettings(0)).json["notes"][0]


@pytest.mark.slow
@pytest.mark.parametrize("can_cache", [True, False])
def test_a_cold_start_answers_at_once_and_another_process_compiles(can_cache, tmp_path):
    code = f"""
import sys
from numba.core import caching, config
from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.lab.solver import compiler
from fracas.lab.settings import LabSettings
from tests.games.ill_harvest.positions import brawl
usual = caching._CacheLocator.ensure_cache_path
def ensure(self):
    if not {can_cache} and config.CACHE_DIR == {str(tmp_path)!r}:
        raise PermissionError
    usual(self)
caching._CacheLocator.ensure_cache_path = ensure
print(solve(brawl().log, LabSettings(seconds=2)).sentences[-1])
compiler._load_or_compile().wait()
print(len(compiler.compiled_search().stats.cache_hits))
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "TMPDIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", code], text=True, env=env)
    assert said.startswith("The solver is being compiled")
    assert said.endswith("\n1\n")
