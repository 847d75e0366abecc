"""A simulation with `Value.but`, and with `dataclasses.replace`: `python benchmarks/copies.py`."""

from dataclasses import replace
from statistics import median
from time import process_time
from unittest.mock import patch

from fracas.engine.model.value import Value
from fracas.lab.simulation.simulate import simulate
from fracas.lab.simulation.trials import Plan
from fracas.lab.simulation.workers import Workers
from fracas.scenario.bundled import bundled

RUNS = 7
FIGHTS = 400


def timed(copy):
    with patch.object(Value, "but", copy):
        began = process_time()
        finding = simulate(bundled()["campfire"].scenario, Plan(), FIGHTS, Workers(1))
        return process_time() - began, finding


def main():
    timed(Value.but)  # to fill the caches
    ratios = []
    for _ in range(RUNS):
        (ours, finding), (usual, same) = timed(Value.but), timed(replace)
        assert finding == same
        ratios.append(usual / ours)
    print(
        f"With dataclasses.replace, {FIGHTS} fights take {median(ratios):.2f} times as long "
        f"({min(ratios):.2f} to {max(ratios):.2f} in {RUNS} runs)."
    )


if __name__ == "__main__":
    main()
