"""The base of the guides that lead a lesson or a quest. They keep no state outside the log.

A move that advances the plan carries a cue, and the last cue in force says where play stands.
So a restart, an export and an undo need nothing more.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log, Step
from fracas.engine.model.dice import Dice
from fracas.engine.model.events import Beat
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import undo
from fracas.scenario.reading import Scenario


class Cue(NamedTuple):
    """A point in a plan. Entries store it, so a `kind` is never renamed."""

    kind: str
    part: int = 0  # which step or fight, from 0
    place: int = 0  # within it


class Coaching(NamedTuple):
    heading: str
    text: str = ""
    # `retry` and `ready` wait for the player to try again or go on. The last three are ends.
    stage: Literal["playing", "retry", "ready", "learnt", "won", "lost"] = "playing"


class Guide(ABC):
    bots_play = True

    def __init__(self, scenario: Scenario, difficulty: str = "") -> None:
        self.scenario = scenario  # as written, for playing it again
        self.difficulty = difficulty

    @abstractmethod
    def coaching(self, log: Log[Any]) -> Coaching: ...

    @abstractmethod
    def scripted(self, log: Log[Any], dice: Dice) -> Step[Any] | None:
        """Return the plan's own next move, if one is due."""

    @abstractmethod
    def _has(self, cue: Cue) -> bool:
        """Whether the plan has such a point. An export can hold anything."""

    def propose(self, log: Log[Any], move: Move, dice: Dice) -> Step[Any]:
        """Decide a move that a person or a bot makes."""
        if move.verb is undo and move.who != GM:
            return _take_back(log, move, dice)
        return log.propose(move, dice)

    def takes_moves(self, log: Log[Any]) -> bool:
        return True

    def to_undo(self, log: Log[Any]) -> Entry | None:
        return next(filter(_is_own, _newest_first(log)), None)

    def _last_cue(self, log: Log[Any]) -> Cue | None:
        cues = (Cue(*entry.cue) for entry in _newest_first(log) if entry.cue)
        return next(filter(self._has, cues), None)


def cued(step: Step[Any], cue: Cue) -> Step[Any]:
    # The plan's faces are nobody's real dice.
    return step._replace(entry=step.entry.but(cue=tuple(cue), typed=False))


def players_own(state: State[Any]) -> tuple[Id, ...]:
    """Return the characters whom the solo player plays."""
    return tuple(each.id for each in state.cast if not each.npc and each.bot == "none")


def _take_back(log: Log[Any], move: Move, dice: Dice) -> Step[Any]:
    """Undo the player's last move and all that followed, even a roll, as there is no GM."""
    moves = enumerate(_newest_first(log), 1)
    if not (count := next((n for n, entry in moves if _is_own(entry)), 0)):
        raise Refusal("nothing-to-undo", "You have made no move to take back.")
    if move.arguments.get("moves", 1) != 1:
        raise Refusal("not-your-move", "Take your moves back one at a time.")
    step = log.propose(move._replace(who=GM, arguments={"moves": count}), dice)
    name = log.state.name(move.who)
    story = (Beat(f"{name} took a move back."), *step.entry.story[1:])
    told = step.entry.but(who=move.who, speaker=name, line=move.line(log.state), story=story)
    return step._replace(entry=told)


def _is_own(entry: Entry) -> bool:
    """Whether it is a move of the player's that was more than talk."""
    return entry.role == "player" and bool(entry.events)


def _newest_first(log: Log[Any]) -> Iterator[Entry]:
    return (log[seq] for seq in log.live[:0:-1])
