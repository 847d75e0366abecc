"""The moves that the search tries: all but those that another is surely as good as.

The pruning rests on one fact: a side is never worse off for holding higher dice, or more of
them. It can play as if it did not, and pass with the rest. `_may_want_fewer` is the exception.
"""

from fracas.games.ill_harvest.lab.model.hands import (
    ANY,
    BITS,
    MOST_DICE,
    count,
    die,
    highest_pips,
    least_saving,
    lowest,
    next_part,
    pips,
    totals,
)
from fracas.games.ill_harvest.lab.model.position import (
    ANSWER,
    EXHAUST,
    GO_OUT,
    PASS,
    PUT_FORWARD,
    TURN,
    Position,
    Rules,
    gain,
    opponents,
    still_in,
    takes_advantage,
)
from fracas.games.ill_harvest.lab.solver.nodes import MOST_BRANCHES, Node

_LATE = -ANY  # the merit of moves that leave the most to search


def list_moves(node: Node, rules: Rules) -> None:
    if node.phase == TURN:
        for step in range(1, node.seats):
            target = (node.actor + step) % node.seats
            if opponents(node, node.actor) >> target & 1:
                _list_challenges(node, rules, target)
        _add(node, PASS, 0, _LATE)
        # All that yielding has over passing is that it restarts the count of passes.
        if node.passes and still_in(node) > 2:
            _add(node, GO_OUT, 0, 3 * _LATE)
    elif node.phase == ANSWER and pips(node.hands[node.actor]) >= node.owed:
        _list_answers(node, rules)
    else:
        _add(node, GO_OUT, 0, 3 * _LATE)
    _list_exhausts(node)


def wins_outright(at: Position, rules: Rules) -> bool:
    """Whether the best Challenge overwhelms the last opponent, whatever they could roll."""
    others, last = opponents(at, at.actor), 0
    if others & (others - 1):
        return False
    while others >> last != 1:
        last += 1
    reserve = at.reserves[last]
    theirs = pips(at.hands[last]) + rules.die * highest_pips(reserve >> BITS, reserve & MOST_DICE)
    return highest_pips(at.hands[at.actor], rules.most) + rules.beat > theirs


def _add(node: Node, aim: int, dice: int, merit: int) -> None:
    branch = node.branches
    if branch < MOST_BRANCHES:
        node.aims[branch], node.dice[branch], node.merits[branch] = aim, dice, merit
        node.branches += 1


def _may_want_fewer(at: Position) -> bool:
    """An empty hand rolls its Trait at once, and an ally may gain by seeing how that falls."""
    allies = at.standing - opponents(at, at.actor) - (1 << at.actor)
    return at.reserves[at.actor] != 0 and allies != 0


def _list_challenges(node: Node, rules: Rules, target: int) -> None:
    """Cheaper dice are better if they leave the target the very same Answers."""
    hand, theirs = node.hands[node.actor], node.hands[target]
    sums, may_drop = totals(theirs), not _may_want_fewer(node)
    dice = next_part(hand, 0, rules.most, ANY)
    while dice and node.branches < MOST_BRANCHES:
        total, size = pips(dice), count(dice)
        saving, owed = least_saving(hand, dice, may_drop and size > 1), total + rules.beat
        if (
            saving >= total
            or owed > 62
            or node.reserves[target]
            or sums >> (owed - saving) & ((1 << saving) - 1)
        ):
            # High dice leave less to search.
            merit = gain(rules, theirs, sums, total, size) + 4 * total
            _add(node, target, dice, merit)
        dice = next_part(hand, dice, rules.most, ANY)


def _list_answers(node: Node, rules: Rules) -> None:
    """Those in which no die could be swapped for a lower one, or kept back."""
    hand, may_drop = node.hands[node.actor], not _may_want_fewer(node)
    enough = node.owed if may_drop else ANY
    dice = next_part(hand, 0, ANY, enough)
    while dice and node.branches < MOST_BRANCHES:
        spare = pips(dice) - node.owed
        if spare >= 0 and spare < least_saving(hand, dice, may_drop):
            merit = -10 * spare - 20 * count(dice)
            if takes_advantage(rules, count(dice), node.against):
                merit += 8 * rules.advantage * rules.die
            _add(node, PUT_FORWARD, dice, merit)
        dice = next_part(hand, dice, ANY, enough)


def _list_exhausts(node: Node) -> None:
    """Each size of Trait, or only the largest for the last Exhaust."""
    reserve = node.reserves[node.actor]
    traits = reserve >> BITS
    while traits:
        trait = lowest(traits)
        traits -= die(trait)
        if lowest(traits) != trait and (reserve & MOST_DICE > 1 or not traits):
            _add(node, EXHAUST, trait, 2 * _LATE + trait)
