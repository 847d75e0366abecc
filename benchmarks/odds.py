"""TurboPulp's exact odds beside an icepool model of the same fight: `python benchmarks/odds.py`.

Each timing is the first call in a new process, after imports, so every cache is cold.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from pathlib import Path
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).parent.parent))  # the model is the one that the tests use

from fracas.games.turbopulp.lab.odds import odds
from fracas.lab.settings import LabSettings
from tests.games.turbopulp.lab import icepool_model
from tests.games.turbopulp.lab.setups import lineup

RUNS = 3
# Heroes are (score, Stress limit, Traits), and obstacles are the Stress that each deals.
PARTY = [(6, 3, 0), (5, 4, 0), (7, 2, 0), (4, 3, 0)]
WITH_TRAITS = [(score, limit, 1) for score, limit, _ in PARTY]
ARMED = [2, 1, 3, 2, 1, 3]
FIGHTS = {
    "unarmed": (PARTY, [1] * 6, False),
    "mixed weapons": (PARTY, ARMED, False),
    "a Trait each": (WITH_TRAITS, ARMED, False),
    "rolled damage": (PARTY, [1] * 6, True),
}


def with_fracas(fight):
    log = lineup(*fight[:2], stress=True, rolled=fight[2]).log
    began = process_time()
    fractions = odds(log, LabSettings(skill="Daring", bot="cautious", seconds=600)).json[
        "fractions"
    ]
    return process_time() - began, {name: Fraction(text) for name, text in fractions.items()}


def with_icepool(fight):
    began = process_time()
    figures = icepool_model.figures(*fight[:2], stress=True, rolled=fight[2])
    return process_time() - began, figures


def cold(method, fight):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(method, fight).result()


def main():
    print(f"Four heroes against six obstacles, with Stress. Processor time, median of {RUNS}.")
    print(f"{'':18}{'Fracas':>10}{'icepool':>10}{'ratio':>8}{'won':>10}")
    slower = []
    for name, fight in FIGHTS.items():
        runs = [(cold(with_fracas, fight), cold(with_icepool, fight)) for _ in range(RUNS)]
        ours, theirs = (median(run[side][0] for run in runs) for side in (0, 1))
        (_, figures), (_, expected) = runs[0]
        if figures != expected:
            sys.exit(f"The figures differ for {name}:\n{figures}\n{expected}")
        won = float(figures["won"])
        print(f"{name:18}{ours:9.3f}s{theirs:9.3f}s{theirs / ours:7.1f}x{won:10.5f}")
        slower += [name] * (ours > theirs)
    print("Both give the same five figures, as exact fractions.")
    if slower:
        sys.exit(f"Fracas was the slower with {' and with '.join(slower)}.")


if __name__ == "__main__":
    main()
