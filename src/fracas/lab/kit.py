"""What a game may give the lab, and a fight that bots play with it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Generic, NamedTuple

from fracas.engine.log.log import Log
from fracas.engine.model.dice import Dice, RandomDice
from fracas.engine.model.events import Event
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.engine.sheets.keys import BotName
from fracas.lab import outcomes
from fracas.lab.bots import Bot, NoMove, at_random, forgoing, loyal, moves_instead
from fracas.lab.outcomes import Lead, Measure
from fracas.lab.reports.finding import Finding
from fracas.lab.settings import LabSettings
from fracas.lab.tree_search import HORIZON, score, tree_search

MOST_TURNS = 200  # before bots call a fight off
_FIGHTS_BY_SEARCH, _FIGHTS_AT_RANDOM = 100, 2_000
# A guess plays this many fights out, or fewer if they take this many moves in all.
_PLAYOUTS, _PLAYOUT_MOVES = 200, 3_000

# Who plays in place of a bot that a game lacks.
_STAND_INS = {"sound": "cautious", "cautious": "search", "reckless": "random", "best": "search"}


class Advice(NamedTuple):
    move: Move
    value: float | None  # the chance of the mover's side, if a conflict is running
    exact: bool
    why: str  # as a player would put it
    basis: str = ""  # what the value assumes, and how far out it may be


class Pick(NamedTuple):
    """A value that a variant adds to a slot of one of its base's verbs."""

    verb: Verb
    slot: str
    value: str
    help: str

    @property
    def name(self) -> str:
        return f"{self.verb.word} {self.value}"


