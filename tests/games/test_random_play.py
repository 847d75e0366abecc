"""What every game must do, whatever is played: the checks of `fracas check`."""

from functools import cache

import pytest

from fracas.lab.random_play import SEEDS, play_at_random
from fracas.plugins import games
from fracas.scenario.reading import load_scenario
from tests.sizes import sized
from tests.support import CASES


@cache
def cases():
    return list(map(load_scenario, CASES))


@pytest.mark.parametrize("seed", range(sized(2, SEEDS)))
@pytest.mark.parametrize("game", games().values(), ids=list(games()))
def test_random_play(game, seed):
    play_at_random(game, seed, cases())
