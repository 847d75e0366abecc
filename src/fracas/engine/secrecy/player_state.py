"""The state that players see, which is made only of what its game declares public."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cache, cached_property
from typing import Any, Generic

from fracas.engine.model.events import Event
from fracas.engine.model.sheet_cache import CachedSheetMap, ConcealedCast
from fracas.engine.model.state import C, Character, S, own_fields
from fracas.engine.model.unknown import Unknown

NOBODY = "Someone"
_IN_EVERY_STATE = ("options", "title", "characters", "scene", "scene_name", "episode", "premise")
_THROUGH_EVERY_VEIL = ("name", "notes", "picture", "dead", "retired", "extra", "entered")


@dataclass(frozen=True, eq=False)
class Secrecy(Generic[S]):
    """What a game shows its players. Whatever it does not name here is the GM's."""

    public: tuple[str, ...] = ()  # fields of its state. Players have the default for any other
    # The fields that show through a veil. An `Unknown` among them only gives a better guess.
    known: Callable[[Any], Mapping[str, Any]] | None = None
    # Given a state with veiled sheets and the players' one: theirs, with what play shows just now.
    in_play: Callable[[S, S], S] | None = None
    # Veiled fields that a blow may show by its size, so that `fracas check` lets that be.
    felt: tuple[str, ...] = ()
    # For a state that cites entries of the log: cite them as one who has not seen them all does.
    renumber: Callable[[S, Callable[[int], int]], S] = lambda state, number_of: state
    # Events that a plug-in fills in from the true state, with no thought for secrets.
    unguarded: tuple[type[Event], ...] = ()
    private: tuple[str, ...] = ()  # fields of a variant's state, which such events may quote

    def conceal(self, state: S) -> S:
        """Return the state that players see. It is the same object if it holds no secret."""
        is_veiled = state.options.foe_sheets == "veiled"
        cast = (self._veil_cast if is_veiled else _hide_cast)(state.characters)
        private = _private_fields(type(state), self.public)  # type: ignore[arg-type]
        if cast is state.characters and private.items() <= vars(state).items():
            return state
        seen = state.but(characters=cast, **private)
        if is_veiled and self.in_play:
            seen = self.in_play(state, seen)
            if seen.characters is not cast:
                seen = seen.but(characters=ConcealedCast(seen.characters))
        return seen

    @cached_property
    def _veil_cast(self) -> CachedSheetMap:
        return CachedSheetMap(self._veil, ConcealedCast)

    def _veil(self, sheet: Any) -> Any:
        if sheet.hidden or not sheet.npc:
            return _hide(sheet)
        known = {name: getattr(sheet, name) for name in _THROUGH_EVERY_VEIL}
        known |= self.known(sheet) if self.known else {}
        return _unknown_sheet(sheet.__class__).but(id=sheet.id, **known)


@cache
def _private_fields(kind: Any, public: tuple[str, ...]) -> dict[str, Any]:
    private = (each for each in fields(kind) if each.name not in (*_IN_EVERY_STATE, *public))
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in private
    }


@cache
def _unknown_sheet(kind: type[Character]) -> Any:
    ordinary = kind(0, NOBODY, npc=True, veiled=True)
    return ordinary.but(**{name: Unknown(getattr(ordinary, name)) for name in own_fields(ordinary)})


def _hide(sheet: C) -> C:
    """Replace a hidden sheet with a blank, retired one, so that later ids keep their places."""
    if not sheet.hidden:
        return sheet
    return type(sheet)(sheet.id, NOBODY, npc=True, retired=True, hidden=True)


_hide_cast = CachedSheetMap(_hide, ConcealedCast)


def same_to_players(before: S, after: S) -> bool:
    """Whether two concealed states look alike. A new hidden character is no difference."""
    shown = [[each for each in state.characters if not each.hidden] for state in (before, after)]
    return shown[0] == shown[1] and before.but(characters=()) == after.but(characters=())
