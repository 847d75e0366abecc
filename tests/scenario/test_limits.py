"""Past a limit, the refusal is short and clear, and needs little memory or processor time."""

import json
import subprocess
import sys

import pytest

from tests.scenario.worst_cases import CASES, PIECES, STARTS
from tests.sizes import slow
from tests.support import ROOT

# Each case needs a process of its own, so the quick set has one for each reader.
QUICK = ["deep brackets", "many cells", "an export of brackets"]


def refusals(name):
    command = [sys.executable, "-m", "tests.scenario.worst_cases", name]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-1000:]
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", [*QUICK, *slow(*(name for name in CASES if name not in QUICK))])
def test_the_worst_files(name):
    (message,) = refusals(name)
    assert CASES[name][1] in message
    assert len(message) < 500


@pytest.mark.slow
def test_moves_made_to_backtrack():
    messages = refusals("moves")
    assert len(messages) == len(STARTS) * len(PIECES)
    assert any("over the limit of 80 characters" in message for message in messages)
    assert not any("A move is at most" in message for message in messages)  # each was parsed
    assert max(map(len, messages)) < 500
