"""One combatant's choice in a two-sided conflict: a turn, an Answer, or an empty hand."""

from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab.judgement import sketch
from fracas.games.ill_harvest.lab.judgement.lookahead import WIDTH, Weighed, at_a_glance
from fracas.games.ill_harvest.lab.judgement.sketch import Outcome, Play, Sketch
from fracas.games.ill_harvest.lab.solver.choices import pain_of
from fracas.games.ill_harvest.lab.solver.packing import rules_of
from fracas.games.ill_harvest.lab.solver.rolls import AverageDice
from fracas.games.ill_harvest.rules import conflict
from fracas.games.ill_harvest.rules.model.state import State

_A_PAIN = 0.003  # the chance that it is worth giving up to avoid one
_A_BREATH = 2.5  # in Pain: it would shed two, and there may be another fight


class Dilemma:
    def __init__(self, state: State, who: Id, exhaust: bool = True) -> None:
        self.state, self.who, self._exhaust = state, who, exhaust
        self.rules = rules_of(state)
        self._position, self._seated = sketch.sketch(state, exhaust)
        self._place = self._seated.index(who)
        self._me = self._position.seats[self._place]
        self.side = self._me.side

    def plays(self, width: int) -> list[Play]:
        if self.state.running.empty_handed:
            return sketch.empty_handed(self._position, self._place)
        return sketch.plays(self._position, self.rules, width)

    def quick_move(self) -> Move:
        plays = self.plays(WIDTH)
        if len(plays) == 1:
            return self.move(plays[0])
        return self.move(max(at_a_glance(plays, self.side, self.rules), key=self.appeal).play)

    def outcome(self, move: Move) -> Outcome:
        """What any move leads to, whether or not it is among the plays."""
        if move.verb is conflict.exhaust_for:
            unused, seats = self.state.unused_traits(self.who), list(self._position.seats)
            dice = unused.pop(move.arguments["trait"])
            left = sorted(unused.values(), reverse=True)[: len(self._me.reserve) - 1]
            seats[self._place] = self._me._replace(reserve=tuple(left), rolling=dice)
            return sketch.standing(Sketch(tuple(seats)))
        after = GAME.decide(self.state, move, AverageDice()).state
        if after.conflict:
            return sketch.standing(sketch.sketch(after, self._exhaust)[0])
        return float(after.winners == self.state.running.sides[0]) if after.winners else sketch.DRAW

    def appeal(self, weighed: Weighed) -> float:
        return weighed.merit - _A_PAIN * self.cost(weighed.play)

    def cost(self, play: Play) -> float:
        """The most that it can cost the mover in this exchange, in Pain."""
        return _A_BREATH if play.kind == sketch.EXHAUST else pain_of(self.state, self.move(play))

    def move(self, play: Play) -> Move:
        who = self.who
        match play.kind:
            case sketch.CHALLENGE:
                target = self._seated[play.target]
                return Move(who, conflict.challenge, {"target": target, "dice": play.dice})
            case sketch.ANSWER if sum(play.dice) < self._me.owed:
                return Move(who, conflict.answer_all)
            case sketch.ANSWER:
                return Move(who, conflict.answer, {"dice": play.dice})
            case sketch.EXHAUST:
                return Move(who, conflict.exhaust_for, {"trait": self.state.largest_traits(who)[0]})
        return Move(who, conflict.pass_ if play.kind == sketch.PASS else conflict.yield_)
