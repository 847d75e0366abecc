"""A prepared scene, and how far play has come through the papers."""

from dataclasses import dataclass
from typing import Literal

from fracas.engine.model.value import Value

# A `foe` is a name that need not be anybody's, such as an obstacle's.
MentionKind = Literal["character", "foe", "page"]
NAMELESS = "none"  # as a scene's name


@dataclass(frozen=True)
class Mention(Value):
    """A name in a scene's move, and what it meant when it was typed."""

    kind: MentionKind
    start: int
    end: int
    typed: str
    id: int | None = None  # None if it meant nothing, or its id has gone to another
    name: str = ""  # the whole name of what it meant


@dataclass(frozen=True)
class ScriptedMove(Value):
    """One move of a prepared scene."""

    line: str
    mentions: tuple[Mention, ...] = ()


@dataclass(frozen=True)
class PreparedScene(Value):
    """A scene that the GM has written ahead: text to read out, then moves."""

    id: int
    title: str
    text: str = ""
    script: tuple[ScriptedMove, ...] = ()
    picture: str = ""
    continues: bool = False  # it goes on from the last scene, so the rules begin no new one
    played: bool = False  # a move in force has run it
    discarded: bool = False
    changed: int = 0  # the entry of its last change
    earlier: tuple["PreparedScene", ...] = ()  # its versions, oldest first
    # What players know it by, if not its title. Earlier releases kept every title private.
    name: str = NAMELESS
    cast: tuple[Mention, ...] = ()

    @property
    def public_name(self) -> str:
        return "" if self.name.lower() == NAMELESS else self.name or self.title


@dataclass(frozen=True)
class Progress(Value):
    """What play has done with the papers. It is in the state, so an undo takes it back."""

    shown: tuple[tuple[int, int], ...] = ()  # pages in order of showing, each by its id and seal
    played: frozenset[int] = frozenset()  # scenes
    backdrop: str = ""  # the picture of the scene that was run last
    covers: int = 0  # which of the table's own pictures that one is in front of
    held: tuple[ScriptedMove, ...] = ()  # the rest of that scene, while a choice is awaited
    opening: bool = False  # within a move: a scene is set, and the rules have yet to begin it


NO_PROGRESS = Progress()
