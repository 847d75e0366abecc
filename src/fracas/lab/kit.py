"""What the lab needs from each game, and a fight that bots play with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.events import Event
from fracas.engine.model.game import Game, S
from fracas.engine.model.state import GM, Id
from fracas.engine.model.verbs import Move, Verb
from fracas.lab.bots import Bot, at_random
from fracas.lab.reports.finding import Asked, Finding

LONGEST = 200  # turns, before bots call a fight off


class Measure(NamedTuple):
    label: str
    rate: bool = False  # it is 0 or 1 for each fight


@dataclass(frozen=True)
class Kit(Generic[S]):
    game: Game[S]
    analyses: Mapping[str, Callable[[Log[S], Asked], Finding]]

    # Bots
    bots: Mapping[str, Callable[[Asked], Bot]]  # all but the random one
    call_off: Callable[[S], Move | None]  # the GM's move that ends an endless fight, if it is one

    # Fights
    staging: Sequence[Verb]  # the moves with which a GM prepares one
    stage: Callable[["Fight[S]", Sequence[Event], int | None], None]  # one like these events'
    interlude: Callable[["Fight[S]", bool], None]  # between two; True at a chapter's end
    measures: Mapping[str, Measure]
    measure: Callable[[S, S, Sequence[Event]], dict[str, float]]  # from before, after and between
    headline: Sequence[str]  # the measures that a sweep shows
    players_won: str  # the measure for that
    danger: Callable[[Mapping[str, float]], str]  # a sentence, from the measures' means
    advice: Callable[[Log[S], Id, Asked], list[str]]  # the odds, for one who asks for a hint
    caveats: Callable[[], list[str]] = list  # about best play on this computer

    def bot(self, name: str, asked: Asked) -> Bot:
        return at_random if name == "random" else self.bots[name](asked)


class Fight(Generic[S]):
    """Bots at a table that keeps no log."""

    def __init__(self, kit: Kit[S], state: S, bots: Mapping[Id, Bot], random: Random) -> None:
        self.state = state
        self.events: list[Event] = []
        self._kit = kit
        self._bots = bots  # the GM's plays whoever has none
        self._random = random
        self._dice = RandomDice(random)

    def do(self, move: Move) -> None:
        play = self._kit.game.decide(self.state, move, self._dice)
        self.state = play.state
        self.events += play.events

    def play_out(self) -> None:
        kit, bots, moves = self._kit, self._bots, 0
        awaited, offers = kit.game.awaited, kit.game.offers
        while due := kit.game.due(state := self.state):
            moves += 1
            move = kit.call_off(state) if moves > LONGEST else None
            if not move:
                who = due[0]
                choice, bot = awaited(state).get(who), bots.get(who) or bots[GM]
                move = bot(state, who, choice, offers(state, who, choice), self._random)
            self.do(move)
