"""Best play by trying every move and every roll under the real rules, with no pruning."""

from collections import Counter
from fractions import Fraction
from itertools import product

from fracas.engine.model.dice import DiceNeeded, TypedDice
from fracas.engine.model.ids import GM
from fracas.games.ill_harvest import GAME

FIGHTING = {"challenge", "answer", "pass", "yield", "advantage"}


class BruteForce:
    """Chances are for the side named first, in the conflict that `state` is in."""

    def __init__(self, state, exhaust=False):
        self.first = state.running.sides[0]
        self.words = FIGHTING | {"exhaust"} if exhaust else FIGHTING
        self.known = {}

    def mover(self, state):
        awaited = GAME.awaited(state)
        return next(who for who in (GM, *state.running.order) if who in awaited)

    def moves(self, state):
        who = self.mover(state)
        offers = GAME.prompting.offers(state, who, GAME.awaited(state)[who])
        moves = [m for o in offers if o.verb.word in self.words for m in o.moves(who)]
        if who == GM:
            return [m for m in moves if m.arguments["count"] == state.options.advantage_dice]
        return moves

    def after(self, state, move):
        try:
            return self.value(GAME.decide(state, move, TypedDice(())).state)
        except DiceNeeded as needed:
            count = needed.needs["count"]
        faces = list(map(str, range(1, state.options.die + 1)))
        rolls = Counter(tuple(sorted(roll)) for roll in product(faces, repeat=count))
        return sum(
            Fraction(ways, rolls.total())
            * self.value(GAME.decide(state, move, TypedDice(roll)).state)
            for roll, ways in rolls.items()
        )

    def key(self, state):
        conflict = state.conflict
        return (
            *conflict.hands.items(),
            frozenset((who, frozenset(traits)) for who, traits in conflict.brought.items()),
            conflict.last_turn if conflict.turn is None else None,
            conflict.turn,
            conflict.passed,
            conflict.challenge,
            conflict.advantage,
            conflict.empty_handed,
        )

    def value(self, state):
        if not state.conflict:
            return Fraction(state.winners == self.first) if state.winners else Fraction(1, 2)
        if (key := self.key(state)) not in self.known:
            choose = max if self.mover(state) in self.first else min
            self.known[key] = choose(self.after(state, move) for move in self.moves(state))
        return self.known[key]
