"""Fit the network with which Ill Harvest's `best` bot and hints judge a position.

It plays random fights, against itself and against fallible opponents, and learns to foretell what
looking further ahead and playing on will show. The solver is not used, so `estimates.py` can check
the result against it. Run with one thread: OPENBLAS_NUM_THREADS=1 python benchmarks/fit.py
"""

import argparse
import gc
from collections import deque
from itertools import pairwise
from random import Random

import numpy as np

from fracas.games.ill_harvest.lab.judgement import evaluation
from fracas.games.ill_harvest.lab.judgement.evaluation import activations, evaluate, inputs
from fracas.games.ill_harvest.lab.judgement.lookahead import WIDTH, at_a_glance, dealt
from fracas.games.ill_harvest.lab.judgement.plays import after, bids, plays
from fracas.games.ill_harvest.lab.model.hands import BITS, count, pips
from fracas.games.ill_harvest.lab.model.packing import faces_of, pack_hand
from fracas.games.ill_harvest.lab.model.position import (
    FIRST_WON,
    PASS,
    ROLL,
    Position,
    Rules,
    opponents,
    settle,
    side_of,
    still_in,
)

HIDDEN = (96, 32)
FIGHTS, ROUNDS_KEPT, STEPS, BATCH = 1500, 24, 1000, 256  # in each round
TRUST = 0.6  # in how play went on, beside the judgement at the time
CURIOSITY = 0.06  # how often a move is made at random


def opening(random):
    """Rules, and a roughly even fight whose dice are about to be rolled."""
    rules = Rules()
    if random.random() < 0.3:
        die = random.choice([3, 4, 6, 6, 6, 6, 8, 8, 10, 12, 20])
        most, advantage = random.choice([1, 2, 2, 2, 3, 63]), random.choice([0, 1, 2, 2, 2, 3, 4])
        rules = Rules(die, most, advantage, random.random() < 0.25, random.random() < 0.25)
    sizes = random.choice([(1, 1)] * 4 + [(1, 2), (1, 3), (1, 3)] * 2 + [(2, 2), (2, 3), (1, 4)])
    if random.random() < 0.04:
        sizes = random.randint(1, 6), random.randint(3, 6)
    strength, seats = random.uniform(3, 7) * max(sizes) ** 0.85 + random.expovariate(0.7), []
    for side, size in enumerate(sizes):
        reserves = random.choice([0, 0.5, 1])
        for _ in range(size):
            traits = random.choice([1, 1, 1, 2, 2, 3]) * (random.random() < reserves)
            reserve = random.choices([1, 1, 1, 2, 2, 3, 4], k=traits)
            dice = round(strength / size * random.uniform(0.75, 1.3) - 0.8 * sum(reserve))
            packed = pack_hand(reserve) << BITS | traits
            seats.append((side, packed, min(30, max(dice, random.randint(1, 3)))))
    if random.random() < 0.15:
        random.shuffle(seats)
    sides, reserves, rolling = map(list, zip(*seats, strict=True))
    at = Position([0] * len(seats), reserves, rolling, len(seats))
    at.sides = sum(side << seat for seat, side in enumerate(sides))
    at.standing, at.turn = (1 << at.seats) - 1, random.choice([0, 0, sizes[0]])
    settle(at)
    return at, rules


def habit(at, rules, reckless):
    """An aim and dice, much as the cautious or the reckless bot plays."""
    if at.owed:
        return plays(at, rules, WIDTH)[0][:2]
    hand = at.hands[at.actor]
    foes = [seat for seat in range(at.seats) if opponents(at, at.actor) >> seat & 1]
    target = (max if reckless else min)(foes, key=lambda seat: pips(at.hands[seat]))
    if reckless:
        return target, pack_hand(faces_of(hand)[: rules.most])
    spare, over = still_in(at) - len(foes) > 1, pips(at.hands[target]) - rules.beat
    enough = [dice for (total, _), dice in bids(hand, rules.most) if total > over]
    dice = min(enough, key=lambda each: (count(each), pips(each)), default=0)
    if dice and (dice != hand or spare or len(foes) == 1):
        return target, dice
    return (target, pack_hand(faces_of(hand)[:1])) if count(hand) > 1 or spare else (PASS, 0)


