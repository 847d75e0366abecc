"""Ill Harvest's `best` bot, and its hints, beside the other bots on the same deals.

The players' side is played by each in turn, against one opponent. The figure is how often the
players win outright. `--hints N` follows every hint in N fights against the creature.
"""

import argparse
import json
from functools import cache
from math import sqrt
from random import Random

from fracas.engine.model.ids import GM
from fracas.games.ill_harvest.lab.kit import KIT
from fracas.lab.kit import Fight
from fracas.lab.settings import LabSettings
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario

SETTINGS = LabSettings()
RUTH, FOLK = [3, 3, 2, 2], [[3, 2]] * 3
CREATURE = "blood", [[5, 4]], [[3, 1], [2, 1, 1], [2, 1, 1]], {}
# The kind, the GM's characters and the players' as the dice of their Traits, and any options.
FIGHTS = {
    "Play against the creature": CREATURE,
    "The campfire": ("blood", [[3, 2]], [[3, 2], [2, 2], [3, 2]], {}),
    "Ruth and the Tall Man": ("cool", [[4, 4]], [RUTH], {}),
    "Ruth and two scarecrows": ("breath", [[3, 2], [3, 2]], [RUTH], {}),
    "Five dice each": ("cool", [[5]], [[5]], {}),
    "Three townsfolk, one horror": ("blood", [[8, 7]], FOLK, {}),
    "Two a side, all with reserves": ("blood", [[3, 2, 2]] * 2, [[3, 2, 2]] * 2, {}),
    "One Trait at the opening": ("cool", [[4, 3, 2]], [[3, 3, 3]], {"opening-traits": 1}),
    "Six a side": ("blood", [[3, 2]] * 6, [[2, 2, 1]] * 6, {}),
    "Challenges of three dice": ("cool", [[4, 3]], [[3, 2, 2]], {"max-challenge-dice": 3}),
    "The creature, with d8s": (*CREATURE[:3], {"die": 8}),
    "Answers must beat": ("cool", [[4, 4]], [RUTH], {"answer-must": "beat"}),
    "Even Answers gain": ("cool", [[4, 4]], [RUTH], {"even-answer": "advantage"}),
}

BOTS = ("sound", "best", "cautious", "reckless")


def opened(kind, foes, players, rules):
    """The state once the conflict is open. A lone foe of several players has surprise."""
    cast = [
        {"name": f"{side} {n}", "npc": side == "Foe"}
        | {"traits": {f"Trait {t}": dice for t, dice in enumerate(traits)}}
        for side, sheets in (("Foe", foes), ("Player", players))
        for n, traits in enumerate(sheets)
    ]
    sides = (", ".join(c["name"] for c in cast if c["npc"] == npc) for npc in (True, False))
    script = f"GM: conflict {kind} {' vs '.join(sides)}"
    return _played(
        json.dumps({"game": "ill-harvest", "rules": rules, "characters": cast, "script": script})
    )


@cache
def _played(scenario):
    return play_script(parse_scenario(scenario.encode())).log.state


def deal(fight, seed, bots):
    _, foes, players, _ = fight
    played = Fight(KIT, opened(*fight), bots, Random(seed))
    if len(foes) == 1 and len(players) == 3 and foes != [[8, 7]]:
        played.do(KIT.game.read(played.state, "GM: advantage Foe 2"))
    return played


def follower(state, who, awaited, offers, random):
    return KIT.advise(state, who, SETTINGS).move


def rate(fight, bot, opponent, n):
    foes, players = len(fight[1]), len(fight[2])
    bots = {GM: KIT.bot("cautious", SETTINGS)} | dict.fromkeys(range(foes), opponent)
    bots |= dict.fromkeys(range(foes, foes + players), bot)
    won = 0
    for seed in range(n):
        played = deal(fight, seed, bots)
        played.play_out()
        won += foes in played.state.winners
    return won / n


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000)
    parser.add_argument("--against", default="cautious")
    parser.add_argument("--hints", type=int, default=0)
    parser.add_argument("--only", default="", help="part of a fight's name")
    given = parser.parse_args()
    opponent = KIT.bot(given.against, SETTINGS)
    if n := given.hints:
        hinted, best = (
            rate(CREATURE, b, opponent, n) for b in (follower, KIT.bot("best", SETTINGS))
        )
        print(f"On {n} deals, following the hints wins {hinted:.1%} and the best bot {best:.1%}.")
        return
    print(f"Each rate is within {98 / sqrt(given.n):.1f} points, 19 times in 20.")
    print("| Fight |", *(f"`{bot}` |" for bot in BOTS), "\n|" + " --- |" * (1 + len(BOTS)))
    for name, fight in FIGHTS.items():
        if given.only in name:
            bots = (KIT.bot(bot, SETTINGS) for bot in BOTS)
            rates = (f"{rate(fight, bot, opponent, given.n):.1%}" for bot in bots)
            print(f"| {name} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    main()
