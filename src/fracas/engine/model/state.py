"""The part of a state that every game has: a title, options and a cast."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, Self, TypeVar

from fracas.engine.model.dice import Dice, StandInDice, stand_in
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.options import Options
from fracas.engine.model.premise import NO_PREMISE, Premise
from fracas.engine.model.sheet_cache import CachedSheetMap, CachingValue, ConcealedCast
from fracas.engine.model.unknown import Unknown
from fracas.engine.model.value import Value, field_types
from fracas.engine.papers.scenes import NO_PROGRESS, Progress


@dataclass(frozen=True)
class Character(CachingValue):
    id: Id
    name: str
    npc: bool = False
    notes: str = ""
    bot: str = "none"
    dead: bool = False
    retired: bool = False
    extra: bool = False  # a copy that play made, which a saved cast leaves out
    hidden: bool = False  # to players and spectators, they do not exist
    picture: str = ""
    veiled: bool = False  # only in a view: its fields are `Unknown`, or guesses
    draft: bool = False  # its player edits it, until the GM accepts it
    # Until play moves them, a player's character is in the scene and one of the GM's is not.
    elsewhere: bool = False
    entered: bool = False

    @property
    def in_scene(self) -> bool:
        is_here = self.entered if self.npc else not self.elsewhere
        return is_here and not (self.hidden or self.retired)

    def placed(self, here: bool) -> Self:
        """Return this sheet, put in the scene or sent elsewhere."""
        is_so = (self.entered if self.npc else not self.elsewhere) == here
        return self if is_so else self.but(elsewhere=not here, entered=here)


C = TypeVar("C", bound=Character)


def own_fields(sheet: Character) -> list[str]:
    """Return the names of the fields that a game adds to a sheet."""
    return [each.name for each in fields(sheet)[len(fields(Character)) :]]


def _with_guesses(sheet: C) -> C:
    guesses = {name: v.guess for name, v in vars(sheet).items() if isinstance(v, Unknown)}
    return sheet.but(**guesses) if guesses else sheet


_guess_cast = CachedSheetMap(_with_guesses)


@dataclass(frozen=True)
class State(Value, Generic[C]):
    options: Options
    title: str = ""
    characters: tuple[C, ...] = ()
    scene: int = 1
    episode: int = 0  # how many have begun
    progress: Progress = NO_PROGRESS
    premise: Premise = NO_PREMISE
    scene_name: str = ""
    # A variant has a class of its own, so that whatever is given only a state can reach its hooks.
    hooks: ClassVar[Mapping[str, Any]] = {}
    variant: ClassVar[Any] = None

    @property
    def cast(self) -> list[C]:
        """Those who have not left the story."""
        return [character for character in self.characters if not character.retired]

    def voices(self) -> dict[Id, str]:
        """Return the movers with no sheet, such as obstacles, whom the GM plays just now."""
        return {}

    @property
    def movers(self) -> list[Id]:
        return [GM, *self.voices(), *(character.id for character in self.cast)]

    def name(self, who: Id) -> str:
        return self.characters[who].name if who >= 0 else self.voices().get(who, "GM")

    def sheet(self, who: Id) -> C:
        """Return someone's sheet. The GM and a voice get a blank one."""
        return self.characters[who] if who >= 0 else type(self.characters[0])(who, self.name(who))

    def trial(self, dice: Dice | None = None) -> Any:
        """Return a throwaway play from this state, to learn what a variant's hooks would do."""
        game = self.variant
        return game.play(game, self.guessed(), dice or stand_in.get() or StandInDice())

    def plain(self, owner: Any, field: str) -> Any:
        """Return a field of this state or of a sheet as JSON holds it, with names for ids."""
        hint = field_types(owner.__class__)[field]

        def plainly(value: Any) -> Any:
            if isinstance(value, tuple):
                return list(map(plainly, value))
            is_id = hint in (Id, Id | None, tuple[Id, ...]) and value is not None
            return self.name(value) if is_id else value

        return plainly(getattr(owner, field))

    def bot_of(self, who: Id) -> str | None:
        """Return the name of the bot that makes someone's choices, or None."""
        if who < 0:
            return "sound" if self.options.auto_gm else None
        return None if self.characters[who].bot == "none" else self.characters[who].bot

    def is_hidden(self, who: Id) -> bool:
        return 0 <= who < len(self.characters) and self.characters[who].hidden

    def is_veiled(self, character: Character) -> bool:
        return character.npc and self.options.foe_sheets == "veiled"

    def guessed(self) -> Self:
        """Return this state with a guess for each `Unknown`, so that the rules can run on it."""
        if type(self.characters) is not ConcealedCast:
            return self
        return self.but(characters=_guess_cast(self.characters))

    def with_sheet(self, sheet: C) -> Self:
        cast = list(self.characters)
        cast[sheet.id] = sheet
        return self.but(characters=tuple(cast))

    def changed(self, who: Id, **changes: object) -> Self:
        return self.with_sheet(self.characters[who].but(**changes))

    def all_changed(self, **changes: object) -> Self:
        """Change every sheet. One that needs no change stays the same object, with its cache."""
        new = changes.items()
        cast = [
            each if new <= vars(each).items() else each.but(**changes) for each in self.characters
        ]
        return self.but(characters=tuple(cast))


S = TypeVar("S", bound=State[Any])
