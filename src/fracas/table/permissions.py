"""Whether a seat may send a move, and what it would cost. All is judged from the seat's view."""

from fracas.engine.campaign import line_edit_verbs
from fracas.engine.model.ids import GM
from fracas.engine.model.previews import Preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.notation.stale_names import check_no_stale_name
from fracas.engine.shared_verbs import redo, undo
from fracas.table.table import DICE
from fracas.table.undos import redo_id, to_undo, undo_id
from fracas.table.view import View


def checked_move(view: View, move: Move | str) -> Move:
    """Return the move, reading it first if it is a line. Refuse one that is not this seat's."""
    if view.seat.role in ("guest", "spectator"):
        raise Refusal("not-your-seat", "You are watching this table, and make no moves.")
    if isinstance(move, str):
        move = _read(view, move)
    if not view.moves_for(move.who):
        whom = "the GM" if move.who == GM else view.state.name(move.who)
        raise Refusal("not-your-seat", f"You do not move for {whom}.")
    if move.faces is not None and not view.types_dice:
        raise Refusal("no-real-dice", "The table rolls here, unless the GM allows real dice.")
    return move


def _read(view: View, line: str) -> Move:
    own = [GM] if view.is_gm else view.characters
    speaker = own[0] if len(own) == 1 else None
    move = view.game.read(view.state, line, speaker, may_type_dice=view.types_dice)
    check_no_stale_name(view.state, move, line)
    return move


def preview_of(view: View, move: Move | str) -> Preview:
    return view.log.preview(checked_move(view, move))


def visible_refusal(view: View, move: Move, refusal: Refusal) -> Refusal:
    """Return the refusal that the seat's own view gives, since the true one may tell a secret."""
    log = view.unfiltered.log
    sees_all = view.state is log.state and view.papers is log.papers
    if sees_all or move.verb in (undo, *line_edit_verbs.VERBS) or refusal.code == "table-full":
        return refusal
    try:
        view.game.decide(view.state, move, DICE, 0, view.papers, view.viewer)
    except Refusal as own:
        return own
    return Refusal("refused", "The rules do not allow that just now.", refusal.rule)


def prompt_id_of(view: View, move: Move) -> str:
    """Return the id of the prompt that this move answers."""
    if move.verb is redo:
        return redo_id(view)
    if move.verb is undo:
        return undo_id(to_undo(view))
    return view.audience.prompt_id(move.who)
