"""How hard to fuzz: a fixed, quick sample, unless FUZZ=20 asks for 20 times as much, at random."""

import os
from functools import cache
from random import Random

from hypothesis import HealthCheck, settings

from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script
from fracas.scenario.reading import load_scenario
from tests.support import CASES

TIMES = int(os.environ.get("FUZZ", "1"))


def fuzzing(examples):
    return settings(
        max_examples=examples * TIMES,
        derandomize=TIMES == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def randoms(examples):
    """A source for each example, with the seed that repeats it."""
    first = 0 if TIMES == 1 else Random().randrange(10**9)
    return ((seed, Random(seed)) for seed in range(first, first + examples * TIMES))


@cache
def logs():
    """Played games, which between them reach every kind of choice."""
    scenarios = [each.scenario.with_party() for each in bundled().values()] + list(
        map(load_scenario, CASES)
    )
    return [play_script(scenario.seeded(0)).log for scenario in scenarios]
