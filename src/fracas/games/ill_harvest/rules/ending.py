"""What follows from every move: who is out, whether it is over, who is next (IH-13, IH-14)."""

from fracas.engine.model.state import Id
from fracas.engine.model.verbs import verb
from fracas.engine.notation.slots import SOMEONE
from fracas.games.ill_harvest.rules import aftermath, question
from fracas.games.ill_harvest.rules.conflict import can_exhaust
from fracas.games.ill_harvest.rules.harm import Play
from fracas.games.ill_harvest.rules.model.conflict_events import (
    ChallengeDropped,
    ConflictEnded,
    HandsEmptied,
    TurnBegan,
    WentOut,
)
from fracas.games.ill_harvest.rules.model.state import Conflict
from fracas.games.ill_harvest.rules.opening import check_between_exchanges, side_of


@verb(
    "end [for {winner}]",
    "IH-14",
    "End the conflict for one side, or as a draw.",
    by="gm",
    when="anytime",
    winner=SOMEONE,
)
def end(play: Play, gm: Id, winner: Id | None = None) -> None:
    check_between_exchanges(play, "IH-14")
    _finish(play, None if winner is None else side_of(play.state, winner, "IH-14"))


def settle(play: Play) -> None:
    if play.state.conflict:
        _settle_conflict(play)
    if not play.state.conflict:
        aftermath.settle(play)


def _settle_conflict(play: Play) -> None:
    _put_out_the_barred(play)
    conflict = play.state.running
    if put := conflict.challenge:
        if put.by in conflict.hands and put.target in conflict.hands:
            return
        play.emit(ChallengeDropped())
    elif conflict.advantage is not None:
        return
    # IH-13: first see whether a side has nobody left, unless empty hands are being settled.
    if (not conflict.empty_handed and _judge(play)) or conflict.bringing:
        return
    if conflict.empty_handed or not all(play.state.running.hands.values()):
        _ask_the_empty_handed(play)
        if play.state.running.empty_handed or _judge(play):
            return
    conflict = play.state.running
    # IH-14: a round of passes is a draw.
    if conflict.passed and set(conflict.passed) >= set(conflict.hands):
        _finish(play, None)
    elif conflict.turn is None:
        play.emit(TurnBegan(_next_turn(conflict)))


def _put_out_the_barred(play: Play) -> None:
    """IH-4: one who becomes barred is out at once. IH-18: a Question bars nobody."""
    conflict, characters = play.state.running, play.state.characters
    for who in conflict.hands:
        if who < 0:
            continue
        if characters[who].dead:
            play.emit(WentOut(who, "they are dead"))
        elif (why := characters[who].barred_by(conflict.kind)) and not conflict.question:
            play.emit(WentOut(who, f"barred by {why}"))


def _ask_the_empty_handed(play: Play) -> None:
    """IH-13: each must Exhaust or yield, and one who cannot Exhaust is out unasked."""
    asked = []
    for who in [who for who, hand in play.state.running.hands.items() if not hand]:
        if can_exhaust(play.state, who):
            asked.append(who)
        else:
            play.emit(WentOut(who, "no dice left"))
    if tuple(asked) != play.state.running.empty_handed:
        play.emit(HandsEmptied(tuple(asked)))


def _judge(play: Play) -> bool:
    """IH-14: a side with nobody left loses, and if both have nobody it is a draw."""
    conflict = play.state.running
    still_in = conflict.hands.keys()
    first_gone = still_in.isdisjoint(conflict.sides[0])
    if not (first_gone or still_in.isdisjoint(conflict.sides[1])):
        return False
    _finish(play, int(first_gone) if still_in else None)
    return True


def _next_turn(conflict: Conflict) -> Id:
    """IH-8: those who are out are skipped."""
    after = 0 if conflict.last_turn is None else conflict.order.index(conflict.last_turn) + 1
    for who in conflict.order[after:] + conflict.order[:after]:
        if who in conflict.hands:
            return who
    raise LookupError("nobody is in the conflict")


def _finish(play: Play, winning_side: int | None) -> None:
    conflict = play.state.running
    play.emit(ConflictEnded(() if winning_side is None else conflict.sides[winning_side]))
    if conflict.question:
        question.conclude(play, conflict.question, conflict.kind, winning_side)
    elif winning_side is not None:
        aftermath.offer_spoils(play, conflict, winning_side)
    if not play.state.spoils:
        aftermath.begin_reckoning(play)
