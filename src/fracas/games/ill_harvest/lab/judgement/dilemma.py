"""One combatant's choice: a turn, an Answer, or an empty hand. It joins the rules to the model."""

from fractions import Fraction
from itertools import islice

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.judgement.lookahead import WIDTH, Weighed, at_a_glance
from fracas.games.ill_harvest.lab.judgement.plays import Play, exhausts, plays, refilled
from fracas.games.ill_harvest.lab.model.packing import faces_of, pack, pack_hand, rules_of
from fracas.games.ill_harvest.lab.model.position import (
    EXHAUST,
    GO_OUT,
    PASS,
    PUT_FORWARD,
    Position,
    make_move,
    settle,
)
from fracas.games.ill_harvest.lab.solver.running import A_HAIR, LOST, WON, Budget, chance
from fracas.games.ill_harvest.rules.harm import feels_pain
from fracas.games.ill_harvest.rules.model.state import State
from fracas.games.ill_harvest.rules.turns import (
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

_A_PAIN = 0.003  # the chance that it is worth giving up to avoid one
_A_BREATH = 2.5  # in Pain: it would shed two, and there may be another fight
_MOST_MOVES = 5000  # the fewest dice come first, so a huge hand loses only its wasteful moves
_OVERWHELMED = 1000  # as the dice needed to Answer
# Between moves that are otherwise equal: fight on, and keep your Breath.
_VERBS = (challenge, answer, answer_all, pass_, exhaust_for, yield_)
_AIMS = {answer: PUT_FORWARD, answer_all: GO_OUT, pass_: PASS, yield_: GO_OUT}


def legal_moves(state: State, who: Id, exhaust: bool = True) -> list[Move]:
    """What the rules let them do, in the order that breaks ties."""

    def cost(move: Move) -> tuple[int, ...]:
        # A Breath spent to dodge Pain is no saving: it would shed two.
        last = move.verb in (exhaust_for, yield_)
        pain, extra = _pain_of(state, move), _extra_dice(state, move)
        return last, pain, _VERBS.index(move.verb), extra, sum(move.arguments.get("dice", ()))

    offers = GAME.prompting.offers(state, who, GAME.awaited(state)[who])
    wanted = (o for o in offers if o.verb in _VERBS and (exhaust or o.verb is not exhaust_for))
    return sorted((move for o in wanted for move in islice(o.moves(who), _MOST_MOVES)), key=cost)


def _pain_of(state: State, move: Move) -> int:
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


class Dilemma:
    """There are two sides, and chances are for the mover's."""

    def __init__(self, state: State, who: Id, exhaust: bool = True) -> None:
        self.state, self.who = state, who
        self.rules, self.side = rules_of(state), state.running.side_of(who)
        self._at = pack(state, exhaust)
        self._at.actor = state.running.order.index(who)  # empty hands choose in any order

    def plays(self, width: int) -> list[Play]:
        if not self.state.running.empty_handed:
            return plays(self._at, self.rules, width)
        choices = [*exhausts(self._at.reserves[self._at.actor]), (GO_OUT, 0)]
        return [Play(*choice, [refilled(self._after(*choice))]) for choice in choices]

    def quick_move(self) -> Move:
        options = self.plays(WIDTH)
        if len(options) == 1:
            return self.move(options[0])
        first, *others = sorted(at_a_glance(options, self.side, self.rules), key=lambda w: -w.merit)
        # A cost is slow to work out, and can only lower a play's appeal.
        enough = self.appeal(first)
        rivals = [each for each in others if each.merit > enough]
        return self.move((max([first, *rivals], key=self.appeal) if rivals else first).play)

    def appeal(self, weighed: Weighed) -> float:
        return weighed.merit - _A_PAIN * self.cost(weighed.play)

    def cost(self, play: Play) -> float:
        """The most that it can cost the mover in this exchange, in Pain."""
        return _A_BREATH if play.aim == EXHAUST else _pain_of(self.state, self.move(play))

    def move(self, play: Play) -> Move:
        who, (aim, dice, _) = self.who, play
        if aim >= 0:
            target = self.state.running.order[aim]
            return Move(who, challenge, {"target": target, "dice": faces_of(dice)})
        if aim == PUT_FORWARD:
            return Move(who, answer, {"dice": faces_of(dice)})
        if aim == EXHAUST:
            return Move(who, exhaust_for, {"trait": self.state.largest_traits(who)[0]})
        return Move(who, pass_ if aim == PASS else answer_all if self._at.owed else yield_)

    def after(self, move: Move) -> Position:
        """What any move leads to, whether or not it is among the plays."""
        given = move.arguments
        if move.verb is exhaust_for:
            return self._after(EXHAUST, self.state.unused_traits(self.who)[given["trait"]])
        dice = pack_hand(given.get("dice", ()))
        if move.verb is challenge:
            return self._after(self.state.running.order.index(given["target"]), dice)
        return self._after(_AIMS[move.verb], dice)

    def _after(self, aim: int, dice: int) -> Position:
        then = self._at.copy()
        make_move(then, self.rules, aim, dice)
        if aim == EXHAUST:
            settle(then)  # the other side may have fallen while this hand was empty
        return then

    def solved(
        self, move: Move, budget: Budget, alpha: Fraction = LOST, beta: Fraction = WON
    ) -> Fraction:
        return chance(self.after(move), self.rules, budget, self.side, alpha, beta)

    def best(self, moves: list[Move], budget: Budget) -> tuple[Move, Fraction]:
        """The first of the moves that none betters, and its exact chance."""
        if self.state.running.empty_handed:
            shares = [self.solved(move, budget) for move in moves]
            return moves[shares.index(max(shares))], max(shares)
        # With the value known, each move need only be asked whether it gets that much.
        goal = chance(self._at, self.rules, budget, self.side)
        gets_it = (
            m for m in moves if not goal or self.solved(m, budget, goal - A_HAIR, goal) >= goal
        )
        return next(gets_it, moves[0]), goal
