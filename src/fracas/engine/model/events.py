"""Events: what happened, as outcomes. These are the ones that every game shares.

Stored games are made of events, so a field is never renamed or given a new meaning.
Add a field with a default, or a new event under a new name.
"""

from dataclasses import dataclass
from typing import Any, Generic

from fracas.engine.model.dice import Faces
from fracas.engine.model.state import C, Id, State


@dataclass(frozen=True)
class Beat:
    """One sentence of the story, and any dice that end it."""

    text: str
    dice: Faces = ()
    sides: int = 6
    heading: bool = False  # it starts a new part of the story

    def __str__(self) -> str:
        return " ".join([self.text, *map(str, self.dice)])


class Event:
    def apply(self, state: Any) -> Any:
        """The state after this event. It never checks, rolls, refuses or reads an option."""
        return state

    def tell(self, state: Any) -> Beat | str | None:
        """What to tell the table, given the state before this event."""
        return None


@dataclass(frozen=True)
class Opened(Event):
    title: str
    options: dict[str, bool | int | str]

    def apply(self, state: State[C]) -> State[C]:
        return state.but(title=self.title, options=state.options.restored(self.options))


@dataclass(frozen=True)
class Ruled(Event):
    option: str
    value: bool | int | str

    def apply(self, state: State[C]) -> State[C]:
        return state.but(options=state.options.restored({self.option: self.value}))

    def tell(self, state: State[C]) -> str:
        value = ("on" if self.value else "off") if isinstance(self.value, bool) else self.value
        return f"From now on, the option “{self.option}” is {value}."


@dataclass(frozen=True)
class Added(Event, Generic[C]):
    sheet: C

    def apply(self, state: State[C]) -> State[C]:
        return state.but(characters=(*state.characters, self.sheet))

    def tell(self, state: State[C]) -> str:
        return f"{self.sheet.name} joins the story."


@dataclass(frozen=True)
class Overruled(Event, Generic[C]):
    sheet: C
    key: str
    value: str

    def apply(self, state: State[C]) -> State[C]:
        return state.with_sheet(self.sheet)

    def tell(self, state: State[C]) -> str:
        return f"The GM sets {state.name(self.sheet.id)}’s {self.key} to: {self.value}"


@dataclass(frozen=True)
class Changed(Event, Generic[C]):
    """For games that have no event of their own for a change to a sheet."""

    sheet: C
    told: str

    def apply(self, state: State[C]) -> State[C]:
        return state.with_sheet(self.sheet)

    def tell(self, state: State[C]) -> str:
        return self.told


@dataclass(frozen=True)
class SecretKept(Event):
    """The secret itself is kept outside the log."""

    who: Id

    def tell(self, state: State[C]) -> str:
        return f"The GM changes the private notes on {state.name(self.who)}."


@dataclass(frozen=True)
class Retired(Event):
    who: Id

    def apply(self, state: State[C]) -> State[C]:
        return state.changed(self.who, retired=True)

    def tell(self, state: State[C]) -> str:
        return f"{state.name(self.who)} leaves the story."


def shared_events(character: type[C]) -> dict[str, Any]:
    """The shared events under their stored names, for a game with this kind of sheet."""
    return {
        "opened/1": Opened,
        "ruled/1": Ruled,
        "added/1": Added[character],  # type: ignore[valid-type]
        "overruled/1": Overruled[character],  # type: ignore[valid-type]
        "secret-kept/1": SecretKept,
        "retired/1": Retired,
    }
