"""Expectiminimax over the model: each branch narrows a node's bounds, until they decide it.

The line of nodes stands in for recursion. So a search can stop and go on, and Numba can compile it.
"""

from collections.abc import Sequence

from fracas.games.ill_harvest.lab.model.hands import ANY, MOST_DICE, count, covers
from fracas.games.ill_harvest.lab.model.position import (
    ANSWER,
    DRAWN,
    FIRST_WON,
    ROLL,
    SECOND_WON,
    TURN,
    Position,
    Rules,
    make_move,
    roll,
    side_of,
)
from fracas.games.ill_harvest.lab.solver.moves import list_moves, wins_outright
from fracas.games.ill_harvest.lab.solver.nodes import MOST_BRANCHES, Job, Node, Roll, Row
from fracas.games.ill_harvest.lab.solver.table import recall, remember

DEEPEST = 1_000
_WORST, _BEST = range(2)  # the first two ways for a roll to fall


def search(
    line: Sequence[Node], table: Sequence[Row], rolls: Sequence[Roll], job: Job, rules: Rules
) -> bool:
    """Work on the node at the head of the line. False if it is undecided when the job stops."""
    while job.nodes < job.stop_at and not job.is_too_large:
        node = line[job.depth]
        if not node.began:
            _open(node, table, job, rules)
        if not _is_decided(node):
            _descend(node, line[job.depth + 1], rolls, job, rules)
            continue
        if node.key and node.tried:
            remember(node, table, job)
        if not job.depth:
            return True
        job.depth -= 1
        _report(line[job.depth], node, rolls, job)
    return False


def _is_decided(node: Node) -> bool:
    return node.low >= node.high or node.low >= node.beta or node.high <= node.alpha


def _open(node: Node, table: Sequence[Row], job: Job, rules: Rules) -> None:
    """Find what is known without a search."""
    job.nodes += 1
    node.began, node.low, node.high = job.nodes, 0, job.certain
    node.key = node.branches = node.tried = 0
    if node.phase >= FIRST_WON:
        won = node.phase == (SECOND_WON if node.side else FIRST_WON)
        node.low = node.high = job.certain // 2 if node.phase == DRAWN else job.certain * won
    elif node.phase == TURN and wins_outright(node, rules):
        node.low = job.certain
    elif node.phase != ANSWER or node.reserves[node.actor]:  # a plain Answer is seldom met twice
        recall(node, table, job)


def _descend(node: Node, child: Node, rolls: Sequence[Roll], job: Job, rules: Rules) -> None:
    copy_position(node, child)
    child.grants, child.began = node.grants, 0
    child.alpha, child.beta = max(node.alpha, node.low), min(node.beta, node.high)
    if node.phase == ROLL:
        _try_fall(node, child, rolls[node.rolling[node.actor]], job)
    else:
        _try_move(node, child, job, rules)
    child.side = side_of(child, child.actor)
    if child.side != node.side:
        child.alpha, child.beta = job.certain - child.beta, job.certain - child.alpha
    node.tried += 1
    job.depth += 1
    if job.depth == DEEPEST or node.branches == MOST_BRANCHES:
        job.is_too_large = True


def _report(node: Node, child: Node, rolls: Sequence[Roll], job: Job) -> None:
    low, high = child.low, child.high
    if child.side != node.side:
        low, high = job.certain - high, job.certain - low
    if node.phase == ROLL:
        _learn_from_fall(node, rolls[node.rolling[node.actor]], low, high, job.top_die)
    else:
        _learn_from_move(node, low, high)


def copy_position(source: Position, to: Position) -> None:
    for seat in range(source.seats):
        to.hands[seat], to.reserves[seat] = source.hands[seat], source.reserves[seat]
        to.rolling[seat] = source.rolling[seat]
    to.seats, to.sides, to.standing = source.seats, source.sides, source.standing
    to.turn, to.passes, to.phase, to.actor = source.turn, source.passes, source.phase, source.actor
    to.target, to.owed, to.against = source.target, source.owed, source.against


def _try_move(node: Node, child: Node, job: Job, rules: Rules) -> None:
    """The most promising of those left."""
    if not node.tried:
        list_moves(node, rules)
        node.most = 0
    branch = 0
    for other in range(1, node.branches):
        if node.merits[other] > node.merits[branch]:
            branch = other
    node.merits[branch] = -9 * ANY
    make_move(child, rules, node.aims[branch], node.dice[branch])
    if node.grants and node.phase == ANSWER and child.phase == ROLL and not child.owed:
        child.grants -= 1
        if not child.grants:
            child.phase = SECOND_WON if job.favoured else FIRST_WON


def _learn_from_move(node: Node, low: int, high: int) -> None:
    node.low, node.most = max(node.low, low), max(node.most, high)
    if node.tried == node.branches:
        node.high = min(node.high, node.most)


def _try_fall(node: Node, child: Node, falls: Roll, job: Job) -> None:
    """First ask whether the worst roll is good enough, or the best too poor. Then weigh each."""
    if count(node.hands[node.actor]) + node.rolling[node.actor] > MOST_DICE:
        job.is_too_large = True
        return
    if not node.tried:
        node.least, node.most = 0, job.certain
        for way in range(falls.ways):
            node.lows[way], node.highs[way] = 0, job.certain // falls.out_of
        node.branch, child.alpha = _WORST, child.beta - 1
    elif node.tried == 1:
        node.branch, child.beta = _BEST, child.alpha + 1
    else:
        node.branch = 0
        while node.lows[node.branch] == node.highs[node.branch]:
            node.branch += 1
        _narrow_window(node, child, falls)
    roll(child, falls.dice[node.branch])


def _narrow_window(node: Node, child: Node, falls: Roll) -> None:
    """Past these chances, this one roll would decide the node."""
    low, high, weight = node.lows[node.branch], node.highs[node.branch], falls.weights[node.branch]
    under = max(low, high + (child.alpha - node.most) // weight)
    over = min(high, low - (node.least - child.beta) // weight)
    child.alpha, child.beta = (under + 1) * falls.out_of - 1, over * falls.out_of


def _learn_from_fall(node: Node, falls: Roll, low: int, high: int, top_die: int) -> None:
    """What one roll gets, a higher roll gets at least, and a lower roll at most."""
    dice, low, high = falls.dice[node.branch], low // falls.out_of, high // falls.out_of
    for way in range(falls.ways):
        if low > node.lows[way] and covers(falls.dice[way], dice, top_die):
            rise = min(low, node.highs[way]) - node.lows[way]
            node.lows[way] += rise
            node.least += rise * falls.weights[way]
        if high < node.highs[way] and covers(dice, falls.dice[way], top_die):
            fall = node.highs[way] - max(high, node.lows[way])
            node.highs[way] -= fall
            node.most -= fall * falls.weights[way]
    node.low, node.high = max(node.low, node.least), min(node.high, node.most)
