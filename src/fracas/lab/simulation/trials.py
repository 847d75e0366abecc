"""One batch of fights or campaigns: the unit of work that a core or a cluster is given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from fracas.engine.campaign import running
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
from fracas.lab.reports.finding import LabError
from fracas.lab.settings import LabSettings
from fracas.lab.simulation import fun, staging
from fracas.lab.simulation.pairs import PairedDice
from fracas.lab.simulation.sums import Sums


@dataclass(frozen=True)
class Plan:
    """How bots are to play."""

    bot: str = "cautious"
    npc_bot: str | None = None  # the same, unless given
    opposition: int | None = None
    campaign: int = 0  # conflicts in a row; 0 for a single fight
    chapter: int = 3  # conflicts in a chapter
    settings: LabSettings = field(default_factory=LabSettings)
    fun: bool = False  # also follow the lead, and try another bot for the players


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
    chosen: str = ""  # which prepared fight this is, if the script has none
    papers: Papers = NO_PAPERS  # for a line that runs a scene


class Case(NamedTuple):
    start: Start
    plan: Plan
    variant: Start | None = None  # each fight is played from here too, on the same dice


class Batch(NamedTuple):
    start: Start
    plan: Plan
    number: int  # with the seed, it fixes the dice, whoever plays the batch
    fights: int
    variant: Start | None = None


def start_of(log: Log[Any], reroll: bool) -> Start:
    """Where a script stops. With `reroll`, dice that it left to the table are rolled anew."""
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
    if kit.stage and verb is not running.run:
        return verb in kit.staging
    return bool(kit.game.due(state))


def _as_typed(entry: Entry) -> str:
    return (entry.line_with_dice if entry.typed else entry.line) + _narration(entry)


def _narration(entry: Entry) -> str:
    return f" -- {entry.narration}" if entry.narration else ""


def play_batch(batch: Batch) -> Sums:
    kit, sums = kit_of(batch.start.game), Sums()
    name = f"{batch.plan.settings.seed} {batch.number}"
    try:
        if batch.variant:
            _play_pairs(kit, batch, batch.variant, name, sums)
        elif batch.plan.fun:
            _play_watching(kit, batch, name, sums)
        else:
            begin, random = beginning(kit, batch.start, batch.plan), Random(name)
            for _ in range(batch.fights):
                sums.add(_trial(kit, *begin(random, None), batch))
    except Refusal as refusal:
        raise LabError(
            f"With other dice, a move of the script is refused: {refusal} "
            "Give its rolls with “rolled”, or give the file a seed."
        ) from None
    return sums


def _play_watching(kit: Kit[Any], batch: Batch, name: str, sums: Sums) -> None:
    """What is played besides has its own dice, so the fights themselves go as they would."""
    plan, random, aside = batch.plan, Random(name), Random(f"{name} aside")
    begin = beginning(kit, batch.start, plan)
    for number in range(batch.fights):
        fight, before = begin(random, None)
        fight.states = [fight.state]
        sums.add(_one(kit, fight, before))
        if kit.lead or not number:
            sums.note(fun.swings(kit, fight.states, aside))
    if rival := fun.rival(kit, plan.bot):
        other = replace(plan, bot=rival, npc_bot=plan.npc_bot or plan.bot)
        begin = beginning(kit, batch.start, other)
        for _ in range(0, batch.fights, fun.FIGHTS_PER_RIVAL):
            won = _one(kit, *begin(aside, None))[kit.players_won]
            sums.note({"rival fights": 1, "rival won": won})


def _play_pairs(kit: Kit[Any], batch: Batch, variant: Start, name: str, sums: Sums) -> None:
    plan, both = batch.plan, (batch, batch._replace(start=variant))
    begins = [beginning(kit, each.start, plan) for each in both]
    for fight in (f"{name} {number}" for number in range(batch.fights)):
        was, now = (
            _per_fight(kit, _trial(kit, *begin(Random(fight), PairedDice(fight)), each), plan)
            for begin, each in zip(begins, both, strict=True)
        )
        pair: dict[str, float] = {"differs": was != now}
        for key in was:
            pair[f"base {key}"], pair[f"variant {key}"] = was[key], now[key]
            pair[f"difference {key}"] = now[key] - was[key]
        sums.add(pair)


def _per_fight(kit: Kit[Any], trial: Mapping[str, float], plan: Plan) -> Mapping[str, float]:
    if not plan.campaign:
        return trial
    means = {key: trial[key] / trial["fought"] for key in kit.measures}
    return means | {"alive": trial[f"alive {plan.campaign}"]}


def _trial(
    kit: Kit[Any], fight: Fight[Any], before: State[Any], batch: Batch
) -> Mapping[str, float]:
    if batch.plan.campaign:
        return dict(_campaign(kit, fight, before, batch))
    return _one(kit, fight, before)


def _bots(kit: Kit[Any], state: State[Any], plan: Plan) -> dict[Id, Bot]:
    names = {each.id: (each.npc and plan.npc_bot) or plan.bot for each in state.cast}
    # The GM's own calls are routine, whoever plays the GM's characters.
    made = {name: kit.bot(name, plan.settings) for name in {*names.values(), kit.usual_bot}}
    return {who: made[name] for who, name in names.items()} | {GM: made[kit.usual_bot]}


def beginning(
    kit: Kit[Any], start: Start, plan: Plan
) -> Callable[[Random, Dice | None], tuple[Fight[Any], State[Any]]]:
    """A way to begin each fight, given the bots' random source and any dice apart from it."""
    restage = start.restage or plan.opposition is not None
    state = (restage and start.before) or start.state
    bots = _bots(kit, state, plan)
    # Lines are read once, each against the state that it will meet.
    rehearsal, moves = Fight(kit, state, bots, Random(0), papers=start.papers), []
    for line in () if restage else start.lines:
        try:
            moves.append(kit.game.read(rehearsal.state, line))
            rehearsal.do(moves[-1])
        except Refusal as refusal:
            raise LabError(
                f"With other dice, “{line}” is refused: {refusal} "
                "Give the script’s rolls with “rolled”, or give the file a seed."
            ) from None

    def begin(random: Random, dice: Dice | None) -> tuple[Fight[Any], State[Any]]:
        fight = Fight(kit, state, bots, random, dice, start.papers)
        if restage:
            _stage(fight, start, plan)
            return fight, state
        for move in moves:
            fight.do(move)
        fight.events = []
        return fight, fight.state

    return begin


