"""A state, less what a player or a spectator may not see."""

from typing import TYPE_CHECKING

from fracas.engine.model.ids import Viewer
from fracas.engine.model.state import C, Id, S

if TYPE_CHECKING:
    from fracas.engine.model.game import Game

_NOBODY = "Someone"
_SEEN = ("name", "notes", "picture", "dead", "retired", "extra")


def conceal(game: "Game[S]", state: S, viewer: Viewer) -> S:
    """The state itself, if it holds no secret."""
    seen = state
    if any(each.hidden or state.is_veiled(each) for each in state.characters):
        seen = _without_hidden(game, state)
    notebook = state.notebook.seen_by(viewer)
    throws = tuple(each for each in state.throws if viewer.is_in(each.audience))
    if notebook is state.notebook and throws == state.throws and not state.scenes:
        return seen
    return seen.but(notebook=notebook, throws=throws, scenes=())


def _without_hidden(game: "Game[S]", state: S) -> S:
    cast = []
    for each in state.characters:
        if each.hidden:  # ids are places, so theirs is kept by a blank who has left the story
            each = _blank(game.character, each.id).but(retired=True, hidden=True)
        elif state.is_veiled(each):
            each = each.but(veiled=True) if game.veil else blanked(each)
        cast.append(each)
    seen = state.but(characters=tuple(cast))
    return game.veil(seen) if game.veil and state.options.foe_sheets == "veiled" else seen


def _blank(kind: type[C], who: Id) -> C:
    return kind(who, _NOBODY, npc=True)


def blanked(sheet: C) -> C:
    """What any veiled sheet shows. A game's own `veil` starts from this."""
    kept = {key: getattr(sheet, key) for key in _SEEN}
    return _blank(type(sheet), sheet.id).but(veiled=True, **kept)


def same_to_players(before: S, after: S) -> bool:
    """For two concealed states. A new hidden character lengthens the cast, and is no change."""
    shown = [[each for each in state.characters if not each.hidden] for state in (before, after)]
    return shown[0] == shown[1] and before.but(characters=()) == after.but(characters=())
