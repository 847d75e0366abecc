"""Events: what happened, as outcomes. These are the ones that every game shares.

Stored games are made of events, so a field is never renamed or given a new meaning.
Add a field with a default, or a new event under a new name.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import GM_ALONE, Audience, Id
from fracas.engine.model.state import C, S, State
from fracas.engine.papers.papers import Papers
from fracas.engine.secrecy.hidden_ids import holds_hidden
from fracas.engine.text import possessive

_SEEN_THROUGH_A_VEIL = ("name", "notes", "picture", "npc", "status")
# How a table played if it is older than an option whose default is now otherwise.
_FORMER_RULES = {"foe-sheets": "open"}
_Fields = TypeVar("_Fields", bound=Mapping[str, Any])


@dataclass(frozen=True)
class Beat:
    """One sentence of the story, and any dice that end it."""

    text: str
    dice: Faces = ()
    sides: int = 6
    heading: bool = False  # it starts a new part of the story
    episode: int = 0  # the number of the episode that it starts
    audience: Audience = None  # only in what players are told of a move

    def __str__(self) -> str:
        return " ".join([self.text, *map(str, self.dice)])


class Event:
    def apply(self, state: Any) -> Any:
        """Return the next state. This never checks, rolls, refuses or reads an option."""
        return state

    def tell(self, state: Any) -> Beat | str | None:
        """Return what to tell the table, given the state before this event."""
        return None

    def audience(self, state: Any) -> Audience:
        """Return who may be told. No player is, if the event holds a hidden id or sheet."""
        return GM_ALONE if holds_hidden(state, self) else None

    def for_players(self) -> "Event":
        """Return the event to tell players of, which may have less in it."""
        return self


class Talk(Event):
    """An event that is part of the story but not of the rules. It blocks no undo or redo."""


class PaperEvent(Event):
    """A change to the papers. It is made once, as its entry is added, and is never undone."""

    def file(self, papers: Papers) -> Papers:
        raise NotImplementedError


@dataclass(frozen=True)
class Opened(Event):
    title: str
    options: dict[str, bool | int | str]

    def apply(self, state: State[C]) -> State[C]:
        options = state.options.restored({**_FORMER_RULES, **self.options})
        return state.but(title=self.title, options=options)


@dataclass(frozen=True)
class Ruled(Event):
    option: str
    value: bool | int | str

    def apply(self, state: State[C]) -> State[C]:
        return state.but(options=state.options.restored({self.option: self.value}))

    def tell(self, state: State[C]) -> str:
        value = ("yes" if self.value else "no") if isinstance(self.value, bool) else self.value
        what = "the budget" if self.option.startswith("budget-") else "a rule"
        meaning = re.split(r"[.:](?: |$)|, such as", state.options.declared()[self.option].help)[0]
        return f"The GM changed {what}. {meaning}: {value}."


@dataclass(frozen=True)
class Added(Event, Generic[C]):
    sheet: C

    def apply(self, state: State[C]) -> State[C]:
        return state.but(characters=(*state.characters, self.sheet))

    def tell(self, state: State[C]) -> str:
        return f"{self.sheet.name} joined the story."


@dataclass(frozen=True)
class Overruled(Event, Generic[C]):
    sheet: C
    key: str
    value: str
    label: str = ""

    def apply(self, state: State[C]) -> State[C]:
        return state.with_sheet(self.sheet)

    def tell(self, state: State[C]) -> str:
        name, label = state.name(self.sheet.id), self.label or self.key
        if self.key == "name":
            return f"The GM renamed {name} as {self.value}."
        if isinstance(flag := getattr(self.sheet, self.key.replace(" ", "_"), None), bool):
            return f"The GM marked {name} as {'' if flag else 'not '}{label}."
        return f"The GM set {possessive(name)} {label} to: {self.value}"

    def audience(self, state: State[C]) -> Audience:
        is_veiled = state.is_veiled(self.sheet) and self.key not in _SEEN_THROUGH_A_VEIL
        return GM_ALONE if is_veiled or self.sheet.hidden else None


@dataclass(frozen=True)
class Changed(Event, Generic[C]):
    """A change to a sheet, for games that have no event of their own for it."""

    sheet: C
    told: str

    def apply(self, state: State[C]) -> State[C]:
        return state.with_sheet(self.sheet)

    def tell(self, state: State[C]) -> str:
        return self.told


@dataclass(frozen=True)
class StateChanged(Event, Generic[_Fields]):
    """A change to fields of the state, for games that have no event of their own for it."""

    values: _Fields
    told: str
    private: bool = False

    def apply(self, state: Any) -> Any:
        return state.but(**self.values)

    def tell(self, state: State[C]) -> str:
        return self.told

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE if self.private else None


@dataclass(frozen=True)
class Told(Event):
    text: str
    dice: Faces = ()
    sides: int = 6

    def tell(self, state: State[C]) -> Beat:
        return Beat(self.text, self.dice, self.sides)


@dataclass(frozen=True)
class SecretKept(Event):
    """The GM changed a character's secret. The secret itself is kept outside the log."""

    who: Id

    def tell(self, state: State[C]) -> str:
        return f"The GM changed the secret of {state.name(self.who)}."

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


@dataclass(frozen=True)
class Retired(Event):
    who: Id

    def apply(self, state: State[C]) -> State[C]:
        return state.changed(self.who, retired=True)

    def tell(self, state: State[C]) -> str:
        return f"{state.name(self.who)} left the story."


@dataclass(frozen=True)
class Hidden(Event):
    who: Id

    def apply(self, state: State[C]) -> State[C]:
        return state.changed(self.who, hidden=True)

    def tell(self, state: State[C]) -> str:
        return f"The GM hid {state.name(self.who)} from the players."

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


@dataclass(frozen=True)
class Revealed(Event):
    who: Id
    name: str  # which those who are told of it do not know yet

    def apply(self, state: State[C]) -> State[C]:
        return state.with_sheet(state.characters[self.who].but(hidden=False).placed(here=True))

    def tell(self, state: State[C]) -> str:
        return f"{self.name} appeared."

    def audience(self, state: State[C]) -> Audience:
        return None


@dataclass(frozen=True)
class Moved(Event):
    who: Id
    elsewhere: bool
    quietly: bool = False  # the rest of the move shows it

    def apply(self, state: State[C]) -> State[C]:
        return state.with_sheet(state.characters[self.who].placed(not self.elsewhere))

    def tell(self, state: State[C]) -> str | None:
        deed = "left" if self.elsewhere else "entered"
        return None if self.quietly else f"{state.name(self.who)} {deed} the scene."


@dataclass(frozen=True)
class Restored(Event, Generic[S, C]):
    """The state that a player's export opens with. This makes a state's fields a stored format."""

    state: S  # with no cast, since its type need not say what kind of sheet it holds
    cast: tuple[C, ...]

    def apply(self, state: S) -> S:
        return self.state.but(characters=self.cast, options=state.options)
