"""The story so far: what was said and what came of it, without bookkeeping or what was undone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import Any, Literal, NamedTuple

from fracas.engine.campaign.notebook import PageShown
from fracas.engine.campaign.running import SceneHeld, SceneRun
from fracas.engine.campaign.throws import Thrown
from fracas.engine.direction import isolated
from fracas.engine.log.entry import Entry
from fracas.engine.model.events import Beat, Event, Filing, Hidden, Overruled, Ruled, SecretKept
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM
from fracas.engine.model.state import State
from fracas.view.seen import SeenLog

_SENTENCES = 5  # after which the next move starts a paragraph
_MENDING = ("set", "rule")  # their narration is a reason, and no part of the story
_BOOKKEEPING = (Overruled, Ruled, SecretKept, Hidden, Thrown, Filing, SceneRun, SceneHeld)
_BREAK = 6 * 3600  # seconds without a move, after which people need reminding
_SETTLED = 12  # moves since a break, after which they no longer do
_RECALLED = 40  # moves before it, from which the reminder is drawn
_REMINDER = 4  # passages
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^\s*[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


class Passage(NamedTuple):
    # `said` is in people's words, and `told` in ours.
    kind: Literal["episode", "heading", "said", "told"]
    text: str
    speaker: str = ""  # none for the GM, who is the narrator
    episode: int = 0  # the number of the one that it starts


def passages(log: SeenLog[Any]) -> Iterator[Passage | None]:
    """The whole story, with a None after each move: see `in_slices`."""
    return _in_paragraphs(log.retold(partial(_recount, log.game)))


def of_episode(story: Iterable[Passage], number: int | None) -> Iterator[Passage]:
    """None is for them all, and 0 for what came before the first."""
    current = 0
    for passage in story:
        current = passage.episode or current
        if number in (None, current):
            yield passage


def last_break(log: SeenLog[Any], now: int) -> int | None:
    """The last move before a long silence or a new episode, if little has happened since."""
    later, is_new_episode = now, False
    for entry in islice(log.standing(newest_first=True), _SETTLED):
        begins = any(beat.episode for beat in entry.story)
        if not begins and (is_new_episode or 0 < entry.at <= later - _BREAK):
            return entry.seq
        later, is_new_episode = entry.at, begins
    return None


def previously(log: SeenLog[Any], until: int) -> Sequence[Passage]:
    """The last few things that everyone saw, up to that move."""
    retold = log.retold(partial(_recount, log.game), since=max(1, until - _RECALLED))
    seen = (e for e in takewhile(lambda e: e.seq <= until, retold) if e.audience is None)
    story = filter(None, _in_paragraphs(seen))
    return [each for each in story if each.kind in ("said", "told")][-_REMINDER:]


def _in_paragraphs(entries: Iterable[Entry]) -> Iterator[Passage | None]:
    paragraph: list[str] = []
    for entry in entries:
        for place, passage in enumerate(_passages_of(entry)):
            is_full = not place and len(paragraph) >= _SENTENCES
            if paragraph and (passage.kind != "told" or is_full):
                yield Passage("told", " ".join(paragraph))
                paragraph = []
            if passage.kind == "told":
                paragraph.append(passage.text)
            else:
                yield passage
        yield None
    if paragraph:
        yield Passage("told", " ".join(paragraph))


def _passages_of(entry: Entry) -> list[Passage]:
    """What was said comes before what came of it, but under any heading that it opens."""
    found = list(map(_passage_of, entry.story))
    if entry.narration and len(found) == 1 and found[0].text.endswith(":"):  # as a whisper's does
        return [Passage("said", entry.narration, found[0].text.removesuffix(":"))]
    if entry.narration and not any(map(entry.is_gm_move, _MENDING)):
        under = max((n for n, beat in enumerate(entry.story, 1) if beat.heading), default=0)
        speaker = "" if entry.who == GM else entry.speaker
        found.insert(under, Passage("said", entry.narration, speaker))
    return found


def _passage_of(beat: Beat) -> Passage:
    if beat.episode:
        title = ": ".join(dict.fromkeys([f"Episode {beat.episode}", beat.text]))
        return Passage("episode", title, episode=beat.episode)
    return Passage("heading" if beat.heading else "told", str(beat) + "." * bool(beat.dice))


def _recount(game: Game[Any], state: State[Any], event: Event) -> Beat | str | None:
    if isinstance(event, Overruled):  # the rest of the story would make no sense without these
        was, now = state.characters[event.sheet.id], event.sheet
        if was.name != now.name:
            return f"{was.name} is now called {now.name}."
        if was.dead != now.dead:
            return f"{now.name} {'dies' if now.dead else 'lives after all'}."
    if isinstance(event, PageShown):  # a handout
        return event.tell(state)
    return None if isinstance(event, _BOOKKEEPING) else game.recount(state, event)


def as_markdown(title: str, story: Iterable[Passage]) -> Iterator[str]:
    """The file, a block at a time."""
    yield f"# {_text(title, whole=True)}\n"
    scene_mark = "##"
    for kind, text, speaker, _ in story:
        block = _text(text, whole=kind == "said")
        if kind == "episode":
            block, scene_mark = f"## {block}", "###"
        elif kind == "heading":
            block = f"{scene_mark} {block}"
        elif kind == "said":
            who = f"**{_text(speaker, whole=True)}:** " if speaker else ""
            block = f"> {who}{block}".replace("\n", "  \n> ")
        yield f"\n{block}\n"


def _text(words: str, whole: bool = False) -> str:
    """People's words stay words."""
    escaped = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)
    return isolated(escaped, whole)
