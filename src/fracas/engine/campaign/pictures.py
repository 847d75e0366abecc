"""The verbs and events for pictures. Papers hold a picture's id, and the store its file."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from fracas.engine.campaign.notebook import save_page, writer_of
from fracas.engine.campaign.scene_prep import save_scene
from fracas.engine.campaign.talk import author_for, called
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import PaperEvent
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM, GM_ALONE, Audience, Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, S, State
from fracas.engine.notation import names
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Words
from fracas.engine.papers.pages import Owner
from fracas.engine.papers.papers import AlbumEntry, Paper, Papers
from fracas.engine.text import counted


def id_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


class Subject(NamedTuple):
    """Something that can have a picture."""

    kind: Literal["table", "character", "page", "scene"]
    id: int
    name: str  # as a move names it
    picture: str
    owner: Owner = Owner()


def subjects(state: State[Any], papers: Papers) -> list[Subject]:
    return [
        Subject("table", 0, "the table", papers.backdrop),
        *(Subject("character", c.id, c.name, c.picture, Owner((c.id,))) for c in state.cast),
        *(Subject("scene", s.id, f"scene {s.title}", s.picture) for s in papers.prepared),
        *(Subject("page", p.id, f"page {p.title}", p.picture, p.owner) for p in papers.notebook),
    ]


def changeable(state: State[Any], papers: Papers, writer: Viewer) -> dict[str, Subject]:
    """Return the subjects whose pictures a writer may change, by name. Their own win a tie."""
    theirs = (s for s in subjects(state, papers) if writer.gm or s.owner.includes(writer))
    return {s.name: s for s in sorted(theirs, key=lambda each: each.owner.includes(writer))}


def find_subject(typed: str, state: State[Any], papers: Papers, writer: Viewer) -> Subject:
    named = changeable(state, papers, writer)
    return named[names.find(typed, named, "character, page or scene of yours")]


def in_use(state: State[Any], papers: Papers) -> set[str]:
    return {papers.picture, *(each.picture for each in subjects(state, papers))} - {""}


def with_portraits(state: S, papers: Papers) -> S:
    """Return the state with today's portraits, since a replayed sheet may hold an older one."""
    if not papers.portraits:
        return state
    for each in state.characters:
        if (now := papers.portraits.get(each.id, each.picture)) != each.picture:
            state = state.changed(each.id, picture=now)
    return state


@dataclass(frozen=True)
class PictureKept(PaperEvent):
    picture: str
    of: str
    owner: Owner

    def file(self, papers: Papers) -> Papers:
        return papers.keeping(self.picture, AlbumEntry(self.of, self.owner))

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE


@dataclass(frozen=True)
class PictureSet(PaperEvent):
    """Sets a character's portrait, or the table's picture if `who` is None."""

    who: Id | None
    picture: str
    told: str = ""

    def file(self, papers: Papers) -> Papers:
        if self.who is None:
            return replace(papers, picture=self.picture, pictured=papers.pictured + 1)
        return replace(papers, portraits={**papers.portraits, self.who: self.picture})

    def apply(self, state: State[C]) -> State[C]:
        return state if self.who is None else state.changed(self.who, picture=self.picture)

    def tell(self, state: State[C]) -> str:
        return self.told


@dataclass(frozen=True)
class PicturesErased(PaperEvent):
    by: Id
    pictures: tuple[str, ...]

    def file(self, papers: Papers) -> Papers:
        gone = set(self.pictures)
        return replace(
            papers,
            pages={key: _without(page, gone) for key, page in papers.pages.items()},
            scenes={key: _without(scene, gone) for key, scene in papers.scenes.items()},
            portraits={who: "" if p in gone else p for who, p in papers.portraits.items()},
            album={key: kept for key, kept in papers.album.items() if key not in gone},
        )

    def tell(self, state: State[C]) -> str:
        return f"{called(state, self.by)} erased {counted(len(self.pictures), 'unused picture')}."

    def audience(self, state: State[C]) -> Audience:
        return GM_ALONE if self.by == GM else (self.by,)


