"""The Ill Harvest solver beside a plain memoised search in Python, on the same fights.

The solver is timed for a whole `solve` from an empty table: the value, every alternative and the
expected line. The plain search is asked only for the value. Times are processor time.
"""

import argparse
import resource
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from random import Random
from time import process_time

from fracas.engine.log.log import Log
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.lab.solver import compiled, running  # noqa: F401 (timings start once it is compiled)
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.settings import LabSettings
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario

Hand = tuple[int, ...]
Hands = tuple[Hand, ...]

NAMES = "Ann", "Bob", "Cy", "Dot"
# How many are on the first side, and the dice of each combatant.
FIGHTS = [
    (1, (9, 4, 4, 3)),
    (1, (10, 4, 4, 3)),
    (1, (11, 4, 4, 3)),
    (1, (11, 5, 4, 3)),
    (1, (12, 5, 4, 3)),
    (2, (5, 5, 5, 5)),
    (2, (6, 5, 5, 5)),
    (2, (6, 5, 6, 5)),
    (2, (6, 6, 6, 5)),
    (2, (6, 6, 6, 6)),
]
SMALLER = [(1, (7, 3, 2, 2)), (2, (4, 3, 4, 3))] * 15
ROLLS = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=2))


class Capped(Exception):
    pass


@cache
def parts(hand: Hand, most: int) -> list[tuple[Hand, Hand]]:
    """Each distinct choice of dice, with what it leaves."""
    chosen = {dice for size in range(1, most + 1) for dice in combinations(hand, size)}
    return [(dice, tuple((Counter(hand) - Counter(dice)).elements())) for dice in sorted(chosen)]


@cache
def answers(hand: Hand, total: int) -> list[tuple[int, Hand]]:
    """The size of each Answer that has no die to spare, with what it leaves."""
    return [
        (len(dice), left)
        for dice, left in parts(hand, len(hand))
        if sum(dice) - dice[0] < total <= sum(dice)
    ]


def plain_values(hands: Hands, split: int, deadline: float, every_move: bool) -> list[float]:
    """Expectiminimax under the default options. It stops at a sure win, but carries no bounds."""
    seats = range(len(hands))

    def with_hand(hands: Hands, seat: int, hand: Hand) -> Hands:
        return (*hands[:seat], hand, *hands[seat + 1 :])

    def choose(seat: int, values: Iterator[float]) -> float:
        goal, better = (1.0, max) if seat < split else (0.0, min)
        best = 1 - goal
        for value in values:
            if (best := better(best, value)) == goal:
                break
        return best

    @cache
    def turn(hands: Hands, seat: int, passes: int) -> float:
        if process_time() > deadline:
            raise Capped
        first, second = any(hands[:split]), any(hands[split:])
        if not (first and second):
            return (1 + first - second) / 2
        if passes == sum(map(bool, hands)):
            return 0.5
        if not hands[seat]:
            return turn(hands, (seat + 1) % len(hands), passes)
        return choose(seat, moves(hands, seat, passes))

    def moves(hands: Hands, seat: int, passes: int) -> Iterator[float]:
        after = (seat + 1) % len(hands)
        targets = [t for t in seats if hands[t] and (t < split) != (seat < split)]
        for target, (dice, left) in product(targets, parts(hands[seat], 2)):
            then, total = with_hand(hands, seat, left), sum(dice)
            if sum(hands[target]) >= total:
                yield choose(target, replies(then, after, target, len(dice), total))
            elif len(targets) == 1:
                yield float(seat < split)
            else:
                yield turn(with_hand(then, target, ()), after, 0)
        yield turn(hands, after, passes + 1)

    def replies(hands: Hands, after: int, seat: int, size: int, total: int) -> Iterator[float]:
        for used, left in answers(hands[seat], total):
            then = with_hand(hands, seat, left)
            yield advantage(then, after, seat) if used < size else turn(then, after, 0)

    @cache
    def advantage(hands: Hands, after: int, seat: int) -> float:
        rolled = ((tuple(sorted(hands[seat] + roll)), ways) for roll, ways in ROLLS.items())
        return sum(n * turn(with_hand(hands, seat, hand), after, 0) for hand, n in rolled) / 36

    try:
        return list(moves(hands, 0, 0)) if every_move else [turn(hands, 0, 0)]
    finally:
        turn.cache_clear()
        advantage.cache_clear()


