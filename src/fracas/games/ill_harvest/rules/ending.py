"""What follows from every move: who is out, whether it is over, who is next (IH-13, IH-14)."""

from fracas.authoring import SOMEONE, Id, verb
from fracas.games.ill_harvest.rules import aftermath, question
from fracas.games.ill_harvest.rules.harm import put_out
from fracas.games.ill_harvest.rules.model import moments
from fracas.games.ill_harvest.rules.model.conflict_events import (
    ChallengeDropped,
    ConflictEnded,
    HandsEmptied,
    Ordered,
    TurnBegan,
)
from fracas.games.ill_harvest.rules.model.state import THE_QUESTION, Conflict, Play
from fracas.games.ill_harvest.rules.opening import check_between_exchanges, side_of
from fracas.games.ill_harvest.rules.turns import can_exhaust

_SETTLINGS = 200  # so that a variant's rules cannot set one another off for ever


@verb(
    "end [for {winner}]",
    "End the conflict for one side, or as a draw.",
    cites="IH-14",
    by="gm",
    when="anytime",
    winner=SOMEONE,
)
def end(play: Play, gm: Id, winner: Id | None = None) -> None:
    check_between_exchanges(play, "IH-14")
    _finish(play, None if winner is None else side_of(play.state, winner, "IH-14"))


def settle(play: Play) -> None:
    for _ in range(_SETTLINGS):
        effects = play.effects
        if play.state.conflict:
            _settle_conflict(play)
        if play.effects == effects:  # else a variant's rule has acted, and more may follow from it
            break
    if not play.state.conflict:  # it may have just ended
        aftermath.settle(play)


def _settle_conflict(play: Play) -> None:
    _put_out_the_barred(play)
    _drop_a_challenge_if_either_is_out(play)
    conflict = play.state.running
    # IH-13: nothing is judged until after the Answer and its Advantage.
    if conflict.mid_exchange:
        return
    # IH-13: first see whether it is decided, unless empty hands are being settled.
    if not conflict.empty_handed and _is_decided(conflict):
        _finish(play, _last_side_in(conflict))
        return
    # IH-6: a hand is not empty until its Traits have been brought.
    if conflict.bringing:
        return
    # IH-13: all who have no dice must Exhaust or yield. Only then is the end judged again.
    before, effects = conflict, play.effects
    _ask_the_empty_handed(play)
    conflict = play.state.running
    if conflict.empty_handed or play.effects != effects:
        return
    # IH-14: the last side with somebody left wins, and it is a draw when none has.
    if conflict is not before and _is_decided(conflict):
        _finish(play, _last_side_in(conflict))
    # IH-14: it is a draw, too, when all who are still in pass one after another.
    elif all(who in conflict.passed for who in conflict.hands):
        _finish(play, winning_side=None)
    # IH-8: otherwise the conflict goes on.
    elif conflict.turn is None:
        play.emit(TurnBegan(who := _next_turn(conflict)))
        if play.hooks:
            _reach_the_turn(play, conflict, who)


def _reach_the_turn(play: Play, before: Conflict, who: Id) -> None:
    place, last = before.order.index, before.last_turn
    is_reordered = any(isinstance(event, Ordered) for event in play.events)
    if (last is None or place(who) <= place(last)) and not is_reordered:
        moments.ROUND_BEGINS(play)
    if who != THE_QUESTION and play.state.is_in(who):
        moments.TURN_BEGINS(play, who=who)


def _put_out_the_barred(play: Play) -> None:
    """IH-4: one who becomes barred is out at once. IH-18: a Question bars nobody."""
    conflict, characters = play.state.running, play.state.characters
    for who in conflict.hands:
        if who == THE_QUESTION:
            continue
        if characters[who].dead:
            put_out(play, who, "they are dead")
        elif (why := characters[who].barred_by(conflict.kind)) and not conflict.question:
            put_out(play, who, f"barred by {why}")


def _drop_a_challenge_if_either_is_out(play: Play) -> None:
    conflict = play.state.running
    bid, still_in = conflict.challenge, conflict.hands
    if bid and not (bid.by in still_in and bid.target in still_in):
        play.emit(ChallengeDropped())


def _ask_the_empty_handed(play: Play) -> None:
    conflict = play.state.running
    without_dice = [who for who, hand in conflict.hands.items() if not hand]
    asked = tuple(who for who in without_dice if can_exhaust(play.state, who))
    # IH-13: one who cannot Exhaust is out without being asked.
    for who in without_dice:
        if who not in asked:
            put_out(play, who, "no dice left")
    if asked != conflict.empty_handed:
        play.emit(HandsEmptied(asked))


def _is_decided(conflict: Conflict) -> bool:
    """IH-20: at most one side has somebody left."""
    return len(conflict.sides_in) < 2


def _last_side_in(conflict: Conflict) -> int | None:
    """The side of those who are left, or None if nobody is."""
    return next((conflict.side_of(who) for who in conflict.hands), None)


def _next_turn(conflict: Conflict) -> Id:
    """IH-8: those who are out are skipped."""
    after = conflict.next_place
    for who in conflict.order[after:] + conflict.order[:after]:
        if who in conflict.hands:
            return who
    raise LookupError("nobody is in the conflict")


def _finish(play: Play, winning_side: int | None) -> None:
    conflict = play.state.running
    winners = () if winning_side is None else conflict.sides[winning_side]
    play.emit(ConflictEnded(winners))
    if play.hooks:
        won = tuple(who for who in winners if who >= 0)
        lost = tuple(who for who in conflict.order if winners and who >= 0 and who not in winners)
        moments.CONFLICT_ENDS(play, kind=conflict.kind, winners=won, losers=lost)
    # IH-19: a Question has its result. IH-15: any other conflict, the winner's choice.
    if conflict.question:
        question.conclude(play, conflict.question, conflict.kind, winning_side)
    elif winning_side is not None:
        aftermath.offer_spoils(play, conflict, winning_side)
    # IH-17: the reckoning follows, once the winner has chosen.
    if not play.state.spoils:
        aftermath.begin_reckoning(play)
