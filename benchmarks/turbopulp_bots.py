"""TurboPulp's bots and hints in each bundled fight, with the heroes fresh.

python benchmarks/turbopulp_bots.py [-n FIGHTS]
"""

import argparse
from random import Random
from time import process_time

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.ids import GM
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import advice
from fracas.games.turbopulp.lab.kit import KIT
from fracas.lab.kit import Fight
from fracas.lab.settings import LabSettings
from fracas.scenario.bundled import bundled

ASKED = LabSettings()
BOTS = ("sound", "cautious", "reckless", "best")


def fights():
    for name in ("tiger-express", "sky-reliquary"):
        scenario = bundled()[name].scenario.with_party()
        opening, quest = scenario.opening(), scenario.solo
        scripts = {each.title: [f'GM: run "{each.title}"'] for each in opening.papers.prepared}
        for fight in quest.fights if quest else ():
            scripts[fight.title] = [line.text for line in fight.script]
        for title, lines in scripts.items():
            state, dice = opening.state, RandomDice(Random(0))
            for line in lines:
                state = GAME.decide(state, GAME.read(state, line), dice, 0, opening.papers).state
            if state.conflict:
                yield title, state


def won(state, bot, count):
    bots, wins = {GM: KIT.bot(bot, ASKED)}, 0
    for seed in range(count):
        fight = Fight(KIT, state, bots, Random(seed))
        fight.play_out()
        wins += fight.state.last_conflict == "won"
    return wins / count


def hint_times(state):
    """Each hint of one fight, starting with nothing searched."""
    advice._prospects.cache_clear()
    fight = Fight(KIT, state, {}, Random(0))
    while due := GAME.due(fight.state):
        began = process_time()
        move = KIT.advise(fight.state, due[0], ASKED).move
        yield process_time() - began
        fight.do(move)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000)
    count, times = parser.parse_args().n, []
    for title, state in fights():
        times += hint_times(state)
        hint = KIT.advise(state, GAME.due(state)[0], ASKED)
        rates = ", ".join(f"{bot} {won(state, bot, count):.1%}" for bot in BOTS)
        how = "exact" if hint.exact else "estimated"
        print(f"{title}: {rates}; the first hint says {hint.value:.1%} ({how})", flush=True)
    times.sort()
    usual, slowest = times[len(times) * 95 // 100], times[-1]
    print(f"Of {len(times)} hints, 95% took under {usual:.2f} s of CPU, and all {slowest:.2f} s.")
