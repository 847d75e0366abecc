"""The scene that is being played: its name, and who is in it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Beat, Event, Moved
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Audience, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, S, State
from fracas.engine.model.verbs import Note
from fracas.engine.notation.slots import COMPANY, THE_PLAYERS
from fracas.engine.text import counted, listed

ELSEWHERE = "You are elsewhere, until the GM brings you in or begins a scene."


@dataclass(frozen=True)
class SceneSet(Event):
    """A scene's opening. Its text is the entry's narration."""

    name: str
    cast: tuple[Id, ...]
    begins: bool  # the rules have yet to begin it

    def apply(self, state: State[C]) -> State[C]:
        progress = state.progress.but(opening=self.begins, backdrop="")
        return _with_cast(state, self.cast).but(scene_name=self.name, progress=progress)

    def tell(self, state: State[C]) -> Beat | None:
        return Beat(self.name, heading=True) if self.name else None

    def audience(self, state: State[C]) -> Audience:
        return None  # any of its cast who are hidden are about to be revealed


@dataclass(frozen=True)
class SceneBegan(Event):
    """The rules begin a scene. A game adds what that refreshes."""

    elsewhere: tuple[Id, ...] = ()  # of the players' characters
    is_set: bool = False  # a `SceneSet` has given it a name and a cast

    def apply(self, state: S) -> S:
        cast = {each.id for each in state.cast if not each.npc or (self.is_set and each.entered)}
        state = _with_cast(state, cast - {*self.elsewhere}).but(scene=state.scene + 1)
        if self.is_set:
            return state.but(progress=state.progress.but(opening=False))
        return state.but(scene_name="")

    def tell(self, state: Any) -> Beat | None:
        if self.is_set and state.scene_name:
            return None
        away = f" (elsewhere: {listed(map(state.name, self.elsewhere))})" if self.elsewhere else ""
        return Beat(f"{self.numbered(state)}{away}", heading=True)

    def numbered(self, state: Any) -> str:
        return f"Scene {state.scene + 1}"

    @classmethod
    def begin(cls, play: Play[Any], named: Sequence[Id] = ()) -> None:
        """Emit this event, for a game's verb that begins a scene."""
        state, is_set = play.state, play.state.progress.opening
        cast = in_the_scene(state) if is_set and not named else cast_of(state, named)
        play.emit(cls(tuple(who for who in _players(state) if who not in cast), is_set))
        play.bring_on(cast)


@dataclass(frozen=True)
class AllRested(Event):
    """A game's own events follow, which say what each got by it."""

    hours: int = 0

    def tell(self, state: State[C]) -> str:
        return (
            f"Everyone rested for {counted(self.hours, 'hour')}."
            if self.hours
            else "Everyone rested."
        )


def _with_cast(state: S, cast: Container[Id]) -> S:
    """Return the state with just this cast in the scene. Dead players' characters stay put."""
    sheets = (
        each if each.dead and not each.npc else each.placed(each.id in cast)
        for each in state.characters
    )
    return state.but(characters=tuple(sheets))


def _players(state: State[Any]) -> list[Id]:
    return [each.id for each in state.cast if not (each.npc or each.dead)]


def in_the_scene(state: State[Any]) -> tuple[Id, ...]:
    return tuple(each.id for each in state.characters if each.in_scene)


def spelled_out(named: Sequence[Id], players: Sequence[Id]) -> tuple[Id, ...]:
    """Return the named ids, with `the players` replaced by each of these players."""
    each_one = (each for who in named for each in (players if who == THE_PLAYERS else [who]))
    return tuple(dict.fromkeys(each_one))


def cast_of(state: State[Any], named: Sequence[Id]) -> tuple[Id, ...]:
    """Return a scene's cast. If it names no player's character, all of them are added."""
    cast = _with_sheets(state, named)
    if all(state.characters[who].npc for who in cast):
        return (*_players(state), *cast)
    return cast


def _with_sheets(state: State[Any], named: Sequence[Id]) -> tuple[Id, ...]:
    some = spelled_out(named, _players(state))
    if voices := [who for who in some if who < 0]:
        raise Refusal("no-sheet", f"There is no place in a scene for {state.name(voices[0])}.")
    return some


@shared_verb("enter {characters}", by="gm", characters=COMPANY)
def enter(play: Play[Any], who: Id, characters: tuple[Id, ...]) -> None:
    """Bring someone into the scene."""
    if not (coming := _to_move(play, characters, here=False)):
        raise Refusal("already-here", f"Already in the scene: {_names(play.state, characters)}.")
    for each in coming:
        if not play.reveal([each]):
            play.emit(Moved(each, elsewhere=False))


@shared_verb("leave {characters}", by="gm", characters=COMPANY)
def leave(play: Play[Any], who: Id, characters: tuple[Id, ...]) -> None:
    """Send someone elsewhere. They stay in the Cast."""
    state = play.state
    if not (going := _to_move(play, characters, here=True)):
        raise Refusal("elsewhere", f"Not in this scene: {_names(state, characters)}.")
    for each in going:
        if each in play.game.on_stage(state):
            raise Refusal("on-stage", f"{state.name(each)} cannot leave until the conflict ends.")
        play.emit(Moved(each, elsewhere=True))


def _to_move(play: Play[Any], named: Sequence[Id], here: bool) -> list[Id]:
    """Return those of the named who are in the scene if `here`, and else those who are not."""
    some = _with_sheets(play.state, named)
    for who in some:
        play.game.new_scene.check_moving(play, who)
    return [who for who in some if play.state.characters[who].in_scene == here]


def _names(state: State[Any], named: Sequence[Id]) -> str:
    return listed(COMPANY.item.label(who, state) for who in named)


@enter.previewed
def _who_enters(state: State[Any], gm: Id, characters: tuple[Id, ...]) -> Iterator[Note]:
    yield Note(f"Brings {_names(state, characters)} into the scene.")
    yield from revealing(state, characters)


def revealing(state: State[Any], some: Sequence[Id]) -> Iterator[Note]:
    if hidden := list(filter(state.is_hidden, some)):
        yield Note(f"The players will learn of {_names(state, hidden)}.", True)


@leave.previewed
def _who_leaves(state: State[Any], gm: Id, characters: tuple[Id, ...]) -> Iterator[Note]:
    yield Note(f"Takes {_names(state, characters)} out of the scene, until brought back.")


VERBS = (enter, leave)
EVENTS = {"scene-set/1": SceneSet, "whereabouts/1": Moved, "all-rested/1": AllRested}
