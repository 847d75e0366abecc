"""One batch of fights or campaigns: the unit of work that a core or a cluster is given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import add
from random import Random
from typing import Any, Literal, NamedTuple

from fracas.engine.campaign import scene_start
from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.dice import Dice
from fracas.engine.model.events import Event
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.lab import outcomes
from fracas.lab.bots import Bot
from fracas.lab.kit import Fight, Kit
from fracas.lab.kits import kit_of
from fracas.lab.new_moves import NewMoves, Rehearsal
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation import fun, new_rules, staging
from fracas.lab.simulation.pairs import PairedDice
from fracas.lab.simulation.sums import Sums

_FOLLOWED = 100  # trials, move by move
_REHEARSAL = 80_000  # moves by the quickest bots, to find which of a variant's new moves pay
_FEWEST_PAIRS, _MOST_PAIRS = 20, 120  # of fights, to see whether another style gains by those moves
_REHEARSALS_KEPT = 50

_rehearsals: dict[object, Rehearsal] = {}  # since the lab's page asks of one fight several times


@dataclass(frozen=True)
class Plan:
    """How bots are to play."""

    bot: str = "sound"
    npc_bot: str | None = None  # the same, unless given
    opposition: int | None = None
    campaign: int = 0  # conflicts in a row; 0 for a single fight
    chapter: int = 3  # conflicts in a chapter
    settings: LabSettings = field(default_factory=LabSettings)
    fun: bool = False  # also follow the lead
    new_moves: Literal["never", "if they pay", "always"] = "if they pay"  # a variant's


class Start(NamedTuple):
    """Where each fight starts: a state and some lines to play, or else a conflict to stage."""

    game: str
    state: State[Any]
    lines: Sequence[str] = ()
    restage: bool = False
    before: State[Any] | None = None  # the last conflict: the state before it, and its events
    like: Sequence[Event] = ()
    opening: str = ""  # the line that began it
    rolled: bool = False  # dice have fallen in it
    typed: bool = False  # or their faces were given
    note: str = ""  # what a change of rules did to this start
    chosen: str = ""  # the title of the prepared fight that this is, if the script has none
    papers: Papers = NO_PAPERS  # for a line that runs a scene
    tried: str = ""  # a first move, which counts as part of the fight
    rehearsal: Rehearsal | None = None  # of a variant's new moves, once it has been held


class Case(NamedTuple):
    start: Start
    plan: Plan
    variant: Start | None = None  # each fight is played from here too, on the same dice
    most: int | None = None  # fights, if it is played only to be set beside another


class Batch(NamedTuple):
    case: Case
    number: int  # with the seed, it fixes the dice, whoever plays the batch
    fights: int


def start_of(log: Log[Any], reroll: bool) -> Start:
    """Return the start where a script stops. With `reroll`, dice that it omits are rolled anew."""
    game, kit = log.game, kit_of(log.game.name)
    state = before = resume = log.state_after(0)
    like: list[Event] = []
    lines: list[str] = []
    opening, rolled, typed = "", False, False
    for entry in (log[seq] for seq in log.live[1:]):
        prior, events = state, log.events_of(entry)
        for event in events:
            state = event.apply(state)
        if events and not game.due(prior) and _begins_a_fight(kit, prior, entry, state):
            before, like, opening = prior, events, entry.line + _narration(entry)
            rolled = typed = False
        elif like:
            like += events
        rolled |= bool(entry.dice) or entry.past
        typed |= entry.typed or (bool(like) and entry.is_gm_move("set"))
        if lines or (reroll and entry.dice and not entry.typed):
            lines.append(_as_typed(entry))
        else:
            resume = state
    before = before if like or (game.due(before) and not kit.stage) else state
    return Start(
        game.name, resume, lines, not game.due(state), before, like, opening, rolled, typed
    )._replace(papers=log.papers)


def _begins_a_fight(kit: Kit[Any], prior: State[Any], entry: Entry, state: State[Any]) -> bool:
    verb = kit.game.read(prior, entry.line).verb
    if kit.stage and verb is not scene_start.run:
        return verb in kit.staging
    return bool(kit.game.due(state))


def _as_typed(entry: Entry) -> str:
    return (entry.line_with_dice if entry.typed else entry.line) + _narration(entry)


def _narration(entry: Entry) -> str:
    return f" -- {entry.narration}" if entry.narration else ""


class Trials:
    """Any number of fights or campaigns from one start."""

    def __init__(self, start: Start, plan: Plan) -> None:
        self.start, self.plan, self.kit = start, plan, kit_of(start.game)
        self.rule_counts = Sums()  # of a variant's rules, over all that have been played
        self._restage = start.restage or plan.opposition is not None
        self._state = (self._restage and start.before) or start.state
        self._bots = _bots(self.kit, self._state, plan)
        # Lines are read once, each against the state that it will meet.
        self._moves = []
        reading = Fight(self.kit, self._state, self._bots, Random(0), papers=start.papers)
        for line in () if self._restage else start.lines:
            try:
                self._moves.append(self.kit.game.read(reading.state, line))
                reading.do(self._moves[-1])
            except Refusal as refusal:
                raise LabError(
                    f"With other dice, “{line}” is refused: {refusal} "
                    "Give the script’s rolls with “rolled”, or give the file a seed."
                ) from None

    def begin(self, random: Random, dice: Dice | None = None) -> tuple[Fight[Any], State[Any]]:
        """A new fight, and the state that its figures count from. `random` is the bots' source."""
        fight = Fight(self.kit, self._state, self._bots, random, dice, self.start.papers)
        if self._restage:
            self._stage(fight)
            self._find_opposition(fight)
            return fight, self._state
        for move in self._moves:
            fight.do(move)
        before, fight.events = fight.state, []
        self._find_opposition(fight)
        if self.start.tried:
            fight.do(self.kit.game.read(before, self.start.tried))
        return fight, before

    def _find_opposition(self, fight: Fight[Any]) -> None:
        """If no combatant is the GM's, give the GM's bot to those against the players' side."""
        if not (name := self.plan.npc_bot):
            return
        state, sides = fight.state, self.kit.sides_of(fight.state)
        everyone = [who for side in sides for who in side]
        if len(sides) > 1 and outcomes.players_in(state, everyone) == everyone:
            others = set(everyone) - set(outcomes.players_side(state, sides))
            bot = self.kit.bot(name, self.plan.settings)
            fight.bots = {**fight.bots, **dict.fromkeys(others, bot)}

    @cached_property
    def new_moves(self) -> NewMoves | None:
        """Which of a variant's new moves pay in this fight, as these bots play it."""
        if self.plan.new_moves == "never" or not self.kit.has_new_moves:
            return None
        if self.plan.new_moves == "always":
            return NewMoves(self.kit, is_eager=True)
        return NewMoves(self.kit, _with_rehearsal(self.start, self.plan).rehearsal)

    def play(self, random: Random, dice: Dice | None = None) -> Mapping[str, float]:
        return self.finish(*self.begin(random, dice))

    def states(self, name: str) -> list[State[Any]]:
        """Return each state that one trial passes through, with the options blanked out."""
        fight, before = self.begin(Random(name), PairedDice(name))
        fight.states = [fight.state]
        self.finish(fight, before)
        return [state.but(options=None) for state in fight.states]

    def finish(self, fight: Fight[Any], before: State[Any]) -> Mapping[str, float]:
        """Play a fight or a campaign that has begun, and give its figures."""
        if self.new_moves:
            fight.choose_new = self.new_moves.choose
        if self.plan.campaign:
            figures: Mapping[str, float] = dict(self._campaign(fight, before))
        else:
            figures = _measured(fight, before)
        if self.kit.game.base:
            self.rule_counts.add(new_rules.counts(fight, self.new_moves))
        return figures

    def _stage(self, fight: Fight[Any]) -> None:
        if self.kit.stage:
            self.kit.stage(fight, self.start.like, self.plan.opposition)
        else:
            staging.stage(fight, self.start.opening, self.plan.opposition)

    def _campaign(self, fight: Fight[Any], before: State[Any]) -> Iterator[tuple[str, float]]:
        """Fight fresh opposition again and again while a player lives, and yield the figures."""
        kit, start, plan = self.kit, self.start, self.plan
        fresh = [each for each in (start.before or before).cast if each.npc and not each.extra]
        lasted = {each.id: 0 for each in before.cast if not (each.npc or each.dead)}
        going, fought = bool(lasted), []
        killed: dict[Id, str] = {}  # each with where, which is never written over
        if not going:
            raise LabError("A campaign needs a player’s character who is alive.")
        for number in range(1, plan.campaign + 1):
            counts = _measured(fight, before) if going else {}
            if going:
                killed = dict.fromkeys(_dead(fight, lasted), "in_conflict") | killed
                fought.append(_with_interlude(fight, counts, number % plan.chapter == 0))
                killed = dict.fromkeys(_dead(fight, lasted), "between_conflicts") | killed
            alive = [who for who in lasted if who not in killed]
            lasted |= dict.fromkeys(alive, number)
            yield f"won {number}", counts.get(kit.players_won, 0)
            yield f"alive {number}", len(alive) / len(lasted)
            if going := going and bool(alive) and number < plan.campaign:
                for sheet in fresh:
                    fight.state = fight.state.with_sheet(sheet)
                before, fight.events = fight.state, []
                try:
                    self._stage(fight)
                except LabError:  # Only those who take no part in it are left.
                    going = False
        yield "fought", len(fought)
        for key in kit.measures:
            total = sum(counts[key] for counts in fought)
            yield from ((key, total), (f"{key} times fought", total * len(fought)))
        for who, conflicts in lasted.items():
            yield f"lasts {who}", conflicts
            yield f"survives {who}", who in alive
            yield f"unconscious {who}", kit.is_unconscious(fight.state, who)
        for who, cause in killed.items():
            yield f"{cause} {who}", 1