@dataclass(frozen=True)
class Kit(Generic[S]):
    """A game's part of the lab. The defaults need nothing but its rules."""

    game: Game[S]
    analyses: Mapping[str, Callable[[Log[S], LabSettings], Finding]] = field(default_factory=dict)

    # Bots
    bots: Mapping[str, Callable[[LabSettings], Bot]] = field(default_factory=dict)
    # For each slow one: by what to divide the number of fights, so that they take no longer.
    slowness: Mapping[str, int] = field(default_factory=dict)
    forgone: Callable[[LabSettings], Sequence[Verb]] = lambda settings: ()  # by the general bots
    call_off: Callable[[S], Move | None] = lambda state: None  # the GM's end to an endless fight
    narration: Callable[[S, Move], Sequence[str]] = lambda state, move: ()  # lines that suit it
    most_moves: int | None = 500  # before a simulated fight is left unfinished

    # Fights
    staging_verbs: Sequence[Verb] = ()  # the moves with which a GM prepares one
    # Start one like these events', against so much opposition. Else its first line is replayed.
    stage: Callable[["Fight[S]", Sequence[Event], int | None], None] | None = None
    # Between two; True at a chapter's end.
    interlude: Callable[["Fight[S]", bool], None] = lambda fight, chapter_ends: None
    measures: Mapping[str, Measure] = field(default_factory=lambda: outcomes.MEASURES)
    # From the states before and after, and the events between.
    measure: Callable[[S, S, Sequence[Event]], dict[str, float]] | None = None
    lead: Lead | None = None  # without it, a sample of positions is played out
    headline: Sequence[str] = ()  # the measures that a sweep shows, if not all
    players_won: str = "players_won"  # the measure for that
    # What the fights cost, from the measures' means. It follows a sentence on who wins them.
    danger: Callable[[Mapping[str, float]], str] = outcomes.danger
    sides: Callable[[S], Sequence[Sequence[Id]]] | None = None  # of the running conflict
    doubt: Callable[[S], str] = lambda state: ""  # says so, if a foe seems to be on the wrong side
    # Events that change nothing in the bots' play, each with a warning for a variant that emits it.
    unweighed: Mapping[type[Event], str] = field(default_factory=dict)
    dies_between: str = "between conflicts"  # how, in a campaign
    is_unconscious: Callable[[S, Id], bool] = lambda state, who: False
    # A conflict's states as players saw them, with what it went on to show of veiled sheets.
    hindsight: Callable[[Sequence[S]], Sequence[S]] = lambda states: states

    # Hints and forecasts. Without the first two, fights are played out.
    adviser: Callable[[S, Id, LabSettings], Advice] | None = None
    estimator: Callable[[S, LabSettings], float | None] | None = None
    get_ready: Callable[[], object] = lambda: None  # loads what those two need
    # Whose chance `chance` gives; nobody, when no conflict is running.
    first_side: Callable[[S], Sequence[Id]] = lambda state: [c.id for c in state.cast if not c.npc]

    # For its variants
    # Analyses that only play fights out, and so hold under any rules.
    sampled: Mapping[str, Callable[[Log[S], LabSettings], Finding]] = field(default_factory=dict)
    # Bots take these as they take new verbs: only where playouts favour them.
    picks_added_by: Callable[[Game[S]], Sequence[Pick]] = lambda game: ()
    # What a new move's worth may turn on, beside who is due to move and what they would do.
    situation: Callable[[S], Hashable] = lambda state: None
    costs: Mapping[str, float] = field(default_factory=dict)  # of some measures, in wins

    @property
    def staging(self) -> Sequence[Verb]:
        """The GM's moves that may start a fight."""
        own = (verb for verb in self.game.verbs if not verb.of_table)
        return self.staging_verbs or [v for v in own if v.by == "gm" and v.when == "quiet"]

    @property
    def usual_bot(self) -> BotName:
        """The bot that plays when none is named."""
        if "sound" in self.bots:
            return "sound"
        return "cautious" if "cautious" in self.bots else "random"

    @cached_property
    def new_picks(self) -> Sequence[Pick]:
        return self.picks_added_by(self.game)

    @property
    def has_new_moves(self) -> bool:
        return bool(self.game.changes.verbs or self.new_picks)

    @property
    def quickest_bot(self) -> str:
        return "cautious" if "cautious" in self.bots else self.usual_bot

    @property
    def usual_play(self) -> str:
        """How that bot plays by itself, as words that follow “plays”."""
        if self.usual_bot == "random":
            return "at random"
        style = "soundly" if self.usual_bot == "sound" else "cautiously"
        return f"{style}, with none of the new moves" if self.has_new_moves else style

    def sides_of(self, state: S) -> Sequence[Sequence[Id]]:
        """The sides of a fight. By default the players fight the GM's characters, or each other."""
        if self.sides:
            return self.sides(state)
        fighting = list(self.game.on_stage(state)) or [each.id for each in state.cast]
        players = outcomes.players_in(state, fighting)
        foes = [who for who in fighting if who not in players]
        return [players, foes] if players and foes else [[who] for who in fighting]

    def usual_fights(self, bots: Iterable[str | None], most: int) -> int:
        """The default number of fights for these bots. `most` is that for the quickest."""
        playing = [self.playing_as(bot) for bot in bots if bot]
        if "search" in playing:
            return min(most, _FIGHTS_BY_SEARCH)
        slowness = max(self.slowness.get(bot, 1) for bot in playing)
        return (
            max(100, most // slowness // 100 * 100) if self.bots else min(most, _FIGHTS_AT_RANDOM)
        )

    def playing_as(self, name: str) -> str:
        """The bot that plays when this one is asked for."""
        is_itself = name in self.bots or name not in _STAND_INS
        return name if is_itself else self.playing_as(_STAND_INS[name])

    def bot(self, name: str, settings: LabSettings) -> Bot:
        name = self.playing_as(name)
        if name in self.bots:
            return self.bots[name](settings)
        bot: Bot = at_random
        if name == "search":
            brief, random_bot = replace(self, most_moves=HORIZON), self.bot("random", settings)
            bot = tree_search(self.game, partial(brief._ended, random_bot))
        # Like any bot of the base, the random one takes a variant's verbs only where they pay.
        verbs = [*self.forgone(settings), *(self.game.changes.verbs if name == "random" else ())]
        return forgoing(bot, verbs) if verbs else bot

    def advise(self, state: S, who: Id, settings: LabSettings) -> Advice:
        """The best move for one who is due to make one. One position always gets one answer."""
        if self.adviser:
            return self.adviser(state, who, settings)
        prompt, bot = self.game.prompt(state, who), self.bot("best", settings)
        move = bot(state, who, prompt.awaited, prompt.offers, Random(settings.seed))
        why = "Of the moves that were tried out, this one did best."
        return self.tried_out(state, move, why, settings)

    def tried_out(self, state: S, move: Move, why: str, settings: LabSettings) -> Advice:
        """Advice to make a move, with the mover's chance as quick bots find it."""
        value, playouts = self._mean_score(state, move, [move.who], settings)
        return Advice(
            move,
            value,
            False,
            why,
            f"That is from {playouts} tries in which everyone plays on {self.usual_play}, "
            f"so it may be out by {min(50, round(100 / playouts**0.5))} points.",
        )

    def chance(self, state: S, settings: LabSettings) -> float | None:
        """A quick estimate for the side named first, or the heroes. None outside a conflict."""
        if self.estimator:
            return self.estimator(state, settings)
        if not (self.game.due(state) and (side := self.first_side(state))):
            return None
        return self._mean_score(state, None, side, settings)[0]

    def played_out(
        self, state: S, bot: Bot, random: Random, move: Move | None = None
    ) -> tuple["Fight[S]", int]:
        """Make a move, and let one bot finish the fight. Return that, and its count of moves."""
        fight = Fight(self, state, {GM: bot}, random)
        if move:
            fight.attempt(move)
        return fight, fight.play_out()

    def _ended(self, bot: Bot, state: S, random: Random) -> tuple[S, int]:
        fight, moves = self.played_out(state, bot, random)
        return fight.state, moves

    def _mean_score(
        self, state: S, move: Move | None, side: Sequence[Id], settings: LabSettings
    ) -> tuple[float, int]:
        """Return a side's share of wins among bots, a draw counting half, and the tries."""
        bot, random = self.bot(self.usual_bot, settings), Random(settings.seed)
        scores: list[float] = []
        moves = 0
        while len(scores) < _PLAYOUTS and moves < _PLAYOUT_MOVES:
            fight, length = self.played_out(state, bot, random, move)
            moves += length
            scores.append(max(score(self.game, fight.state, who) for who in side))
        return sum(scores) / len(scores), len(scores)


class Fight(Generic[S]):
    """A fight that bots play, with no log and no table."""

    def __init__(
        self,
        kit: Kit[S],
        state: S,
        bots: Mapping[Id, Bot],
        random: Random,
        dice: Dice | None = None,
        papers: Papers = NO_PAPERS,
    ) -> None:
        self.state = state
        self._papers = papers
        self.states: list[S] | None = None  # each that it reaches, for whoever gives it a list
        self.events: list[Event] = []
        self.kit = kit
        self.random = random
        self.bots = bots  # the GM's plays whoever has none
        self._dice = dice or RandomDice(random)
        # For a variant: each of its rules as it comes into play, and the bots' moves it refused.
        self.fired: list[str] = []
        self.effects: set[type[Event]] = set()  # the kinds of event that those rules emitted
        self.refused = 0
        # Given the state, the usual move and the count of new ones just made: the move to make.
        self.choose_new: Callable[[S, Move, int], Move] | None = None

    def do(self, move: Move) -> None:
        play = self.kit.game.decide(self.state, move, self._dice, 0, self._papers)
        self.state = play.state
        self.events += play.events
        self.fired += play.fired
        for place in play.effects:
            self.effects.add(type(play.events[place]))
        for pick in self.kit.new_picks:
            if move.verb is pick.verb and move.arguments[pick.slot] == pick.value:
                self.fired.append(pick.name)
        if self.states is not None:
            self.states.append(play.state)

    def attempt(self, move: Move) -> Move:
        """Make a bot's move. If a variant refuses it, make and return the first that it allows."""
        game = self.kit.game
        try:
            self.do(move)
            return move
        except Refusal:
            if not game.base:
                raise
        self.refused += 1
        due = game.due(self.state)
        who = move.who if move.who in due else due[0]
        offers = loyal(game.prompt(self.state, who).offers)
        for other in moves_instead(move, offers, who, self.random):
            with suppress(Refusal):
                self.do(other)
                return other
        raise NoMove(self.state.name(who))

    def usual_move(self, who: Id) -> Move:
        """What a mover's bot would do now."""
        game, state = self.kit.game, self.state
        choice, bot = game.awaited(state).get(who), self.bots.get(who) or self.bots[GM]
        return bot(state, who, choice, game.prompting.offers(state, who, choice), self.random)

    def play_out(self) -> int:
        """Play to the end, and say how many moves that took."""
        kit, moves, new_in_a_row = self.kit, 0, 0
        while moves != kit.most_moves and (due := kit.game.due(state := self.state)):
            moves += 1
            move = kit.call_off(state) if moves > MOST_TURNS else None
            if not move:
                move = usual = self.usual_move(due[0])
                if self.choose_new:
                    move = self.choose_new(state, usual, new_in_a_row)
                    new_in_a_row = 0 if move is usual else new_in_a_row + 1
            self.attempt(move)
        return moves
