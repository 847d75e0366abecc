"""What will follow from any move: who goes out, who wins, who falls.

It is read from the move played out. No face of a die that the move rolls bears on any of it.
"""

from collections.abc import Iterator
from itertools import chain

from fracas.authoring import Id, Move, Note
from fracas.authoring.scenes import begin
from fracas.authoring.text import listed, possessive
from fracas.games.ill_harvest.rules.model.conflict_events import ConflictEnded, WentOut
from fracas.games.ill_harvest.rules.model.sheet_events import Winded
from fracas.games.ill_harvest.rules.model.state import STATS, Play, State
from fracas.games.ill_harvest.rules.question import price_of_losing, what_recovers
from fracas.games.ill_harvest.rules.turns import can_exhaust, is_overwhelmed


def foretell(before: State, move: Move, play: Play) -> Iterator[Note]:
    after = play.state
    if move.verb is begin and after.scene != before.scene:
        yield from what_recovers(before, move.who)
    yield from Note.as_one(chain(_going_out(before, move, play), _empty_hands(before, move, after)))
    yield from Note.as_one(chain(_result(before, move, play), _falls(before, after)))
    yield from _at_stake(before, move, after)


def _going_out(before: State, move: Move, play: Play) -> Iterator[Note]:
    by_cause: dict[str, list[Id]] = {}
    for event in play.events:
        if isinstance(event, WentOut):
            cause = "" if event.yielded or event.why == "overwhelmed" else f": {event.why}"
            by_cause.setdefault(cause, []).append(event.who)
    for cause, out in by_cause.items():
        names = [before.name(who) for who in out if who != move.who]
        if move.who in out:
            names.insert(0, "You")
        text = f"{listed(names)} will be out{cause}."
        spent = all(_had_nothing_left(before, move, who) for who in out)
        yield Note(text) if spent else Note.gravely(text)


def _had_nothing_left(before: State, move: Move, who: Id) -> bool:
    """Their own last move sealed it, and whatever is played now puts them out."""
    return (
        before.conflict is not None
        and before.conflict.hands.get(who) == ()
        and who not in (move.who, before.conflict.advantage, *before.conflict.bringing)
        and not move.verb.of_table
    )


def _empty_hands(before: State, move: Move, after: State) -> Iterator[Note]:
    if not (conflict := after.conflict):
        return
    if not move.verb.of_table and _runs_dry(after, move.who):
        if can_exhaust(after, move.who):
            yield Note("With no dice left, you must then Exhaust or yield.", True)
        else:
            yield Note.gravely("With no dice left and no way to Exhaust, you will then be out.")
    asked = before.conflict.empty_handed if before.conflict else ()
    if others := [after.name(w) for w in conflict.empty_handed if w not in (move.who, *asked)]:
        yield Note(f"{listed(others)} must then Exhaust or yield.")


def _runs_dry(state: State, who: Id) -> bool:
    """IH-13: they have no dice and none to come, and the conflict may go on."""
    conflict = state.running
    if conflict.hands.get(who) != () or who in (conflict.advantage, *conflict.bringing):
        return False
    return not all(_will_be_overwhelmed(state, each) for each in conflict.opponents(who))


def _will_be_overwhelmed(state: State, who: Id) -> bool:
    return is_overwhelmed(state, who) and not can_exhaust(state, who)


def _result(before: State, move: Move, play: Play) -> Iterator[Note]:
    ended = next((event for event in play.events if isinstance(event, ConflictEnded)), None)
    if not ended:
        return
    winners, question = ended.winners, before.conflict.question if before.conflict else None
    if not winners:
        result = "The conflict ends in a draw."
    else:
        result = f"{listed(map(before.name, winners))} will win."
    yield Note(result, move.who >= 0 and move.who not in winners)
    if not question:
        return
    was, now = before.characters[question.who], play.state.characters[question.who]
    for stat in STATS:
        if change := now.now(stat) - was.now(stat):
            goes = "rises" if change > 0 else "falls"
            yield Note(f"{possessive(was.name)} {stat.capitalize()} {goes} to {now.now(stat)}.")
    if Winded(question.who) in play.events:
        yield Note(f"{was.name} will be winded.")
    if before.options.question_pain == "dropped" and now.blood:
        yield Note("Pain from the Question is dropped.")


def _falls(before: State, after: State) -> Iterator[Note]:
    for was, now in zip(before.characters, after.characters, strict=False):
        if now.dead and not was.dead:
            yield Note.gravely(f"This kills {was.name}." if was.blood else f"{was.name} will die.")
        elif was.blood and not now.blood:
            last_blood = f"That is {possessive(was.name)} last Blood"
            yield Note.gravely(f"{last_blood}: they will be unconscious, and near death.")


def _at_stake(before: State, move: Move, after: State) -> Iterator[Note]:
    """Every move in a Question that can kill says so. It is grave if it corners the asker."""
    question = after.conflict.question if after.conflict and before.conflict else None
    if not question or move.verb.of_table or after.characters[question.who].veiled:
        return
    who = question.who
    if (price := price_of_losing(after, who, after.running.kind)).grave:
        if move.who == who:
            cornered = _runs_dry(after, who) and not can_exhaust(after, who)
        else:
            cornered = _will_be_overwhelmed(after, who)
        yield price._replace(grave=cornered)