def _dead(fight: Fight[Any], among: Iterable[Id]) -> list[Id]:
    return [who for who in among if fight.state.characters[who].dead]


def _with_interlude(
    fight: Fight[Any], counts: Mapping[str, float], chapter_ends: bool
) -> Mapping[str, float]:
    """Play what follows a fight, and add its toll to the fight's."""
    kit, ended, fight.events = fight.kit, fight.state, []
    kit.interlude(fight, chapter_ends)
    between = kit.measure(ended, fight.state, fight.events) if kit.measure else {}
    both = dict(counts)
    for key, measure in kit.measures.items():
        if measure.toll:
            both[key] = (max if measure.rate else add)(counts[key], between[key])
    return both


def rehearsed(case: Case) -> Case:
    """The case with a variant's new moves rehearsed, so that no worker need do that again."""
    with _explaining_refusals():
        variant = case.variant and _with_rehearsal(case.variant, case.plan)
        return case._replace(start=_with_rehearsal(case.start, case.plan), variant=variant)


def borrowing(case: Case) -> Case:
    """A case that another style rehearsed. Its players keep those moves only if they gain too."""
    with _explaining_refusals():
        variant = case.variant and _if_it_pays(case.variant, case.plan)
        return case._replace(start=_if_it_pays(case.start, case.plan), variant=variant)


