"""How far Ill Harvest's estimated chances are from the solver's, on positions new to the network.

Each position is drawn from its own fight between bots, and solved with Exhausting. The fitting
never sees the solver, nor these fights. `--plot FILE` draws the calibration.
"""

import argparse
import pickle
from math import inf
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from bots import FIGHTS, SETTINGS, deal
from matplotlib.figure import Figure

from fracas.engine.model.ids import GM
from fracas.games.ill_harvest.lab import advice
from fracas.games.ill_harvest.lab.judgement.lookahead import Lookahead
from fracas.games.ill_harvest.lab.kit import KIT
from fracas.games.ill_harvest.lab.model.packing import pack, rules_of, traits_in
from fracas.games.ill_harvest.lab.solver import compiled  # noqa: F401 (waits for the compiler)
from fracas.games.ill_harvest.lab.solver.running import Budget, OutOfBudget, chance, forget

NODES = 3_000_000  # for each position, past which it is left out
FEWEST_DICE = 8  # in play, so that endgames do not flatter the figure
LARGE = 18  # dice, with those in reserve


def any_fight(random):
    """A named fight under the usual rules, or a random one between about equal sides."""
    if random.random() < 0.4:
        return random.choice([f for f in FIGHTS.values() if not f[3] and len(f[1]) < 3])

    def side():
        return [
            [random.randint(1, 4) for _ in range(random.choice([2, 2, 3, 3, 4]))]
            for _ in range(random.choice([1, 1, 2, 3]))
        ]

    while True:
        foes, players = side(), side()
        if abs(sum(map(sum, foes)) - sum(map(sum, players))) <= 3:
            return random.choice(["cool", "blood"]), foes, players, {}


def solved_positions(count, seed):
    """Each position with its value, and the seconds that each large one took, if it was solved."""
    random, found, unsolved, large = Random(seed), [], 0, []
    bots = [KIT.bot(name, SETTINGS) for name in ("cautious", "cautious", "reckless")]
    while len(found) < count:
        fight = deal(any_fight(random), random.random(), {GM: random.choice(bots)})
        fight.states = []
        fight.play_out()
        open_ = [
            state
            for state in fight.states
            if state.conflict
            and not state.conflict.bringing
            and sum(map(len, state.conflict.hands.values())) >= FEWEST_DICE
        ]
        if open_:
            state = random.choice(open_)
            forget()
            at, began = pack(state), process_time()
            try:
                found.append((state, float(chance(at, rules_of(state), Budget(NODES)))))
                seconds = process_time() - began
            except OutOfBudget:
                unsolved, seconds = unsolved + 1, inf
            in_reserve = sum(sum(traits_in(each)) for each in at.reserves)
            if sum(map(len, state.conflict.hands.values())) + in_reserve >= LARGE:
                large.append(seconds)
    return found, unsolved, large


def report(label, pairs):
    errors = sorted(abs(said - true) for said, true in pairs)
    worst = f"{errors[int(0.95 * len(errors))]:.2f} | {errors[-1]:.2f}"
    print(f"| {label} | {len(errors)} | {fmean(errors):.3f} | {worst} |", flush=True)


def plot(pairs, path):
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.6", linewidth=1, label="No error")
    axes.scatter(*zip(*pairs, strict=True), s=10, alpha=0.35, label="A position")
    tenths = [[pair for pair in pairs if min(9, int(10 * pair[0])) == n] for n in range(10)]
    means = [map(fmean, zip(*tenth, strict=True)) for tenth in tenths if tenth]
    axes.plot(*zip(*means, strict=True), "o-", color="C3", label="The mean of each tenth")
    axes.set(xlabel="Estimated chance, with no exact search", ylabel="Solved chance")
    axes.legend(loc="upper left")
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot")
    parser.add_argument("--keep", type=Path, help="a file that saves solving them again")
    given = parser.parse_args()
    if given.keep and given.keep.exists():
        found, unsolved, large = pickle.loads(given.keep.read_bytes())
    else:
        found, unsolved, large = solved_positions(given.n, given.seed)
        if given.keep:
            given.keep.write_bytes(pickle.dumps((found, unsolved, large)))
    print(f"{unsolved} more were drawn, and left out as too large to solve.")
    for limit in (0.1, 0.5):
        share = fmean(seconds <= limit for seconds in large)
        print(f"Of {len(large)} with {LARGE} dice or more, {share:.0%} were solved in {limit} s.")
    print("| Estimate | Positions | Mean error | 95% are within | Worst |\n" + "| --- " * 5 + "|")
    glances = [(Lookahead(rules_of(state), 0).chance(pack(state)), value) for state, value in found]
    report("the network alone", glances)
    judged = [(advice.judged_chance(state), value) for state, value in found]
    report("looking ahead, with no exact search", judged)
    report("the same, where the chance is 5% to 95%", [p for p in judged if 0.05 < p[1] < 0.95])
    exact = [advice.solved_chance(state) for state, _ in found]
    both = list(zip(judged, exact, strict=True))
    report("the same, where the short exact search fails", [p for p, e in both if e is None])
    report("as a table is told", [p if e is None else (e, p[1]) for p, e in both])
    if given.plot:
        plot(judged, given.plot)


if __name__ == "__main__":
    main()
