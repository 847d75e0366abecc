"""The story so far: what was said and what came of it, without bookkeeping or what was undone."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from fracas.engine.direction import isolated
from fracas.engine.log.entry import Entry
from fracas.engine.log.seen import SeenLog
from fracas.engine.model.events import Beat, Event, Overruled, Ruled, SecretKept
from fracas.engine.model.game import Game
from fracas.engine.model.state import GM, State

_SENTENCES = 5  # after which the next move starts a paragraph
_MENDING = ("GM: set ", "GM: rule ")  # their narration is a reason, and no part of the story
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^\s*[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


class Passage(NamedTuple):
    kind: Literal["heading", "said", "told"]  # `said` is in people's words, and `told` in ours
    text: str
    speaker: str = ""  # none for the GM, who is the narrator


def passages(log: SeenLog[Any]) -> Iterator[Passage]:
    paragraph: list[str] = []
    for entry in log.retold(partial(_recount, log.game)):
        for place, passage in enumerate(_passages_of(entry)):
            is_full = not place and len(paragraph) >= _SENTENCES
            if paragraph and (passage.kind != "told" or is_full):
                yield Passage("told", " ".join(paragraph))
                paragraph = []
            if passage.kind == "told":
                paragraph.append(passage.text)
            else:
                yield passage
    if paragraph:
        yield Passage("told", " ".join(paragraph))


def _passages_of(entry: Entry) -> list[Passage]:
    """What was said comes before what came of it, but under any heading that it opens."""
    found = [
        Passage("heading" if beat.heading else "told", str(beat) + "." * bool(beat.dice))
        for beat in entry.story
    ]
    if entry.narration and not entry.line.startswith(_MENDING):
        under = max((n for n, beat in enumerate(entry.story, 1) if beat.heading), default=0)
        speaker = "" if entry.who == GM else entry.speaker
        found.insert(under, Passage("said", entry.narration, speaker))
    return found


def _recount(game: Game[Any], state: State[Any], event: Event) -> Beat | str | None:
    if isinstance(event, Overruled):  # the rest of the story would make no sense without these
        was, now = state.characters[event.sheet.id], event.sheet
        if was.name != now.name:
            return f"{was.name} is now called {now.name}."
        if was.dead != now.dead:
            return f"{now.name} {'dies' if now.dead else 'lives after all'}."
    return None if isinstance(event, Overruled | Ruled | SecretKept) else game.recount(state, event)


def as_markdown(title: str, log: SeenLog[Any]) -> str:
    blocks = [f"# {_text(title, whole=True)}"]
    for kind, text, speaker in passages(log):
        words = _text(text, whole=kind == "said")
        if kind == "heading":
            blocks.append(f"## {words}")
        elif kind == "said":
            who = f"**{_text(speaker, whole=True)}:** " if speaker else ""
            blocks.append(f"> {who}{words}".replace("\n", "  \n> "))
        else:
            blocks.append(words)
    return "\n\n".join(blocks) + "\n"


def _text(words: str, whole: bool = False) -> str:
    """People's words stay words."""
    escaped = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)
    return isolated(escaped, whole)