def _stage(fight: Fight[Any], start: Start, plan: Plan) -> None:
    if fight.kit.stage:
        fight.kit.stage(fight, start.like, plan.opposition)
    else:
        staging.stage(fight, start.opening, plan.opposition)


def _one(kit: Kit[Any], fight: Fight[Any], before: State[Any]) -> Mapping[str, float]:
    moves = fight.play_out()
    if kit.measure:
        return kit.measure(before, fight.state, fight.events)
    return outcomes.measure(kit.game, fight.state, moves)


def _campaign(
    kit: Kit[Any], fight: Fight[Any], before: State[Any], batch: Batch
) -> Iterator[tuple[str, float]]:
    """Conflict after conflict, against fresh opposition, while a player in it is alive."""
    start, plan = batch.start, batch.plan
    fresh = [each for each in (start.before or before).cast if each.npc and not each.extra]
    lasted = {each.id: 0 for each in before.cast if not (each.npc or each.dead)}
    going, fought = bool(lasted), []
    if not going:
        raise LabError("A campaign needs a player’s character who is alive.")
    for number in range(1, plan.campaign + 1):
        counts = _one(kit, fight, before) if going else {}
        if going:
            fought.append(counts)
            kit.interlude(fight, number % plan.chapter == 0)
        alive = [who for who in lasted if not fight.state.characters[who].dead]
        lasted |= dict.fromkeys(alive, number)
        yield f"won {number}", counts.get(kit.players_won, 0)
        yield f"alive {number}", len(alive) / len(lasted)
        if going := going and bool(alive) and number < plan.campaign:
            for sheet in fresh:
                fight.state = fight.state.with_sheet(sheet)
            before, fight.events = fight.state, []
            try:
                _stage(fight, start, plan)
            except LabError:  # Only those who take no part in it are left.
                going = False
    yield "fought", len(fought)
    for key in kit.measures:
        total = sum(counts[key] for counts in fought)
        yield from ((key, total), (f"{key} times fought", total * len(fought)))
    for who, conflicts in lasted.items():
        yield f"lasts {who}", conflicts
        yield f"survives {who}", who in alive
