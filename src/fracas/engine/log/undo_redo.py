"""Which moves an undo or a redo reaches, and what it tells."""

from collections.abc import Iterable, Sequence
from typing import Any

from fracas.engine.log.entry import Entry
from fracas.engine.log.history import History
from fracas.engine.model.events import Beat
from fracas.engine.model.ids import GM, Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import undo
from fracas.engine.text import counted

RETOLD = 100  # moves that an undo lists; the rest stay above it, struck out
_WORDS = {
    "undo": ("took back", "takes back", "Undone"),
    "redo": ("put back", "puts back", "Redone"),
}


def moves_of(log: History[Any], move: Move, viewer: Viewer) -> Sequence[int]:
    """Return the entries that this undo would take back, or this redo would put back."""
    if move.faces:
        raise Refusal("too-many-dice", f"“{move.verb.word}” rolls no dice.")
    if move.verb is undo:
        return undoable(log, move.who, move.arguments.get("moves", 1), viewer)
    if not log.redoable:
        message = "There is no undo to put back. One can be, until a move of the rules follows it."
        raise Refusal("nothing-to-redo", message)
    return log.redoable[-1]


def last_move(log: History[Any], who: Id, viewer: Viewer) -> int:
    """Return the move that an undo reaches, or 0. A player's skips secrets and others' talk."""
    own = (who,) if viewer.gm else viewer.characters
    for seq in reversed(log.live):
        is_passed = who != GM and seq in log.talk and log.talk[seq] not in own
        if not is_passed and log.audiences.is_for(viewer, seq):
            return seq
    return 0


def undoable(log: History[Any], who: Id, count: int, viewer: Viewer) -> Sequence[int]:
    moves = log.live[-count:] if who == GM else [last_move(log, who, viewer)]
    if not moves[0]:
        made = counted(len(moves) - 1, "move")
        whose = "The log has" if who == GM else "You have"
        raise Refusal("nothing-to-undo", f"{whose} {made} to take back, not {count}.")
    first = log[moves[0]]
    if who != GM and (count > 1 or first.who != who):
        raise Refusal(
            "not-your-move",
            "You may take back only your own last move, if no other has followed it. "
            "The GM can rewind further.",
        )
    if first.past:
        message = "That is from before a player’s export, and cannot be taken back."
        raise Refusal("nothing-to-undo", message)
    if who != GM and first.dice:
        raise Refusal("dice-rolled", "That move rolled dice, so only the GM can take it back.")
    if who != GM and any(name == "scene-held/1" for name, _ in first.events):
        raise Refusal("not-your-move", "The scene has gone on, so only the GM can take that back.")
    return moves


def state_after_undo(log: History[S], moves: Sequence[int]) -> S:
    passed = log.live_from(moves[-1] + 1)
    state = log.state_with(moves[0], passed)
    if passed and (_would_redo(log, moves[0], passed) or any(log.game.checks.faults(state))):
        raise Refusal("not-your-move", "Only the GM can take that back now.")
    return state


def _would_redo(log: History[Any], move: int, passed: Sequence[int]) -> bool:
    """Whether a later edit stores a whole sheet, and so would restore what the move did to it."""
    before, after = log.state_with(move, []), log.state_with(move, [move])
    pairs = zip(before.characters, after.characters, strict=False)
    touched = {was.id for was, now in pairs if was != now}
    events = (event for seq in passed for event in log.events_of(log[seq]))
    return any(sheet.id in touched for e in events if (sheet := getattr(e, "sheet", None)))


def story(
    kind: str, mover: str, count: int, last: Iterable[Entry], stored: str = ""
) -> tuple[Beat, ...]:
    """Return the story of an undo or a redo of `count` moves.

    `last` has the last of those moves, as the reader saw them. `stored` is the entry's stored first
    sentence, whose tense is kept, since older logs used the present.
    """
    deed, in_the_present, label = _WORDS[kind]
    if stored.startswith(f"{mover} {in_the_present} "):
        deed = in_the_present
    told = [each for each in last if each.story or each.line]
    if count == 1 and told:
        return tuple(_retold(f"{mover} {deed} a move", told[0]))
    listed = (beat for each in told for beat in _retold(label, each))
    return Beat(f"{mover} {deed} {counted(count, 'move')}."), *listed


def _retold(how: str, entry: Entry) -> list[Beat]:
    """Return a move's summary and all of its dice, so that nobody can roll again unnoticed."""
    summary = entry.summary
    rolls = [beat for beat in entry.story if beat.dice and beat is not summary]
    return [Beat(f"{how}: {summary.text}", summary.dice, summary.sides), *rolls]
