"""The story so far: what was said and what came of it, without bookkeeping or what was undone."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from fracas.engine import limits
from fracas.engine.campaign.episodes import default_title
from fracas.engine.campaign.recap_events import Kind, Recounted, recount
from fracas.engine.log.entry import Entry
from fracas.engine.model.events import Beat
from fracas.engine.model.ids import GM
from fracas.engine.model.state import Character, State
from fracas.engine.papers.pages import Page
from fracas.engine.text import listed
from fracas.view.seen_log import SeenLog
from fracas.view.story import whispered

_SENTENCES = 5  # after which the next move starts a paragraph
_REASONED = ("set", "rule", "hide")  # their narration is a reason, and no part of the story
_DEED = re.compile(r"\*([^*]+)\*")  # as people mark an action in a chat
_MARKUP = 100  # characters that a page spends on each passage, beyond its text
_TOO_LONG = (
    "The story is too long for one page, and stops here in episode {}. "
    "To read one episode alone, end this page’s address with “?episode=” and its number."
)
_IN_PARAGRAPHS = ("told", "result", "lasting")


class Passage(NamedTuple):
    kind: Kind
    text: str = ""
    speaker: str = ""  # none for the GM, who is the narrator
    to: str = ""  # a whisper's recipients
    entry: int = 0
    author: str = ""  # of people's words: the character whose player may mend them, or `GM`
    episode: int = 0  # the number of the one that it starts
    opening: str = ""  # see `Recounted`
    picture: str = ""
    page: Page | None = None  # a handout, as it was shown

    @property
    def anchor(self) -> str:
        return f"episode-{self.episode}" if self.episode else f"scene-{self.entry}"

    @property
    def spoken(self) -> str:
        """Speech in quotation marks, unless its writer has placed their own."""
        is_marked = self.kind == "deed" or any(mark in self.text for mark in '"“«„「')
        return self.text if is_marked else f"“{self.text}”"


class Book(NamedTuple):
    title: str
    cover: str  # a picture
    pitch: str
    players: list[Character]
    others: list[str]  # the GM's characters whom everyone knows of
    contents: list[Passage]
    story: list[Passage]
    episodes: int  # in the whole story


def passages(log: SeenLog[Any]) -> Iterator[Passage | None]:
    """Yield the whole story, with a None after each move: see `in_slices`."""
    naming = log.first_episode
    heading: Passage | None = _episode(naming)
    for passage in _in_paragraphs(recounted(log)):
        if passage and passage.episode == 1:
            continue
        if passage and heading:
            yield heading
            heading = None
        yield passage
    if heading and naming:
        yield heading


def book_of(
    log: SeenLog[Any], state: State[Any], episode: int | None = None
) -> Iterator[Book | None]:
    """Yield None after each step, then the book of one episode or of them all."""
    kept, headings, speakers, current, size = [], [], set(), 0, 0
    for passage in passages(log):
        current = (passage and passage.episode) or current
        if passage and episode in (None, current) and size <= limits.RECAP:
            size += _MARKUP + len(passage.text) + len(passage.page.text if passage.page else "")
            if size > limits.RECAP:
                passage = Passage("told", _TOO_LONG.format(current))
            kept.append(passage)
            speakers.add(passage.speaker)
            if passage.kind in ("episode", "scene", "heading"):
                headings.append(passage)
        yield None
    known = [each for each in state.characters if not (each.hidden or each.extra)]
    known = [each for each in known if not each.retired or each.name in speakers]
    yield Book(
        state.title or log.game.title,
        next((each for number, each in reversed(log.backdrops) if number <= log.play_began), ""),
        state.premise.pitch,
        [each for each in known if not each.npc],
        [each.name for each in known if each.npc],
        headings if len(headings) > 1 else [],
        kept,
        current,
    )


def recounted(
    log: SeenLog[Any], since: int = 1, until: int | None = None
) -> Iterator[Passage | None]:
    """Yield a passage for each thing that happened, with a None after each move."""
    held: list[Passage] = []  # names that end one sentence
    for passage in _in_order(log, since, log.head if until is None else until):
        if passage and held and passage.opening != held[0].opening:
            yield _sentence(held)
            held = []
        if passage and passage.opening:
            held.append(passage)
        else:
            yield passage
    if held:
        yield _sentence(held)


def _sentence(names: list[Passage]) -> Passage:
    text = f"{names[0].opening} {listed(each.text for each in names)}."
    return names[0]._replace(text=text, opening="")


def _in_order(log: SeenLog[Any], since: int, until: int) -> Iterator[Passage | None]:
    began, shown = log.play_began, set()
    backdrops = [each for each in reversed(log.backdrops) if max(since, began) < each[0] <= until]
    for entry in log.retold(partial(recount, log.game), since):
        if entry.seq > until:
            break
        while backdrops and backdrops[-1][0] < entry.seq:
            yield Passage("picture", picture=backdrops.pop()[1])
        for passage in _passages_of(log, entry):
            if page := passage.page:
                if (key := (page.id, page.text, page.picture)) in shown:
                    continue
                shown.add(key)
            if entry.seq >= began or passage.kind not in _IN_PARAGRAPHS:  # else it is setting up
                yield passage
        yield None
    yield from (Passage("picture", picture=picture) for _, picture in reversed(backdrops))


def _passages_of(log: SeenLog[Any], entry: Entry) -> list[Passage]:
    """Return an entry's passages: any heading, then what was said, then what came of it."""
    if entry.verb == "episode" and (stored := log[entry.seq]).episode:
        return [_episode(stored)]
    if entry.verb == "whisper" and entry.narration:
        speaker, to = whispered(log[entry.seq])
        return [Passage("whisper", entry.narration, speaker, to, entry.seq, log.author(entry))]
    found = [each for beat in entry.story for each in _of_beat(log, entry, beat)]
    if entry.narration and entry.verb not in _REASONED:
        found.insert(_under_heading(found), _narration(log, entry))
    for picture in [each for each in found if each.kind == "picture"]:
        found.remove(picture)
        found.insert(_under_heading(found), picture)
    if log.is_struck(entry):
        found.append(Passage("struck", entry=entry.seq, author=log.author(entry)))
    return _with_conflict_marked(log, entry, found) if found else found