def _if_it_pays(start: Start, plan: Plan) -> Start:
    if not start.rehearsal or (fewer := start.rehearsal.for_the_gm_alone()) == start.rehearsal:
        return start
    without, kit, sums = start._replace(rehearsal=fewer), kit_of(start.game), Sums()
    both = [Trials(each, replace(plan, campaign=0)) for each in (without, start)]
    for name in map("borrowing {}".format, range(_MOST_PAIRS)):
        was, now = (each.play(Random(name), PairedDice(name)) for each in both)
        harm = sum((now[key] - was[key]) * cost for key, cost in kit.costs.items())
        sums.add({"gain": now[kit.players_won] - was[kit.players_won] - harm})
        gain = sums.difference("gain", of_rates=False)
        if sums.count % _FEWEST_PAIRS == 0 and not gain.low < 0 < gain.high:
            break
    return start if gain.value > 0 else without


def _with_rehearsal(start: Start, plan: Plan) -> Start:
    kit = kit_of(start.game)
    if start.rehearsal or not kit.has_new_moves or plan.new_moves != "if they pay":
        return start
    # The slowest bots rehearse as the usual one, and a campaign by its first fight.
    bot, npc_bot = (
        kit.usual_bot if kit.playing_as(each) in ("best", "search") else kit.playing_as(each)
        for each in (plan.bot, plan.npc_bot or plan.bot)
    )
    fight = start._replace(papers=NO_PAPERS)
    key = kit.game, repr((fight, bot, npc_bot, plan.opposition, plan.settings.own))
    if key not in _rehearsals:
        if len(_rehearsals) >= _REHEARSALS_KEPT:
            _rehearsals.clear()
        trials = Trials(start, replace(plan, bot=bot, npc_bot=npc_bot))
        slowness = max(kit.slowness.get(each, 1) for each in (bot, npc_bot))
        effort = int(_REHEARSAL / slowness**0.5)
        _rehearsals[key] = NewMoves(kit).rehearse(lambda random: trials.begin(random)[0], effort)
    return start._replace(rehearsal=_rehearsals[key])


