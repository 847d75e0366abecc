"""What can happen to a character, and after a conflict."""

from dataclasses import dataclass
from typing import Any

from fracas.authoring import GM, Event, Id, scenes
from fracas.games.ill_harvest.rules.model.state import Spoils, State


def _stat_of_full(state: State, who: Id, stat: str, now: int) -> str:
    sheet = state.characters[who]
    return "" if sheet.veiled else f": {stat.capitalize()} {now} of {sheet.full(stat)}"


@dataclass(frozen=True)
class PainChanged(Event):
    who: Id
    to: int
    taken: int = 0  # from a blow, which is all that shows through a veil

    def apply(self, state: State) -> State:
        return state.changed(self.who, pain=self.to)

    def tell(self, state: State) -> str | None:
        name, before = state.name(self.who), state.characters[self.who].pain
        if state.characters[self.who].veiled:
            return f"{name} took {self.taken} Pain." if self.taken else None
        if self.to > before:
            total = f", making {self.to}" if before else ""
            return f"{name} took {self.to - before} Pain{total}."
        left = f", leaving {self.to}" if self.to else ""
        return f"{name} shed {before - self.to} Pain{left}."


_DEALT = {"cool": "Upset", "breath": "Exhausted", "blood": "Injured"}


@dataclass(frozen=True)
class Hit(Event):
    who: Id
    stat: str
    to: int
    by: Id

    def apply(self, state: State) -> State:
        return state.changed(self.who, **{self.stat: self.to})

    def tell(self, state: State) -> str:
        victim = state.characters[self.who]
        if self.by == self.who:
            blow = f"{victim.name} {_DEALT[self.stat]} themselves"
        elif self.by == GM:  # by a variant's rule
            blow = f"{victim.name} ended up {_DEALT[self.stat]}"
        else:
            blow = f"{state.name(self.by)} {_DEALT[self.stat]} {victim.name}"
        figure = _stat_of_full(state, self.who, self.stat, self.to)
        if self.stat == "blood" and not self.to and not state.dies_at_zero(self.who):
            return f"{blow}{figure}. That is near death."
        return f"{blow}{figure}."


@dataclass(frozen=True)
class Died(Event):
    who: Id

    def apply(self, state: State) -> State:
        return state.changed(self.who, dead=True, pain=0, recovering=())

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} died."


@dataclass(frozen=True)
class Recovered(Event):
    who: Id
    stat: str
    to: int
    goes_on: bool

    def apply(self, state: State) -> State:
        others = tuple(s for s in state.characters[self.who].recovering if s != self.stat)
        recovering = (*others, self.stat) if self.goes_on else others
        return state.changed(self.who, **{self.stat: self.to}, recovering=recovering)

    def tell(self, state: State) -> str | None:
        if (sheet := state.characters[self.who]).veiled:
            return f"{sheet.name} came to." if self.stat == "blood" and not sheet.blood else None
        more = " More will come back with each scene." if self.goes_on else ""
        figure = _stat_of_full(state, self.who, self.stat, self.to)
        return f"{state.name(self.who)} recovered{figure}.{more}"


@dataclass(frozen=True)
class CoolLost(Event):
    who: Id

    def apply(self, state: State) -> State:
        return Recovered(self.who, "cool", 0, goes_on=False).apply(state)

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} lost all Cool."


@dataclass(frozen=True)
class Winded(Event):
    who: Id

    def apply(self, state: State) -> State:
        return state.changed(self.who, winded=True)

    def tell(self, state: State) -> str:
        return f"{state.name(self.who)} ended up winded, and in need of a rest."


@dataclass(frozen=True)
class Rested(Event):
    who: Id
    with_all: bool = False

    def apply(self, state: State) -> State:
        return state.changed(self.who, winded=False)

    def tell(self, state: State) -> str | None:
        return None if self.with_all else f"{state.name(self.who)} rested."


@dataclass(frozen=True)
class SpoilsOffered(Event):
    chooser: Id
    kind: str
    winners: tuple[Id, ...]
    losers: tuple[Id, ...]

    def apply(self, state: State) -> State:
        return state.but(spoils=Spoils(self.chooser, self.kind, self.winners, self.losers))

    def tell(self, state: State) -> str | None:
        if state.spoils and state.spoils.chooser == self.chooser:
            return None
        return f"The winner’s choice fell to {state.name(self.chooser)}."


@dataclass(frozen=True)
class SpoilsEnded(Event):
    spared: bool

    def apply(self, state: State) -> State:
        return state.but(spoils=None)

    def tell(self, state: State) -> str | None:
        if not (self.spared and state.spoils):
            return None
        return f"{state.name(state.spoils.chooser)} showed mercy."


@dataclass(frozen=True)
class ReckoningCalled(Event):
    def apply(self, state: State) -> State:
        return state.but(reckoning=True)

    def tell(self, state: State) -> str:
        if any((each.pain or each.veiled) and not each.hidden for each in state.cast):
            return "The reckoning: everyone with Pain must shed it."
        return "Nobody has any Pain to reckon with."


@dataclass(frozen=True)
class ReckoningEnded(Event):
    def apply(self, state: State) -> State:
        return state.but(reckoning=False)


@dataclass(frozen=True)
class SceneBegan(scenes.SceneBegan):
    def apply(self, state: Any) -> Any:
        return super().apply(state).all_changed(questioned=())
