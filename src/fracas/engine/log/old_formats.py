"""Reading logs from when pages, scenes and pictures were moves, and an undo counted them.

These events are stored formats: their fields never change, and nothing writes them now.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from fracas.engine.campaign.notebook import PageFiled, PageShown
from fracas.engine.campaign.pictures import PictureKept, PictureSet
from fracas.engine.campaign.scene_prep import SceneFiled
from fracas.engine.campaign.scene_scripts import NameResolver
from fracas.engine.campaign.scene_start import SceneRun
from fracas.engine.campaign.throws import Throw, Thrown
from fracas.engine.log.entry import Entry
from fracas.engine.log.snapshots import Snapshots
from fracas.engine.model.events import Event, PaperEvent, Restored
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.state import State
from fracas.engine.papers.pages import Owner, Page
from fracas.engine.papers.papers import Papers, versioned_fields
from fracas.engine.papers.scenes import PreparedScene


class _OldEvent(Event):
    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        """Yield the events of today's format that have the same effect."""
        raise NotImplementedError


@dataclass(frozen=True)
class _Page:
    author: Id
    title: str
    text: str = ""
    private: bool = False
    picture: str = ""


def _page(papers: Papers, author: Id, title: str) -> Page | None:
    return next((p for p in papers.notebook if (p.author, p.title) == (author, title)), None)


def _scene(papers: Papers, title: str) -> PreparedScene:
    return {scene.title: scene for scene in papers.prepared}[title]


@dataclass(frozen=True)
class _PageWritten(_OldEvent):
    page: _Page
    replacing: str = ""
    shared_by: Id | None = None

    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        new, page = self.page, _page(at.papers, self.page.author, self.replacing)
        if page and self.shared_by is not None:
            yield PageShown(self.shared_by, page.id, page.seal, page.title)
            return
        if not page:
            owner, signed = Owner((new.author,)), at.state.name(new.author)
            page = Page(len(at.papers.pages), "", owner=owner, author=new.author, signed=signed)
        seal = page.seal
        if new.private != page.private:
            seal = seq + 1 if new.private else 0
        yield PictureKept(new.picture, f"page {new.title}", page.owner)
        yield PageFiled(
            page.but(title=new.title, text=new.text, picture=new.picture, seal=seal, changed=seq)
        )


@dataclass(frozen=True)
class _PageDiscarded(_OldEvent):
    by: Id
    page: _Page

    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        if page := _page(at.papers, self.page.author, self.page.title):
            yield PageFiled(page.but(discarded=True, changed=seq))


@dataclass(frozen=True)
class _Scene:
    title: str
    text: str = ""
    script: tuple[str, ...] = ()
    picture: str = ""
    played: bool = False


@dataclass(frozen=True)
class _Unplayed(Event):
    scene: int

    def apply(self, state: State[Any]) -> State[Any]:
        return state.but(progress=state.progress.but(played=state.progress.played - {self.scene}))


@dataclass(frozen=True)
class _ScenePrepared(_OldEvent):
    scene: _Scene
    replacing: str = ""

    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        new = self.scene
        old = _scene(at.papers, self.replacing) if self.replacing else None
        scene = (old or PreparedScene(len(at.papers.scenes), "")).but(
            title=new.title, text=new.text
        )
        yield SceneFiled(scene.but(script=at.bind(new.script), picture=new.picture, changed=seq))
        if scene.played and not new.played:
            yield _Unplayed(scene.id)


@dataclass(frozen=True)
class _SceneScrapped(_OldEvent):
    title: str

    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        yield SceneFiled(_scene(at.papers, self.title).but(discarded=True, changed=seq))


@dataclass(frozen=True)
class _SceneRun(_OldEvent):
    title: str
    picture: str = ""

    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        yield SceneRun(
            _scene(at.papers, self.title).id, self.title, self.picture, at.papers.pictured
        )
        if at.papers.picture and not self.picture:
            yield PictureSet(None, "")


@dataclass(frozen=True)
class _Subject:
    kind: Literal["table", "character", "page", "scene"]
    owner: Id = GM
    title: str = ""


@dataclass(frozen=True)
class _Pictured(_OldEvent):
    by: Id
    subject: _Subject
    picture: str

    def updated(self, at: NameResolver, seq: int) -> Iterator[Event]:
        kind, owner, title = self.subject.kind, self.subject.owner, self.subject.title
        name = {"table": "the table", "character": at.state.name(owner)}.get(kind)
        yield PictureKept(self.picture, name or f"{kind} {title}", Owner((self.by,)))
        if kind == "scene":
            yield SceneFiled(_scene(at.papers, title).but(picture=self.picture, changed=seq))
        elif kind != "page":
            yield PictureSet(owner if kind == "character" else None, self.picture)
        elif page := _page(at.papers, owner, title):
            yield PageFiled(page.but(picture=self.picture, changed=seq))


