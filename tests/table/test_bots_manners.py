"""What bots say, and how long they wait."""

from itertools import pairwise
from random import Random

import pytest

from benchmarks.quests import play_quest
from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.hosting.bots import PAUSE_SECONDS, narrated, pause_after
from fracas.scenario.bundled import bundled
from fracas.scenario.solo.starting import start_alone
from fracas.table.seats import BOTS
from fracas.table.table import Change, Table
from fracas.table.view import View


def retold(name):
    """A table at which a quest's moves are made again, and the lines that they are given."""
    random = Random(3)
    log = play_quest(start_alone(bundled()[name].scenario, RandomDice(random)).log, random)
    table, lines = Table("t", Log(log.game)), []
    table.take(Change(log[0]))
    for entry in (log[seq] for seq in log.live[1:]):
        if not entry.narration:
            move = log.game.read(table.state, entry.line)
            lines.append(narrated(View(table, BOTS), move, random).narration)
            entry = entry.but(narration=lines[-1])
        table.take(Change(entry.but(role="bot")))
    return table, lines


@pytest.mark.parametrize("name", ["last-letter", "tiger-express"])
def test_bots_narrate_some_moves_with_fresh_lines(name):
    _, lines = retold(name)
    said = [line for line in lines if line]
    assert 3 <= len(said) <= len(lines) / 2
    assert len(set(said[:8])) == len(said[:8])
    assert not any(one and other for one, other in pairwise(lines))


def test_bots_leave_time_to_read():
    table, _ = retold("last-letter")
    assert pause_after(table) > PAUSE_SECONDS + 2
    table.take(table.play(table.game.read(table.state, "Ruth: say -- I typed this, so I know it.")))
    assert pause_after(table) == PAUSE_SECONDS
