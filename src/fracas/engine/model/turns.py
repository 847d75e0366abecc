"""The parts of a game that say whose move it is, and what they are asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from fracas.engine.model.ids import Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Verb


class Wait(NamedTuple):
    """A choice that a game can wait on: `for Ruth <phrase>`."""

    phrase: str
    rule: str | None = None


@dataclass(frozen=True)
class Turns(Generic[S]):
    waits: Mapping[str, Wait]
    awaited: Callable[[S], Mapping[Id, str]]
    winners: Callable[[S], Sequence[Id] | None]  # of the last conflict: none for a draw
    on_stage: Callable[[S], Iterable[Id]]  # who is in the conflict, and so cannot be hidden
    # Where a conflict has no turns: who may move it on while nobody is awaited, the next first.
    ready: Callable[[S], Sequence[Id]] = lambda state: ()
    # Whether a conflict is running, where moves may also be due outside one.
    in_conflict: Callable[[S], bool] | None = None


@dataclass(frozen=True)
class Prompting(Generic[S]):
    """The functions that make a prompt. Each takes the mover, and what is awaited of them."""

    offers: Callable[[S, Id, str | None], Iterable[Offer]]
    ask: Callable[[S, Id, str | None], tuple[str, object]]  # a prompt's `text` and `about`
    # What a mover's draft belongs to, the widest first: a scene, a conflict in it, a turn in that.
    occasion: Callable[[S, Id, str | None], Sequence[object]] = lambda state, *_: [state.scene]
    # Given only the mover: what keeps a living character from play, and their way back.
    plight: Callable[[S, Id], str] = lambda state, who: ""


class NewScene(NamedTuple):
    verbs: Sequence[Verb] = ()  # those that begin one, the plainest first
    waits: Sequence[str] = ()  # the choices that they may wait on
    # Given the play, it refuses if the rules keep someone from entering or leaving just now.
    check_moving: Callable[[Any, Id], None] = lambda play, who: None
