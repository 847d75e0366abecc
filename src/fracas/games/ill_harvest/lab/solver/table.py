"""The search's memory of positions.

Positions that differ only in the faces of the opponents' dice share a key. So what was won against
high dice is known to be won against lower ones, and what was lost against low dice to be lost.
"""

from collections.abc import Sequence

from fracas.games.ill_harvest.lab.model.hands import count, covers
from fracas.games.ill_harvest.lab.model.position import side_of
from fracas.games.ill_harvest.lab.solver.nodes import COMPARED, Job, Node, Row

NEIGHBOURS = 16  # the rows that one key may have
_KEY_BITS = 63
_KEY = (1 << _KEY_BITS) - 1


def recall(node: Node, table: Sequence[Row], job: Job) -> None:
    _make_key(node, job)
    first = (node.key >> 8) % job.rows
    for place in range(first, first + NEIGHBOURS):
        row = table[place]
        if not row.key or node.low >= node.beta or node.high <= node.alpha:
            return
        if row.key == node.key:
            if row.low > node.low and _is_harder(row.theirs, node.theirs, job):
                node.low = row.low
            if row.high < node.high and _is_harder(node.theirs, row.theirs, job):
                node.high = row.high


def remember(node: Node, table: Sequence[Row], job: Job) -> None:
    """In an empty row, or one that says no more than this, or else the one that took least work."""
    first = (node.key >> 8) % job.rows
    row = table[first]
    for place in range(first, first + NEIGHBOURS):
        other = table[place]
        if not other.key or (other.key == node.key and _says_no_more(other, node, job)):
            row = other
            break
        if other.work < row.work:
            row = other
    row.key, row.low, row.high = node.key, node.low, node.high
    row.work = job.nodes - node.began + row.work // 2
    for place in range(COMPARED):
        row.theirs[place] = node.theirs[place]


def _says_no_more(row: Row, node: Node, job: Job) -> bool:
    if row.low > node.low or row.high < node.high:
        return False
    if row.low and not _is_harder(node.theirs, row.theirs, job):
        return False
    return row.high == job.certain or _is_harder(row.theirs, node.theirs, job)


def _is_harder(hands: Sequence[int], others: Sequence[int], job: Job) -> bool:
    """Whether each of these hands is at least as high as the other."""
    place = 0
    while place < COMPARED and covers(hands[place], others[place], job.top_die):
        place += 1
    return place == COMPARED


def _make_key(node: Node, job: Job) -> None:
    """Seats are read from the next turn on, so fights that differ only in names share a key."""
    favoured = node.grants > 0 and node.side == job.favoured
    moment = node.phase | favoured << 3 | node.passes << 4 | node.against << 12 | node.owed << 20
    key, seat, compared = mix(job.salt, moment | node.grants << 36), node.turn, 0
    for _ in range(node.seats):
        if node.standing >> seat & 1:
            hand, is_foe = node.hands[seat], side_of(node, seat) != node.side
            if is_foe and compared < COMPARED:
                node.theirs[compared], hand = hand, count(hand)
                compared += 1
            is_target, reserve = node.owed > 0 and seat == node.target, node.reserves[seat]
            role = is_foe | (seat == node.actor) << 1 | is_target << 2 | node.rolling[seat] << 3
            if reserve:  # empty hands are asked by seat, so that counts too
                role |= seat + 1 << 16
            key = mix(mix(mix(key, hand), role), reserve)
        seat = seat + 1 if seat + 1 < node.seats else 0
    for place in range(compared, COMPARED):
        node.theirs[place] = 0
    node.key = key | 1


def mix(key: int, word: int) -> int:
    """Python's integers never overflow and Numba's do, so both are cut to the same length."""
    while True:
        key = (key ^ word & _KEY) * 0x2545F4914F6CDD1D + 1 & _KEY
        key, word = key ^ key >> 29, word >> _KEY_BITS
        if not word:
            return key
