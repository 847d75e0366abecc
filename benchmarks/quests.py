"""How often the sound bot wins a quest, at each difficulty.

python benchmarks/quests.py [FILE ...] [-n PLAYS]
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

from fracas.engine.model.dice import RandomDice
from fracas.lab.kits import kit_of
from fracas.lab.settings import LabSettings
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import load_scenario
from fracas.scenario.solo.guide import players_own
from fracas.scenario.solo.starting import guide_of, start_alone


def play_quest(start, random):
    """Play a copy of this log to an ending, with a bot that does nothing between fights."""
    log, guide, dice = start.snapshot(), guide_of(start[0]), RandomDice(random)
    kit = kit_of(log.game.name)
    while True:
        step = guide.scripted(log, dice) or guide.go_on(log, dice)
        if not step:
            if not (cued := log.game.cued(state := log.state)):
                return log
            prompt = log.game.prompt(state, cued[0])
            choose = kit.bot(state.bot_of(prompt.who) or "sound", LabSettings())
            move = kit.call_off(state) or choose(
                state, prompt.who, prompt.awaited, prompt.offers, random
            )
            step = log.propose(move, dice)
        log.append(step.entry, step.state)


def report(scenario, difficulty, plays, seed):
    random = Random(seed)
    start = start_alone(replace(scenario, difficulty=difficulty), RandomDice(random)).log
    own, won, moves = players_own(start.state), 0, 0
    for _ in range(plays):
        log = play_quest(start, random)
        won += log[log.head].cue[0] == "won"
        moves += sum(log[seq].who in own for seq in log.live)
    rate = won / plays
    margin = 1.96 * (rate * (1 - rate) / plays) ** 0.5
    print(f"{scenario.title}, {difficulty}: {rate:.0%} ± {margin:.0%}, {moves / plays:.0f} moves")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("-n", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    own = (each.scenario for each in bundled().values())
    for scenario in [*map(load_scenario, asked.files)] or [
        s for s in own if s.solo and s.solo.fights
    ]:
        for level in [each.name for each in scenario.solo.difficulties] or [""]:
            report(scenario, level, asked.n, asked.seed)
