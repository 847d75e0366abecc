"""The moves of a position, taken from the real rules, and the choice among them."""

from itertools import islice
from typing import NamedTuple

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.solver.packing import (
    CERTAIN,
    Position,
    exhausts_left,
    pack,
    pack_reserve,
)
from fracas.games.ill_harvest.lab.solver.rolls import AverageDice
from fracas.games.ill_harvest.lab.solver.search import Budget, chance
from fracas.games.ill_harvest.rules.conflict import (
    answer,
    answer_all,
    challenge,
    exhaust_for,
    fewest_dice,
    open_challenge,
    overwhelming_pain,
    pass_,
    yield_,
)
from fracas.games.ill_harvest.rules.harm import feels_pain
from fracas.games.ill_harvest.rules.model.state import State

MOST_MOVES = 5000  # the fewest dice come first, so a huge hand loses only its wasteful moves
_OVERWHELMED = 1000  # as the dice needed to Answer
# Between moves that are otherwise equal: fight on, and keep your Breath.
_VERBS = (challenge, answer, answer_all, pass_, exhaust_for, yield_)


def pain_of(state: State, move: Move) -> int:
    """The most Pain that the mover can take in the exchange that this begins or ends."""
    return max(0, _extra_dice(state, move)) if feels_pain(state, move.who) else 0


def _extra_dice(state: State, move: Move) -> int:
    """How many more dice the mover puts forward than the opponent did, or needs to."""
    dice, hands = move.arguments.get("dice", ()), state.running.hands
    if move.verb is answer:
        return len(dice) - len(open_challenge(state).dice)
    if move.verb is answer_all:
        return overwhelming_pain(len(hands[move.who]), len(open_challenge(state).dice))
    if move.verb is not challenge:
        return 0
    fewest = fewest_dice(hands[move.arguments["target"]], state.options.to_answer(dice))
    return len(dice) - (fewest or _OVERWHELMED)


class Chooser(NamedTuple):
    """One who must move. Chances are for their side, and exact."""

    state: State
    who: Id
    exhaust: bool

    @property
    def side(self) -> int:
        return self.state.running.side_of(self.who)

    def moves(self) -> list[Move]:
        """What they may do, in the order that breaks ties."""
        offers = GAME.prompting.offers(self.state, self.who, GAME.awaited(self.state)[self.who])
        return sorted(
            (
                move
                for offer in offers
                if offer.verb in _VERBS and (self.exhaust or offer.verb is not exhaust_for)
                for move in islice(offer.moves(self.who), MOST_MOVES)
            ),
            key=self._cost,
        )

    def _cost(self, move: Move) -> tuple[int, ...]:
        # A Breath spent to dodge Pain is no saving: it would shed two.
        last = move.verb in (exhaust_for, yield_)
        pain, extra = pain_of(self.state, move), _extra_dice(self.state, move)
        return last, pain, _VERBS.index(move.verb), extra, sum(move.arguments.get("dice", ()))

    def after(self, move: Move, budget: Budget, alpha: int = 0, beta: int = CERTAIN) -> int:
        if move.verb is exhaust_for:
            position = self._about_to_roll(move.arguments["trait"])
        elif (state := GAME.decide(self.state, move, AverageDice()).state).conflict:
            position = pack(state, self.exhaust)
        elif state.winners:
            return CERTAIN * (self.who in state.winners)
        else:
            return CERTAIN // 2
        return chance(position, budget, self.side, alpha, beta)

    def _about_to_roll(self, trait: str) -> Position:
        position, seat = pack(self.state, True), self.state.running.order.index(self.who)
        unused, reserves = self.state.unused_traits(self.who), list(position.reserves)
        dice = unused.pop(trait)
        exhausts = min(exhausts_left(self.state, self.who) - 1, len(unused))
        reserves[seat] = pack_reserve(unused.values(), exhausts)
        return position._replace(reserves=tuple(reserves), passes=0, actor=seat, rolling=dice)

    def best(self, moves: list[Move], budget: Budget) -> tuple[Move, int]:
        """The first of the moves that none betters, and its chance."""
        # With the value known, each move need only be asked whether it gets that much.
        goal = CERTAIN
        if not self.state.running.empty_handed:
            goal = chance(pack(self.state, self.exhaust), budget, self.side)
            for move in moves:
                if not goal or self.after(move, budget, goal - 1, goal) >= goal:
                    return move, goal
        best, most = moves[0], self.after(moves[0], budget)
        for move in moves[1:]:
            if most < goal and (share := self.after(move, budget, most)) > most:
                best, most = move, share
        return best, most