EVENTS = {
    "page-written/1": _PageWritten,
    "page-discarded/1": _PageDiscarded,
    "scene-prepared/1": _ScenePrepared,
    "scene-scrapped/1": _SceneScrapped,
    "scene-run/1": _SceneRun,
    "pictured/1": _Pictured,
}


def _in_a_restored_state(entry: Entry, restored: Restored[Any, Any]) -> Iterator[Event]:
    """Yield events for the papers and throws that an old player's export kept in its state."""
    state = dict(entry.events)["restored/1"]["state"]
    if "notebook" not in state:
        return
    for page in TypeAdapter(list[_Page]).validate_python(state["notebook"]["pages"]):
        yield _PageWritten(page)
    for throw in TypeAdapter(list[Throw]).validate_python(state["throws"]):
        yield Thrown(GM, throw)
    if state["backdrop"]:
        yield _Pictured(GM, _Subject("table"), state["backdrop"])
    for each in restored.cast:
        if each.picture:
            yield _Pictured(each.id, _Subject("character", each.id), each.picture)


class OlderEntries(Snapshots):
    """Converts a log's old-format entries, and keeps what is needed to replay their undos."""

    def __init__(self) -> None:
        self.events: dict[int, list[Event]] = {}  # as they are now said
        self._papers_alone: list[int] = []  # moves in force that were no play
        self._reversals: dict[int, list[PaperEvent]] = {}

    def update(
        self, game: Game[Any], state: State[Any], papers: Papers, entry: Entry, stored: list[Event]
    ) -> list[Event]:
        """Return an entry's events in today's format. `state` and `papers` come before it."""
        for restored in [each for each in stored if isinstance(each, Restored)]:
            stored = [*stored, *_in_a_restored_state(entry, restored)]
        events = self.events[entry.seq] = []
        reversals = self._reversals[entry.seq] = []
        for old in stored:
            at = NameResolver(game, state, papers.under(state.progress))
            for event in list(old.updated(at, entry.seq)) if isinstance(old, _OldEvent) else [old]:
                events.append(event)
                if isinstance(event, PaperEvent):
                    papers = papers.under(state.progress)
                    reversals += _reversal(event, papers)
                    papers = event.file(papers)
                state = event.apply(state)
        if entry.kind == "move" and all(isinstance(each, PaperEvent) for each in events):
            self._papers_alone.append(entry.seq)
        return events

    def undo(self, entry: Entry, live: Sequence[int], papers: Papers) -> tuple[list[int], Papers]:
        """Return the moves that an old undo took back, and the papers with those reversed."""
        reach = entry.retracts + entry.skips
        last = sorted([*live[-reach:], *self._papers_alone[-reach:]])[-reach:]
        if entry.retracts < 1 or entry.skips < 0 or len(last) < reach or last[0] == 0:
            raise ValueError(f"entry {entry.seq} takes back moves that are not there")
        moves = last[: entry.retracts]
        self._papers_alone = sorted({*self._papers_alone}.difference(moves))
        for seq in reversed(moves):
            for reversal in reversed(self._reversals.pop(seq, [])):
                papers = reversal.file(papers)
        return moves, papers


def is_older(entry: Entry) -> bool:
    return any(name in EVENTS or name == "restored/1" for name, _ in entry.events)


@dataclass(frozen=True)
class _TablePictureWas(PaperEvent):
    picture: str
    pictured: int

    def file(self, papers: Papers) -> Papers:
        return replace(papers, picture=self.picture, pictured=self.pictured)


@dataclass(frozen=True)
class _PageWas(PaperEvent):
    page: Page

    def file(self, papers: Papers) -> Papers:
        now, was = papers.pages[self.page.id], self.page
        return papers.with_page(
            now.but(**versioned_fields(was), seal=was.seal, discarded=was.discarded)
        )


def _reversal(event: PaperEvent, before: Papers) -> Iterator[PaperEvent]:
    """Yield the event that reverses this one. No text is lost, since papers keep versions."""
    if isinstance(event, PageFiled):
        yield _PageWas(before.pages.get(event.page.id) or event.page.but(discarded=True))
    elif isinstance(event, SceneFiled):
        yield SceneFiled(before.scenes.get(event.scene.id) or event.scene.but(discarded=True))
    elif isinstance(event, PictureSet) and event.who is None:
        yield _TablePictureWas(before.picture, before.pictured)
    elif isinstance(event, PictureSet) and event.who is not None:
        yield PictureSet(event.who, before.portraits.get(event.who, ""))