def _without(paper: Paper, gone: Collection[str]) -> Paper:
    earlier = tuple(old.but(picture="") if old.picture in gone else old for old in paper.earlier)
    return paper.but(picture="" if paper.picture in gone else paper.picture, earlier=earlier)


class UploadedId(str):
    """The id of a picture whose file comes with the move. A typed id must exist already."""


class _ASubject(Slot):
    def label(self, value: str | Subject, state: State[Any]) -> str:
        return value if isinstance(value, str) else value.name


class _APicture(Slot):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return len(words) == 1

    def read(self, words: Words, state: State[Any], who: Id) -> str:
        return names.fold(words[0].text)

    def label(self, value: str, state: Any) -> str:
        return value or "none"


@shared_verb(
    "picture {subject} as {picture}",
    by="anyone",
    logged_as="paper",
    subject=_ASubject(),
    picture=_APicture(),
)
def picture(play: Play[Any], who: Id, subject: str | Subject, picture: str) -> None:
    """Use a picture again, by its id, or remove one with “none”."""
    state, papers, writer = play.state, play.papers, writer_of(play, who)
    if isinstance(subject, str):
        subject = play.meant["subject"] = find_subject(subject, state, papers, writer)
    picture = "" if picture == "none" else picture
    if not (picture or subject.picture):
        raise Refusal("no-picture", f"There is no picture of {subject.name}.")
    if picture and not isinstance(picture, UploadedId):
        seen = papers.seen_by(writer)
        if picture not in (*seen.album, *in_use(play.game.view(state, writer), seen)):
            how = "Give “none”, or the id of a picture here. The Menu’s Pictures takes new ones."
            raise Refusal("unknown-picture", how)
    if picture := str(picture):
        play.file(PictureKept(picture, subject.name, Owner.of(writer)))
    _put(play, who, subject, picture)


def _put(play: Play[Any], who: Id, subject: Subject, picture: str) -> None:
    deed = f"{'set' if picture else 'removed'} the picture of"
    if subject.kind == "page":
        page = play.papers.pages[subject.id]
        save_page(play, who, page.but(picture=picture), f"{deed} the page “{page.title}”")
    elif subject.kind == "scene":
        scene = play.papers.scenes[subject.id]
        save_scene(play, scene.but(picture=picture), f"{deed} the scene “{scene.title}”")
    else:
        told = f"{called(play.state, author_for(play.state, who))} {deed} {subject.name}."
        play.file(PictureSet(subject.id if subject.kind == "character" else None, picture, told))


def add_to_album(play: Play[Any], picture: str, of: str) -> None:
    """Add one of the GM's pictures to the album. Its file comes with this entry."""
    if picture:
        play.file(PictureKept(picture, of, Owner()))


def set_picture_quietly(play: Play[Any], who: Id | None, picture: str) -> None:
    """Set a portrait, or the table's picture if `who` is None, with no sentence in the story."""
    if picture:
        add_to_album(play, picture, "the table" if who is None else play.state.name(who))
        play.file(PictureSet(who, picture))


def unused(state: State[Any], papers: Papers, writer: Viewer) -> list[str]:
    """Return the unused pictures that a writer may erase. The GM may erase anyone's."""
    used = in_use(state, papers)
    return [each for each in papers.seen_by(writer).album if each not in used]


@shared_verb("erase {picture}", by="anyone", logged_as="paper", picture=_APicture())
def erase(play: Play[Any], who: Id, picture: str) -> None:
    """Free the room of a picture that nothing shows, by its id, or of all those with “unused”."""
    free = unused(play.state, play.papers, writer_of(play, who))
    if not (chosen := [each for each in free if picture in (each, "unused")]):
        message = "You have no such picture that is unused. Remove it from its subject first."
        raise Refusal("unknown-picture", message)
    play.file(PicturesErased(author_for(play.state, who), tuple(chosen)))


VERBS = (picture, erase)
EVENTS = {
    "picture-kept/1": PictureKept,
    "picture-set/1": PictureSet,
    "pictures-erased/1": PicturesErased,
}
