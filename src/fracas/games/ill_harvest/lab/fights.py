"""Setting up conflicts for bots, and what happens between them."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile

from fracas.engine import limits
from fracas.engine.log.log import Log
from fracas.engine.model.dice import Dice
from fracas.engine.model.events import Event
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.verbs import Move
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.rules import aftermath, ending, opening, question
from fracas.games.ill_harvest.rules.model.conflict_events import (
    Brought,
    Challenged,
    ConflictEnded,
    ConflictOpened,
    Granted,
    Joined,
    Passed,
)
from fracas.games.ill_harvest.rules.model.state import State, awaited
from fracas.lab.kit import MOST_TURNS, Fight
from fracas.lab.reports.finding import LabError


def call_off(state: State) -> Move | None:
    running = state.conflict
    endless = running and running.turns_used >= MOST_TURNS and "turn" in awaited(state).values()
    return Move(GM, ending.end) if endless else None


def stage(fight: Fight[State], like: Sequence[Event], opposition: int | None) -> None:
    """Open a conflict like this one, or else all the GM's characters against all the players'.

    `opposition` is the number of dice that each of the GM's combatants has, in place of Traits.
    Latecomers are there from the start, and nobody has changed sides.
    """
    state = fight.state
    like = list(takewhile(lambda event: not isinstance(event, ConflictEnded), like))
    opened = next((event for event in like if isinstance(event, ConflictOpened)), None)
    if not opened:
        npcs, players = (tuple(c.id for c in state.cast if c.npc == npc) for npc in (True, False))
        opened = ConflictOpened("blood", (npcs, players), "")
    named = dict(enumerate(opened.sides))
    for event in like:
        if isinstance(event, Joined):
            named[event.side] = (*named.get(event.side, ()), event.who)
    living = (tuple(w for w in each if not state.characters[w].dead) for each in named.values())
    first, *others = living
    sides = (first, *filter(None, others))
    if not first or len(sides) < 2:
        raise LabError("There are not two sides to fight. Open a conflict in the script.")
    before_turns = takewhile(lambda event: not isinstance(event, Challenged | Passed), like)
    grants = [(event.who, len(event.dice)) for event in before_turns if isinstance(event, Granted)]
    if opposition is not None:
        foes = [who for who in sum(sides, ()) if state.characters[who].npc]
        if not (foes and 0 < opposition <= limits.DICE):
            raise LabError(f"Opposition is 1 to {limits.DICE} dice for each npc in the conflict.")
        for who in foes:
            fight.state = fight.state.changed(who, traits=())
        grants = [grant for grant in grants if grant[0] not in foes] + [
            (w, opposition) for w in foes
        ]
    fight.do(opening.conflict_between(opened.kind, sides))
    for who, count in grants:
        if fight.state.conflict and who in fight.state.conflict.hands:
            fight.do(Move(GM, opening.grant, {"combatant": who, "count": count}))
    _bring_as_before(fight, like)


def _bring_as_before(fight: Fight[State], like: Sequence[Event]) -> None:
    """Each brings what they first brought, if they still can. Bots choose for the rest."""
    first = {event.who: event.traits for event in reversed(like) if isinstance(event, Brought)}
    for who, traits in first.items():
        state = fight.state
        if awaited(state).get(who) == "bring" and set(traits) <= set(state.unused_traits(who)):
            fight.do(Move(who, opening.bring, {"traits": traits}))


def since_opening(log: Log[State]) -> Sequence[int]:
    """The entries in force, from the one that opened the last conflict."""
    number = log.state.conflicts
    return log.live[bisect_left(log.live, number, key=lambda seq: log.state_after(seq).conflicts) :]


def with_all_brought(state: State, dice: Dice) -> State:
    """Those who have yet to bring take their largest Traits."""
    for who in state.conflict.bringing if state.conflict else ():
        largest = state.largest_traits(who)[: state.options.opening_traits]
        state = GAME.decide(state, Move(who, opening.bring, {"traits": largest}), dice).state
    if not state.conflict:
        raise LabError(
            "The last conflict is over before its first turn, so there is nothing to work out. "
            "Each side needs someone who is not barred, and has dice."
        )
    return state


def is_worth_asking(state: State, who: Id, stat: str) -> bool:
    """IH-19: a lost Question costs Pain, Blood or life, so it is for one who has the better hand.

    One who is barred by zero Cool or Breath has little left to lose, and asks unless the Pain
    would be paid in Blood.
    """
    asker = state.characters[who]
    if asker.dead or stat not in question.askable(asker) or stat in asker.recovering:
        return False
    traits = sorted((dice for _, dice in asker.traits), reverse=True)
    if sum(traits[: state.options.opening_traits]) > state.options.question_dice:
        return True
    return stat != "blood" and not asker.now(stat) and bool(asker.cool or asker.breath)


def interlude(fight: Fight[State], chapter_ends: bool) -> None:
    """Each player asks the Questions that are worth asking, then rests, and a new scene begins."""
    if chapter_ends and fight.state.options.pain == "carry":
        fight.do(Move(GM, aftermath.reckon))
        fight.play_out()
    for who in [each.id for each in fight.state.cast if not each.npc]:
        for stat in question.askable(fight.state.characters[who]):
            if is_worth_asking(fight.state, who, stat):
                fight.do(Move(who, question.ask_question, {"stat": stat}))
                fight.play_out()
        if fight.state.characters[who].winded and not fight.state.characters[who].dead:
            fight.do(Move(who, question.rest))
    fight.do(Move(GM, question.scene))
