"""What a variant costs the lab, and what its bots make of a new move.

python benchmarks/variants.py [-n FIGHTS]

It exits with 1 if a variant that changes nothing gives other figures than its base, or takes over
twice as long with no hooks. It does so too if bots that may lend a die do clearly worse for it.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from fracas import plugins
from fracas.lab.simulation import simulate, starts
from fracas.lab.simulation.pairs import PairedDice
from fracas.lab.simulation.sums import Sums
from fracas.lab.simulation.trials import Batch, Case, Plan, Trials, play_batch
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import load_scenario

EXAMPLES = Path(__file__).parents[1] / "examples"
FIGHTS = {"ill-harvest": "creature", "turbopulp": "tiger-express"}
BOTS = ("sound", "cautious", "reckless", "best", "random", "search")
ROUNDS, MOST_RATIO = 5, 2

# Two variants that change nothing: a bare one, and one with an idle hook on every moment.
SAME = """
from fracas import plugins
from fracas.authoring import on, variant

moments = plugins.load("{base}").moments if "{kind}" == "hooked" else ()
hooks = [on(name)(lambda play, moment: None) for name in moments]
GAME = variant("{base}", "{kind}-{base}", "{kind} {base}", "Nothing changes.", hooks=hooks)
"""


def timed(name, game, bot, fights):
    """The figures of some fights, and the processor time that they took."""
    plan = Plan(bot)
    start = starts.prepare(bundled()[name].read_as(game).with_party(), plan)
    began = process_time()
    sums = play_batch(Batch(Case(start, plan), 0, fights))
    return simulate.estimates(start, sums), process_time() - began


def costs_little(folder, base, count):
    games, name, is_met = [base], FIGHTS[base], True
    for kind in ("bare", "hooked"):
        (file := folder / f"{kind}-{base}.py").write_text(SAME.format(base=base, kind=kind))
        games.append(plugins.choose_game(str(file)).name)
    for bot in BOTS:
        fights, rounds = (1, 1) if bot == "search" else (count // 20, ROUNDS)
        if bot != "search":
            timed(name, base, bot, fights)  # it fills the caches that the games share
        runs = [[timed(name, game, bot, fights) for game in games] for _ in range(rounds)]
        agree = all(figures == run[0][0] for run in runs for figures, _ in run)
        bare, hooked = (median(run[place][1] / run[0][1] for run in runs) for place in (1, 2))
        print(
            f"{name}, {bot}: {'the same' if agree else 'OTHER'} figures, in {bare:.2f} times as "
            f"long; with every hook, {hooked:.2f}",
            flush=True,
        )
        is_met &= agree and bare <= MOST_RATIO
    return is_met


def lending_pays(count):
    """Only the players have allies here, so only they can lend."""
    game = plugins.choose_game(str(EXAMPLES / "lend_a_die.py"))
    scenario, is_met = load_scenario(EXAMPLES / "townsfolk.yaml", game.name), True
    for bot in BOTS[:4]:
        plan, sums = Plan(bot), Sums()
        start = starts.prepare(scenario, plan)
        both = Trials(start, replace(plan, new_moves="never")), Trials(start, plan)
        began = process_time()
        assert both[1].new_moves
        rehearsal = process_time() - began
        for name in map(str, range(count)):
            was, now = (each.play(Random(name), PairedDice(name)) for each in both)
            gain = now["players_won"] - was["players_won"]
            sums.add({"was": was["players_won"], "gain": gain, "pain": now["pain"] - was["pain"]})
        gain, pain = sums.difference("gain", True), sums.difference("pain", False)
        print(
            f"Lend a Die, {bot}: {sums.rate('was').value:.1%} won without lending; with it, "
            f"{gain.say_change(True)} and {pain.value:+.2f} Pain, from "
            f"{both[1].rule_counts.mean('times lend').value:.2f} loans a fight. "
            f"The rehearsal took {rehearsal:.1f} s",
            flush=True,
        )
        is_met &= gain.high >= 0
    return is_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000)
    count = parser.parse_args().n
    with TemporaryDirectory() as folder:
        met = [costs_little(Path(folder), base, count) for base in FIGHTS]
    sys.exit(0 if all([*met, lending_pays(count)]) else 1)
