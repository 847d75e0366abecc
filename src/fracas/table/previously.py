"""The draft of Previously: a line for each scene, made only of what everyone saw."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from textwrap import shorten
from typing import Any

from fracas.engine import limits
from fracas.engine.log.previously import Reminder
from fracas.engine.text import listed
from fracas.table.recap import Passage, recounted
from fracas.view.seen_log import SeenLog

_LINES = 10  # beyond which only what lasts is kept of the earliest
_BRIEF = 170  # characters of anybody's words
_SETTING = 120  # characters of a scene's text
_QUOTED = 4  # lines of a scene's talk
_TELLING = 20  # characters, below which a line tells little
_LAST_TOLD = 3  # sentences, where nothing else can be said
_END = re.compile(r"(?<!\b[DMS][rst])(?<!\bMrs)[.!?…][”\"’']?(?= )")  # of a sentence, not of “Dr.”


def draft(log: SeenLog[Any], due: Reminder) -> Iterator[str | None]:
    """Yield None after each move, then the text. Pass a spectator's log, which has no secret."""
    for start in due.starts:
        story = []
        for passage in recounted(log, log.number_of(start - 1) + 1, log.number_of(due.last)):
            if passage and passage.kind not in ("episode", "picture", "struck"):
                story.append(passage)
            yield None
        if text := _summary(story):
            yield text
            return


def _summary(story: Sequence[Passage]) -> str:
    scenes = list(_in_scenes(story))
    earlier = [each for scene in scenes[:-_LINES] for each in scene]
    lines = [_line(scene) for scene in scenes[-_LINES:]]
    if kept := " ".join([*_of_kinds(earlier, "lasting"), *_handouts(earlier)]):
        lines.insert(0, f"Earlier: {kept}")
    lines = [line for line in lines if line] or [" ".join(_of_kinds(story, "told")[-_LAST_TOLD:])]
    # The GM must be able to save the draft as it is.
    while len(text := "\n\n".join(lines)) > limits.TEXT:
        longest = max(range(len(lines)), key=lambda place: len(lines[place]))
        lines[longest] = shorten(lines[longest], len(lines[longest]) // 2, placeholder="…")
    return text


def _in_scenes(story: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Split the story into scenes. A second conflict in one scene counts as another scene."""
    scene: list[Passage] = []
    has_result = False
    for passage in story:
        if scene and (
            passage.kind in ("scene", "heading")
            or (has_result and passage.kind in ("conflict", "result"))
        ):
            yield scene
            scene, has_result = [], False
        scene.append(passage)
        has_result |= passage.kind == "result"
    if scene:
        yield scene


def _line(scene: Sequence[Passage]) -> str:
    opening = next((each for each in scene if each.kind == "narration"), None)
    if opening and any(each.kind == "conflict" for each in scene[: scene.index(opening)]):
        opening = None  # it is a moment of the fight, and sets no scene
    sentences = [_brief(opening.text, _SETTING)] if opening else []
    sentences += _talk(scene, opening)
    for each in scene:
        if each.kind == "stakes":
            sentences.append(f"At stake: {_brief(each.text)}")
        elif each.kind in ("conflict", "result", "lasting"):
            sentences.append(each.text)
    # What the GM says after a result is what came of it.
    after = dropwhile(lambda each: each.kind != "result", scene)
    sentences += map(_brief, _of_kinds((e for e in after if e is not opening), "narration")[:1])
    text = " ".join([*sentences, *_handouts(scene)])
    name = scene[0].text if scene[0].kind == "scene" else ""
    return ": ".join(filter(None, [name, text]))


def _talk(scene: Sequence[Passage], opening: Passage | None) -> Iterator[str]:
    """Yield each speaker's longest line before any fight, which is likeliest to matter."""
    before = takewhile(lambda each: each.kind not in ("conflict", "result"), scene)
    lines = [e for e in before if e.kind in ("speech", "deed", "narration") and e is not opening]
    lines.sort(key=lambda each: len(each.text))
    longest = {(each.speaker, each.kind): each for each in lines if len(each.text) >= _TELLING}
    # What was done counts for most, and then what the GM's characters told.
    kept = sorted(longest.values(), key=lambda e: (e.kind != "speech", e.author == "GM"))
    for line in sorted(kept[-_QUOTED:] or ([] if opening else lines[-1:]), key=scene.index):
        brief = line._replace(text=_brief(line.text))
        if line.kind == "speech":
            yield f"{line.speaker} said, {brief.spoken}"
        else:
            yield f"{line.speaker}: {brief.text}" if line.speaker else brief.text


def _handouts(story: Iterable[Passage]) -> Iterator[str]:
    if titles := [f"“{title}”" for title in dict.fromkeys(_of_kinds(story, "handout"))]:
        yield f"Everyone saw {listed(titles)}."


def _of_kinds(story: Iterable[Passage], *kinds: str) -> list[str]:
    return [each.text for each in story if each.kind in kinds]


def _brief(words: str, most: int = _BRIEF) -> str:
    """Return as many whole sentences as fit in `most` characters, on one line."""
    text = " ".join(words.split())
    if len(text) <= most:
        return f"{text}." if text[-1:].isalnum() else text
    ends = [found.end() for found in _END.finditer(text[: most + 1])]
    return text[: ends[-1]] if ends else f"{text[:most].rsplit(' ', 1)[0]}…"