def fight(random):
    """The inputs of each position in one fight, and what the network should say of it."""
    position, rules = opening(random)
    fallible, reckless = random.choice([None, 0, 0, 1, 1]), random.random() < 0.15
    steps = []  # each position, its value by looking ahead, and whether play went on that way
    while position.phase < FIRST_WON and len(steps) < 150 and max(map(count, position.hands)) < 50:
        if position.phase == ROLL:
            steps.append((position, None, True, True))
            rolls = (random.choices(range(1, rules.die + 1), k=n) for n in position.rolling if n)
            position = dealt(position, map(pack_hand, rolls))
            continue
        side = side_of(position, position.actor)
        options = at_a_glance(plays(position, rules, WIDTH + 2), side, rules)
        best, curious = max(each.chance for each in options), random.random() < CURIOSITY
        if steps and abs(best - 0.5) > 0.485 and not position.owed and random.random() < 0.3:
            break  # little is left to learn
        if curious:
            move = random.choice(options).play[:2]
        elif side == fallible:
            move = habit(position, rules, reckless)
        else:
            move = max(options, key=lambda e: e.chance if fallible is None else e.merit).play[:2]
        sound = any(each.play[:2] == move and each.chance > best - 0.02 for each in options)
        steps.append((position, abs(side - best), sound, not curious or side == fallible))
        position = after(position, rules, *move)

    positions = [step[0] for step in steps]
    *judged, end = evaluate([*positions, position], rules)
    column = 2 if fallible == 0 else 1
    share, hope, kept, targets = end[0], end[column], [], []
    for (position, ahead, sound, usual), said in zip(steps[::-1], judged[::-1], strict=True):
        if ahead is not None:
            share = ahead + TRUST * sound * (share - ahead)
        if ahead is not None and position.owed:
            continue  # never judged itself, but only by its Answers
        target = [share, np.nan, np.nan]
        if fallible is not None and usual:
            target[column] = hope
        hope = said[column] + TRUST * usual * (hope - said[column])
        kept.append(position)
        targets.append(
            [1 - share, target[2], target[1]] if side_of(position, position.turn) else target
        )
    return inputs(kept, rules), np.array(targets, np.float32)


class Adam:
    def __init__(self, layers):
        self.layers, self.steps = layers, 0
        self.means, self.squares = ([np.zeros_like(each) for each in layers] for _ in range(2))

    def step(self, rows, targets, rate):
        """One step down the squared error. A target that is not a number is left out."""
        *found, said = activations(rows)
        error = np.nan_to_num(said - targets)
        # The curve's own slope would stall a confident mistake, so a gentler one stands in.
        slope, slopes = error * (0.15 + np.sqrt(np.abs(said * (1 - said)))) / len(rows), []
        for depth in reversed(range(len(found))):
            slopes = [found[depth].T @ slope, slope.sum(0), *slopes]
            if depth:
                slope = slope @ self.layers[2 * depth].T * (found[depth] > 0)
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for layer, g, mean, square in zip(
            self.layers, slopes, self.means, self.squares, strict=True
        ):
            g = g + 2e-6 * layer
            mean += 0.1 * (g - mean)
            square += 0.001 * (g * g - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
            layer[np.abs(layer) < 1e-12] = 0  # tinier numbers are slow to multiply
        return np.abs(error).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    parser.add_argument("--out", default=evaluation.WEIGHTS)
    given = parser.parse_args()
    gc.disable()  # nothing here makes a cycle, and collecting takes a third of the time
    random, numbers = Random(given.seed), np.random.default_rng(given.seed)
    layers = evaluation.layers() if given.resume else []
    if not layers:
        position, rules = opening(random)
        for wide, narrow in pairwise([inputs([position], rules).shape[1], *HIDDEN, 3]):
            layers.append(numbers.normal(0, wide**-0.5, (wide, narrow)).astype(np.float32))
            layers.append(np.zeros(narrow, np.float32))
        evaluation.layers = lambda: layers
    adam, recent = Adam(layers), deque(maxlen=ROUNDS_KEPT)
    for number in range(given.rounds):
        played = zip(*(fight(random) for _ in range(FIGHTS)), strict=True)
        recent.append([np.concatenate(each) for each in played])
        fresh = list(recent)[-2 - number // 2 :] if not given.resume else recent
        rows, targets = (np.concatenate(each) for each in zip(*fresh, strict=True))
        rate = (0.0015 if given.resume else 0.003) * (1.03 - number / given.rounds)
        batches = numbers.integers(len(rows), size=(min(STEPS, len(rows) // 100), BATCH))
        error = np.mean([adam.step(rows[batch], targets[batch], rate) for batch in batches])
        print(f"Round {number + 1}: {len(rows):,} positions, mean error {error:.4f}", flush=True)
        np.savez(given.out, *layers)


if __name__ == "__main__":
    main()