@contextmanager
def _explaining_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise LabError(
            f"With other dice, a move of the script is refused: {refusal} "
            "Give its rolls with “rolled”, or give the file a seed."
        ) from None


@_explaining_refusals()
def play_batch(batch: Batch) -> Sums:
    (start, plan, variant, _), sums = batch.case, Sums()
    name, trials = f"{plan.settings.seed} {batch.number}", Trials(start, plan)
    if variant:
        base, trials = trials, Trials(variant, plan)
        _play_pairs(base, trials, batch.fights, name, sums)
    elif plan.fun:
        _play_watching(trials, batch.fights, name, sums)
    else:
        random = Random(name)
        for _ in range(batch.fights):
            sums.add(trials.play(random))
    sums.include(trials.rule_counts)
    return sums


def _play_watching(trials: Trials, fights: int, name: str, sums: Sums) -> None:
    """Play fights and follow who leads. That uses other dice, so it changes no fight."""
    kit, random, aside = trials.kit, Random(name), Random(f"{name} aside")
    for number in range(fights):
        fight, before = trials.begin(random)
        fight.states = [fight.state]
        sums.add(trials.finish(fight, before))
        if kit.lead or not number:
            sums.note(fun.swings(kit, fight.states, aside))


def _play_pairs(base: Trials, variant: Trials, fights: int, name: str, sums: Sums) -> None:
    for fight in (f"{name} {number}" for number in range(fights)):
        was, now = (
            _per_fight(each.kit, each.play(Random(fight), PairedDice(fight)), each.plan)
            for each in (base, variant)
        )
        pair: dict[str, float] = {"differs": was != now}
        for key in was:
            pair[f"base {key}"], pair[f"variant {key}"] = was[key], now[key]
            pair[f"difference {key}"] = now[key] - was[key]
        sums.add(pair)


def comes_into_play(one: Case, other: Case, n: int) -> bool:
    """Whether any move goes otherwise between two cases that gave the same figures."""
    pair = [Trials(case.start, case.plan) for case in (one, other)]
    names = (f"{one.plan.settings.seed} {number}" for number in range(min(n, _FOLLOWED)))
    return any(pair[0].states(name) != pair[1].states(name) for name in names)


def _per_fight(kit: Kit[Any], trial: Mapping[str, float], plan: Plan) -> Mapping[str, float]:
    if not plan.campaign:
        return trial
    means = {key: trial[key] / trial["fought"] for key in kit.measures}
    return means | {"alive": trial[f"alive {plan.campaign}"]}


def _measured(fight: Fight[Any], before: State[Any]) -> Mapping[str, float]:
    """Play a fight to its end, and count what happened."""
    kit, begun = fight.kit, fight.state
    moves = fight.play_out()
    if kit.measure:
        return kit.measure(before, fight.state, fight.events)
    side = outcomes.players_side(begun, kit.sides_of(begun if kit.game.due(begun) else before))
    return outcomes.measure(kit.game, side, fight.state, moves)


def _bots(kit: Kit[Any], state: State[Any], plan: Plan) -> dict[Id, Bot]:
    names = {each.id: (each.npc and plan.npc_bot) or plan.bot for each in state.cast}
    # The GM's own calls are routine, whoever plays the GM's characters.
    made = {name: kit.bot(name, plan.settings) for name in {*names.values(), kit.usual_bot}}
    return {who: made[name] for who, name in names.items()} | {GM: made[kit.usual_bot]}
