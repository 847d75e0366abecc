"""What a seat may take back."""

from typing import NamedTuple

from fracas.engine.log.entry import Entry
from fracas.engine.model.ids import GM, Id
from fracas.table.view import View


class Undo(NamedTuple):
    who: Id  # in whose name it is asked for
    entry: Entry  # the move that it goes back to


def to_undo(view: View) -> Entry | None:
    """Return the move that this seat's undo would reach, whether or not it is allowed."""
    table = view.unfiltered
    if not (view.is_guided and table.guide):
        return view.log.to_undo(GM if view.is_gm else next(iter(view.characters), GM))
    own = table.guide.to_undo(table.log)
    return own and view.log[view.log.number_of(own.seq)]


def open_undo(view: View) -> Undo | None:
    """Return the undo that this seat could make now, or None."""
    for who in [GM] if view.is_gm else view.characters:
        if (view.is_guided or view.log.can_undo(who)) and (last := to_undo(view)):
            return Undo(who, last) if view.is_guided or not was_played_for(view, last) else None
    return None


def was_played_for(view: View, last: Entry | None) -> bool:
    """Whether a move is this player's character's, sent by the GM or a bot."""
    return bool(last and last.who in view.seat.characters and (last.by_gm or last.by_bot))


def undo_id(last: Entry | None) -> str:
    """Return an undo's prompt id, which keeps it from hitting a move that came in since."""
    return f"undo-{last.seq if last else 0}"


def redo_id(view: View) -> str:
    return f"redo-{max(view.log.to_redo, default=0)}"
