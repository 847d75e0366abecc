"""An entry of the log, as a screen shows it in the story."""

import re
from collections.abc import Callable
from typing import Any

from fracas.engine.log.entry import Entry
from fracas.engine.model.dice import Faces
from fracas.engine.model.events import Beat
from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.engine.text import listed
from fracas.view.board import Data
from fracas.view.seen_log import SeenLog

_TALK = {"say": "say", "whisper": "whisper", "chat": "chat", "throw": "throw", "run": "scene"}
_WHISPER = re.compile(r"(.+?) whisper\w* to (.+):")


class Sentence(Data, frozen=True):
    text: str
    dice: Faces = ()
    sides: int = 6
    heading: bool = False
    episode: int = 0
    words: str = ""  # bare, if it is a line that a prepared scene narrated
    speaker: str = ""  # of those words; empty for the GM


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
    talk: str = ""  # `say`, `whisper`, `chat`, `throw` or `scene`; empty for anything else
    to: str = ""  # a whisper's recipients, in words
    author: str = ""  # if it has words: the character whose player may mend them, or `GM`
    struck: bool = False  # it had words, which can be put back


def told(
    log: SeenLog[Any], entry: Entry, whole: State[Any] | None, is_seated: Callable[[Id], bool]
) -> Told:
    """Return an entry as a screen shows it. The GM passes `whole`, to name its audience."""
    story = [_sentence(log, entry, beat) for beat in entry.story]
    is_struck = log.is_struck(entry)
    has_words = entry.narration or is_struck or any(each.words or each.episode for each in story)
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
        "scene" if entry.is_heading and not entry.episode else _TALK.get(entry.verb, ""),
        whispered(entry)[1],
        log.author(entry) if has_words else "",
        is_struck,
    )


def whispered(entry: Entry) -> tuple[str, str]:
    """Return who whispered and to whom. Both are empty for any other move."""
    found = entry.story and entry.verb == "whisper" and _WHISPER.fullmatch(entry.story[0].text)
    return (found[1], found[2]) if found else ("", "")


def _sentence(log: SeenLog[Any], entry: Entry, beat: Beat) -> Sentence:
    speaker, words = log.quoted_in(entry, beat) or ("", "")
    return Sentence(beat.text, beat.dice, beat.sides, beat.heading, beat.episode, words, speaker)


def _audience(entry: Entry, whole: State[Any] | None) -> str:
    if entry.audience is None:
        return ""
    if whole is None:
        return "private" if entry.kind in ("move", "paper") else ""
    recipients = [
        each.name for each in whole.characters if each.id in entry.audience and not each.npc
    ]
    return f"only {listed([*recipients, 'you'])}"


def _remarks(entry: Entry, is_seated: Callable[[Id], bool]) -> tuple[str, ...]:
    remarks = []
    if entry.by_bot:
        remarks.append("bot")
    if entry.typed:
        remarks.append("real dice")
    if entry.by_gm and entry.who is not None and is_seated(entry.who):
        remarks.append("played by the GM")
    return tuple(remarks)
