"""An entry of the log, as a screen shows it in the story."""

from collections.abc import Callable
from typing import Any

from fracas.engine.log.entry import Entry
from fracas.engine.model.dice import Faces
from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.engine.text import listed
from fracas.view.board import Data
from fracas.view.seen import SeenLog


class Sentence(Data, frozen=True):
    text: str
    dice: Faces = ()
    sides: int = 6
    heading: bool = False
    episode: int = 0


class Told(Data, frozen=True):
    seq: int
    kind: str
    story: tuple[Sentence, ...]
    at: int = 0
    speaker: str = ""
    narration: str = ""
    audience: str = ""  # in words, if it is not everyone
    told_less: bool = False  # players are told less of it
    remarks: tuple[str, ...] = ()
    by_gm: bool = False
    undone: bool = False
    stands: bool = False  # it is a move in force, which a rewind could reach
    ends_conflict: bool = False


def told(
    log: SeenLog[Any], entry: Entry, whole: State[Any] | None, is_seated: Callable[[Id], bool]
) -> Told:
    """`whole` is the state, for the GM, who is told each entry's audience by name."""
    story = [Sentence(b.text, b.dice, b.sides, b.heading, b.episode) for b in entry.story]
    return Told(
        entry.seq,
        entry.kind,
        tuple(story),
        entry.at,
        entry.speaker,
        entry.narration,
        _audience(entry, whole),
        entry.seen is not None and len(entry.seen.story) < len(story),
        _remarks(entry, is_seated),
        entry.by_gm,
        log.is_undone(entry),
        log.stands(entry.seq),
        log.ends_conflict(entry.seq),
    )


def _audience(entry: Entry, whole: State[Any] | None) -> str:
    if entry.audience is None:
        return ""
    if whole is None:
        return "private" if entry.kind in ("move", "paper") else ""
    hearers = [each.name for each in whole.characters if each.id in entry.audience and not each.npc]
    return f"only {listed([*hearers, 'you'])}"


def _remarks(entry: Entry, is_seated: Callable[[Id], bool]) -> tuple[str, ...]:
    remarks = []
    if entry.by_bot:
        remarks.append("bot")
    if entry.typed:
        remarks.append("real dice")
    if entry.by_gm and entry.who is not None and is_seated(entry.who):
        remarks.append("played by the GM")
    return tuple(remarks)
