"""A state, less what a player or a spectator may not see."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from fracas.engine.model.ids import Id
from fracas.engine.model.state import C, S
from fracas.engine.papers.scenes import NO_PROGRESS

if TYPE_CHECKING:
    from fracas.engine.model.game import Game

_NOBODY = "Someone"
_SEEN = ("name", "notes", "picture", "dead", "retired", "extra")


def conceal(game: "Game[S]", state: S) -> S:
    """The state itself, if it holds no secret."""
    if any(each.hidden or state.is_veiled(each) for each in state.characters):
        state = _without_hidden(game, state)
    return state if state.progress == NO_PROGRESS else state.but(progress=NO_PROGRESS)


def _without_hidden(game: "Game[S]", state: S) -> S:
    cast = []
    for each in state.characters:
        if each.hidden:  # ids are places, so theirs is kept by a blank who has left the story
            each = _blank(game.character, each.id).but(retired=True, hidden=True)
        elif state.is_veiled(each):
            each = each.but(veiled=True)
        cast.append(each)
    seen = state.but(characters=tuple(cast))
    return (game.veil or behind_veils)(seen) if state.options.foe_sheets == "veiled" else seen


def _blank(kind: type[C], who: Id) -> C:
    return kind(who, _NOBODY, npc=True)


def behind_veils(state: S, known: Callable[[Any], Mapping[str, Any]] = lambda sheet: {}) -> S:
    """Blank each veiled sheet, but for what every game shows and the fields that `known` gives."""

    def blanked(sheet: C) -> C:
        kept = {key: getattr(sheet, key) for key in _SEEN}
        return _blank(type(sheet), sheet.id).but(veiled=True, **kept, **known(sheet))

    return state.but(characters=tuple(blanked(c) if c.veiled else c for c in state.characters))


def same_to_players(before: S, after: S) -> bool:
    """For two concealed states. A new hidden character lengthens the cast, and is no change."""
    shown = [[each for each in state.characters if not each.hidden] for state in (before, after)]
    return shown[0] == shown[1] and before.but(characters=()) == after.but(characters=())
