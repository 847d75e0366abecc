"""The part of a state that every game has: a title, options and a cast."""

from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from fracas.engine.model.options import Options
from fracas.engine.model.value import Value

# A character's place in the cast, for good: one who leaves is marked, never removed.
# Ids below zero are the GM and any voices that a game gives the GM.
Id = int
GM: Id = -1


@dataclass(frozen=True)
class Character(Value):
    id: Id
    name: str
    npc: bool = False
    notes: str = ""
    bot: str = "none"
    dead: bool = False
    retired: bool = False
    extra: bool = False  # a copy that play made, which a saved cast leaves out


C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class State(Value, Generic[C]):
    options: Options
    title: str = ""
    characters: tuple[C, ...] = ()
    scene: int = 1

    @property
    def cast(self) -> list[C]:
        """Those who have not left the story."""
        return [character for character in self.characters if not character.retired]

    def voices(self) -> dict[Id, str]:
        """Whoever else may move just now, played by the GM."""
        return {}

    @property
    def movers(self) -> list[Id]:
        return [GM, *self.voices(), *(character.id for character in self.cast)]

    def name(self, who: Id) -> str:
        return self.characters[who].name if who >= 0 else self.voices().get(who, "GM")

    def bot_of(self, who: Id) -> str | None:
        """The bot that makes someone's choices, if one does."""
        if who < 0:
            return "cautious" if self.options.auto_gm else None
        return None if self.characters[who].bot == "none" else self.characters[who].bot

    def with_sheet(self, sheet: C) -> Self:
        cast = list(self.characters)
        cast[sheet.id] = sheet
        return self.but(characters=tuple(cast))

    def changed(self, who: Id, **changes: object) -> Self:
        return self.with_sheet(self.characters[who].but(**changes))