def dealt(hands: Hands, split: int) -> Log[State]:
    scenario = Scenario(GAME, characters=tuple({"name": name} for name in NAMES))
    dice = scenario.dice()
    run = play_script(scenario, dice).whole()
    lines = [f"GM: conflict blood {', '.join(NAMES[:split])} vs {', '.join(NAMES[split:])}"]
    for name, hand in zip(NAMES, hands, strict=True):
        lines.append(f"GM: advantage {name} {len(hand)} rolled {' '.join(map(str, hand))}")
    for line in lines + [f"{name}: bring nothing" for name in NAMES]:
        run.take(run.log.propose(GAME.read(run.log.state, line), dice))
    return run.log


def roll(random: Random, counts: tuple[int, ...]) -> Hands:
    return tuple(tuple(sorted(random.choices(range(1, 7), k=count))) for count in counts)


def smaller_fights_disagree(random: Random) -> bool:
    """The plain search finishes only the lopsided large fights, so compare on these too."""
    agreed, moves, lucky = 0, 0, 0
    for split, counts in SMALLER:
        hands = roll(random, counts)
        plain = sorted(plain_values(hands, split, float("inf"), every_move=True))
        rated = solve(dealt(hands, split), LabSettings()).json["alternatives"]
        solved = sorted(each["value"] for each in rated if not each["move"].endswith("yield"))
        agreed += all(abs(one - other) < 1e-9 for one, other in zip(plain, solved, strict=True))
        moves, lucky = moves + len(solved), lucky + sum(v not in (0, 0.5, 1) for v in solved)
    print(f"They agree on every move in {agreed} of {len(SMALLER)} smaller fights", end=" ")
    print(f"({moves} moves, of which {lucky} leave the result to luck).")
    return agreed < len(SMALLER)


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cap", type=float, default=12, help="seconds for each plain search")
    settings = parser.parse_args()
    random = Random(settings.seed)
    fights = [(split, roll(random, counts)) for split, counts in FIGHTS]

    solved = []
    for split, hands in fights:
        log = dealt(hands, split)
        running.forget()
        began = process_time()
        found = solve(log, LabSettings()).json
        solved.append((found, process_time() - began))
    peak = peak_megabytes()

    print(f"{'Fight':<34}{'Value':>9}{'Solver':>10}{'Plain':>10}{'Ratio':>8}")
    plain_total, capped, faults = 0.0, 0, 0
    for (split, hands), (found, seconds) in zip(fights, solved, strict=True):
        began, over = process_time(), ""
        try:
            (value,) = plain_values(hands, split, began + settings.cap, every_move=False)
        except Capped:
            over, capped = ">", capped + 1
        plain = process_time() - began
        plain_total += plain
        wrong = not found["exact"] or (not over and abs(value - found["value"]) > 1e-9)
        faults += wrong
        words = ["".join(map(str, hand[::-1])) for hand in hands]
        fight = " ".join([*words[:split], "v", *words[split:]])
        print(
            f"{fight:<34}{found['value']:>9.5f}{seconds:>8.3f} s{f'{over}{plain:.1f}':>8} s"
            f"{f'{over}{plain / seconds:.0f}':>8}{'  THEY DISAGREE' * wrong}",
            flush=True,
        )

    times = [seconds for _, seconds in solved]
    print(f"In all the solver is {'over ' * bool(capped)}{plain_total / sum(times):.0f}", end=" ")
    print(f"times as fast. Its slowest took {max(times):.2f} s, and its peak was {peak:.0f} MB.")
    finished = len(fights) - capped
    print(f"The plain search finished {finished} fights, and agrees on {finished - faults}.")
    sys.exit(smaller_fights_disagree(random) or bool(faults))


if __name__ == "__main__":
    main()