def _under_heading(found: list[Passage]) -> int:
    headings = (n for n, each in enumerate(found, 1) if each.kind in ("scene", "heading"))
    return max(headings, default=0)


def _narration(log: SeenLog[Any], entry: Entry) -> Passage:
    said = Passage("narration", entry.narration, entry=entry.seq, author=log.author(entry))
    if deed := _DEED.fullmatch(said.text):
        said = said._replace(text=deed[1])
    if entry.who == GM:
        return said
    is_speech = entry.verb == "say" and not deed
    return said._replace(kind="speech" if is_speech else "deed", speaker=entry.speaker)


def _of_beat(log: SeenLog[Any], entry: Entry, beat: Beat) -> Iterator[Passage]:
    here = partial(Passage, entry=entry.seq)
    if not isinstance(beat, Recounted):
        if quoted := log.quoted_in(entry, beat):
            yield here(
                "speech" if quoted.speaker else "narration",
                quoted.words,
                quoted.speaker,
                author="GM",
            )
        else:
            yield here(
                "heading" if beat.heading else "told", f"{beat}." if beat.dice else beat.text
            )
    elif beat.kind == "handout":
        if page := log.handout(entry.seq, beat.page):
            yield here("handout", beat.text, picture=log.kept(page.picture), page=page)
    elif beat.kind == "picture":
        if log.kept(beat.picture):
            yield here("picture", picture=beat.picture)
    else:
        author = "GM" if beat.kind in ("narration", "speech") else ""
        yield here(beat.kind, beat.text, beat.speaker, author=author, opening=beat.opening)
        if beat.stakes:
            yield here("stakes", beat.stakes, author=log.author(entry))


def _with_conflict_marked(log: SeenLog[Any], entry: Entry, found: list[Passage]) -> list[Passage]:
    """Drop repeats as a conflict opens, and mark a plug-in's last sentence as its result."""
    kinds = [each.kind for each in found]
    if "conflict" in kinds:
        stakes = {each.text for each in found if each.kind == "stakes"}
        fighting = " ".join(each.text for each in found if each.kind == "conflict")
        repeats = (
            (each.kind in ("narration", "speech", "deed") and each.text in stakes)
            or (each.opening == "Enter" and each.text in fighting)
            for each in found
        )
        return [each for each, is_repeat in zip(found, repeats, strict=True) if not is_repeat]
    if (
        kinds[-1] == "told"
        and log.game.secrecy.unguarded
        and "result" not in kinds
        and log.ends_conflict(entry.seq)
    ):
        found[-1] = found[-1]._replace(kind="result")
    return found


def _episode(naming: Entry | None) -> Passage:
    if not naming:
        return Passage("episode", default_title(1), episode=1)
    title = ": ".join(dict.fromkeys([default_title(naming.episode), naming.summary.text]))
    return Passage("episode", title, entry=naming.seq, author="GM", episode=naming.episode)


def _in_paragraphs(story: Iterable[Passage | None]) -> Iterator[Passage | None]:
    """Join the rules' sentences into paragraphs. A result starts a new one."""
    held: list[Passage] = []
    for passage in story:
        if passage and held:
            is_full = len(held) >= _SENTENCES and passage.entry != held[-1].entry
            if is_full or passage.kind not in ("told", "lasting"):
                yield _paragraph(held)
                held = []
        if passage and passage.kind in _IN_PARAGRAPHS:
            held.append(passage)
        else:
            yield passage
    if held:
        yield _paragraph(held)


def _paragraph(sentences: list[Passage]) -> Passage:
    kind: Kind = "result" if sentences[0].kind == "result" else "told"
    return Passage(kind, " ".join(each.text for each in sentences))
