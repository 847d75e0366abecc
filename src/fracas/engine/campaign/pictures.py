"""What has which picture. A state holds only a picture's id: its table keeps the file."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from fracas.engine.campaign.notebook import author_for
from fracas.engine.campaign.talk import called
from fracas.engine.model.events import Event
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM_ALONE, Audience
from fracas.engine.model.papers import Page
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, C, Id, State
from fracas.engine.model.verbs import verb
from fracas.engine.notation import names
from fracas.engine.notation.lines import Words, joined
from fracas.engine.notation.slots import Slot


@dataclass(frozen=True)
class Subject:
    """Something that can have a picture."""

    kind: Literal["table", "character", "page", "scene"]
    owner: Id = GM  # the character, or the page's author
    title: str = ""

    def name(self, state: State[Any]) -> str:
        if self.kind == "character":
            return state.name(self.owner)
        return f"{self.kind} {self.title}" if self.title else "the table"


def pictures(state: State[Any]) -> dict[Subject, str]:
    """Everything that can have a picture, with the one that it has, if any."""
    return {
        Subject("table"): state.backdrop,
        **{Subject("character", each.id): each.picture for each in state.cast},
        **{Subject("scene", GM, each.title): each.picture for each in state.scenes},
        **{Subject("page", p.author, p.title): p.picture for p in state.notebook.pages},
    }


def subjects(state: State[Any], who: Id) -> dict[str, Subject]:
    """Those whose pictures this mover may change, by name. Of namesakes, their own."""
    author = author_for(state, who)
    theirs = (each for each in pictures(state) if author in (GM, each.owner))
    return {s.name(state): s for s in sorted(theirs, key=lambda each: each.owner == author)}


@dataclass(frozen=True)
class Pictured(Event):
    by: Id
    subject: Subject
    picture: str

    def apply(self, state: State[C]) -> State[C]:
        subject, picture = self.subject, self.picture
        if subject.kind == "character":
            return state.changed(subject.owner, picture=picture)
        if subject.kind == "page":
            page = self._page(state).but(picture=picture)
            return state.but(notebook=state.notebook.with_page(page, page.title))
        if subject.kind == "scene":
            scenes = (
                s.but(picture=picture) if s.title == subject.title else s for s in state.scenes
            )
            return state.but(scenes=tuple(scenes))
        return state.but(backdrop=picture)

    def tell(self, state: State[C]) -> str:
        subject = self.subject
        name = f"the {subject.kind} “{subject.title}”" if subject.title else subject.name(state)
        change = "sets" if self.picture else "removes"
        return f"{called(state, self.by)} {change} the picture of {name}."

    def audience(self, state: State[C]) -> Audience:
        if self.subject.kind == "page":
            return self._page(state).audience
        is_unseen = self.subject.kind == "scene" or state.is_hidden(self.subject.owner)
        return GM_ALONE if is_unseen else None

    def _page(self, state: State[C]) -> Page:
        known_as = (self.subject.owner, self.subject.title)
        return next(p for p in state.notebook.pages if (p.author, p.title) == known_as)


def find_subject(typed: str, state: State[Any], who: Id) -> Subject:
    named = subjects(state, who)
    return named[names.find(typed, named, "character, page or scene of yours")]


class _ASubject(Slot):
    def choices(self, state: State[Any], who: Id) -> Collection[str]:
        return subjects(state, who)

    def read(self, words: Words, state: State[Any], who: Id) -> Subject:
        return find_subject(joined(words), state, who)

    def label(self, value: Subject, state: State[Any]) -> str:
        return value.name(state)


class _APicture(Slot):
    """A line can only remove a picture or use one again. A new one comes with its file."""

    def read(self, words: Words, state: State[Any], who: Id) -> str:
        typed = names.fold(joined(words))
        if typed != "none" and typed not in pictures(state).values():
            message = (
                "Give “none”, or the id of a picture here. The Menu’s Pictures takes new ones."
            )
            raise Refusal("unknown-picture", message)
        return "" if typed == "none" else typed

    def label(self, value: str, state: Any) -> str:
        return value or "none"


@verb(
    "picture {subject} as {picture}",
    None,
    "Use a picture again, by its id, or remove one with “none”.",
    by="anyone",
    when="anytime",
    subject=_ASubject(),
    picture=_APicture(),
)
def picture(play: Play[Any], who: Id, subject: Subject, picture: str) -> None:
    if not (picture or pictures(play.state)[subject]):
        raise Refusal("no-picture", f"There is no picture of {subject.name(play.state)}.")
    play.is_discreet = play.state.is_hidden(who)
    play.emit(Pictured(author_for(play.state, who), subject, picture))
