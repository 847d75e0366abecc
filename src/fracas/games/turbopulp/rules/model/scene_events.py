"""What can happen to a scene: its Threat, its obstacles and who is in it."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fracas.authoring import Event, Id, scenes
from fracas.authoring.text import listed, possessive
from fracas.games.turbopulp.rules.model.state import Character, Obstacle, State

C = TypeVar("C", bound=Character)  # a variant has its own class of sheet


@dataclass(frozen=True)
class PoolChanged(Event):
    to: int
    mustering: bool = False

    def apply(self, state: State) -> State:
        return state.but(threat=self.to, mustering=self.mustering)

    def tell(self, state: State) -> str:
        return f"The pool holds {self.to} Threat."


@dataclass(frozen=True)
class FoeCopied(Event, Generic[C]):
    sheet: C

    def apply(self, state: State) -> State:
        if self.sheet.id < len(state.characters):
            return state.with_sheet(self.sheet)
        return state.but(characters=(*state.characters, self.sheet))


@dataclass(frozen=True)
class ObstacleEntered(Event):
    obstacle: Obstacle
    exile: Id | None = None  # whose Exile pays for it, if the pool does not

    def apply(self, state: State) -> State:
        if self.exile is None:
            state = state.but(threat=state.threat - 1, mustering=False)
        else:
            left = state.characters[self.exile].exile_threat - 1
            state = state.changed(self.exile, exile_threat=left)
        if self.obstacle.foe is not None:
            state = state.changed(self.obstacle.foe, stress=0, taken=0)
        return state.but(obstacles=(*state.obstacles, self.obstacle), conflict=True)

    def tell(self, state: State) -> str:
        cost = (
            "1 Threat"
            if self.exile is None
            else f"the Threat of {possessive(state.name(self.exile))} Exile"
        )
        starts = "" if state.conflict else " A conflict began."
        return f"Enter {self.obstacle.name}, for {cost}.{starts}"


@dataclass(frozen=True)
class ObstacleRemoved(Event):
    obstacle: Obstacle
    overcome: bool

    def apply(self, state: State) -> State:
        left = tuple(each for each in state.obstacles if each != self.obstacle)
        if self.obstacle.foe is not None:
            state = state.with_sheet(state.characters[self.obstacle.foe].placed(here=False))
        return state.but(obstacles=left, gone=(*state.gone, state.called(self.obstacle)))

    def tell(self, state: State) -> str:
        return f"{'Overcome' if self.overcome else 'Gone'}: {state.called(self.obstacle)}."


@dataclass(frozen=True)
class Fitted(Event):
    conditions: tuple[str, ...]
    who: Id | None

    def apply(self, state: State) -> State:
        if self.who is not None:
            return state.changed(self.who, fitting=self.conditions)
        return state.all_changed(fitting=None).but(fitting=self.conditions)

    def tell(self, state: State) -> str:
        names = listed(map(str.capitalize, self.conditions)) if self.conditions else "none"
        which = "all" if len(self.conditions) == len(state.options.conditions) else names
        whom = "" if self.who is None else f" for {state.name(self.who)}"
        return f"Conditions that fit{whom}: {which}."


@dataclass(frozen=True)
class ConflictEnded(Event):
    result: str | None  # None if a new scene cut it short

    def apply(self, state: State) -> State:
        return state.all_changed(out=False, follow_up=False).but(
            obstacles=(),
            gone=(*state.gone, *map(state.called, state.obstacles)),
            conflict=False,
            conflicts_ended=state.conflicts_ended + 1,
            last_conflict=self.result or state.last_conflict,
            last_roller=None,
        )

    def tell(self, state: State) -> str:
        return f"The conflict was {self.result or 'left behind'}."


@dataclass(frozen=True)
class SceneBegan(scenes.SceneBegan):
    def apply(self, state: Any) -> Any:
        state = super().apply(state).all_changed(used_traits=(), fitting=None, exile_threat=0)
        for each in state.characters:
            if each.extra and not each.retired:
                state = state.changed(each.id, retired=True)
        return state.but(fitting=None, gone=())

    def numbered(self, state: State) -> str:
        return f"Chapter {state.chapter}, scene {state.scene + 1}"


@dataclass(frozen=True)
class ChapterBegan(Event):
    def apply(self, state: State) -> State:
        for hero in state.heroes:
            state = state.with_sheet(hero.refreshed())
        return state.all_changed(fresh_losses=()).but(chapter=state.chapter + 1, scene=0)

    def tell(self, state: State) -> str:
        return "A new Chapter. The heroes are whole again, but for their Scars."
