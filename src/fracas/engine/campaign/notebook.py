"""The notebook: pages for clues, places and handouts."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.talk import called
from fracas.engine.model.events import Event
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Audience
from fracas.engine.model.papers import Page
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, C, Id, State
from fracas.engine.model.verbs import verb
from fracas.engine.notation import names
from fracas.engine.notation.lines import Words, joined
from fracas.engine.notation.slots import Slot, Typed
from fracas.engine.sheets.kinds import Name
from fracas.engine.text import listed, quoted


@dataclass(frozen=True)
class PageWritten(Event):
    page: Page
    replacing: str = ""  # the title of the author's page that it takes the place of
    shared_by: Id | None = None

    def apply(self, state: State[C]) -> State[C]:
        return state.but(notebook=state.notebook.with_page(self.page, self.replacing))

    def tell(self, state: State[C]) -> str:
        page = self.page
        if self.shared_by is not None:
            return f"{called(state, self.shared_by)} shows everyone the page “{page.title}”."
        kind = "private page" if page.private else "page"
        if self.replacing and names.fold(self.replacing) != names.fold(page.title):
            titles = f"“{self.replacing}” as “{page.title}”"
            return f"{called(state, page.author)} renames the {kind} {titles}."
        return f"{called(state, page.author)} writes the {kind} “{page.title}”."

    def audience(self, state: State[C]) -> Audience:
        return self.page.audience


@dataclass(frozen=True)
class PageDiscarded(Event):
    by: Id
    page: Page  # without its text

    def apply(self, state: State[C]) -> State[C]:
        return state.but(notebook=state.notebook.without(self.page.author, self.page.title))

    def tell(self, state: State[C]) -> str:
        return f"{called(state, self.by)} discards the page “{self.page.title}”."

    def audience(self, state: State[C]) -> Audience:
        return self.page.audience


def author_for(state: State[Any], who: Id) -> Id:
    return GM if who < 0 or state.characters[who].npc else who


def _titled(state: State[Any], title: str) -> list[Page]:
    return [page for page in state.notebook.pages if names.fold(page.title) == names.fold(title)]


def _check_title(state: State[Any], page: Page) -> None:
    for other in _titled(state, page.title):
        if not (other.author == page.author or other.private or page.private):
            whose = "the GM" if other.author == GM else state.name(other.author)
            message = f"There is a page “{other.title}” by {whose}. Give this one another title."
            raise Refusal("not-your-page", message)


def write(play: Play[Any], page: Page, shared_by: Id | None = None) -> None:
    """Add a page, or replace its author's page of that title, whose picture stays."""
    state, same = play.state, _titled(play.state, page.title)
    _check_title(state, page)
    if old := next((other for other in same if other.author == page.author), None):
        page = page.but(picture=page.picture or old.picture)
    elif sum(each.author == page.author for each in state.notebook.pages) >= limits.PAGES:
        raise Refusal("notebook-full", f"One author keeps at most {limits.PAGES:,} pages.")
    play.emit(PageWritten(page, old.title if old else "", shared_by))


class _NewTitle(Typed):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return words[-1].keyword != "privately"


@verb(
    "note {title}",
    None,
    "Write a page of the notebook, or replace your own.",
    by="anyone",
    when="anytime",
    title=_NewTitle(Name()),
)
def note(play: Play[Any], who: Id, title: str, privately: bool = False) -> None:
    if not play.narration:
        raise Refusal("nothing-said", "Put the page after a dash: “note TITLE -- like this”.")
    text, play.narration = play.narration, ""
    play.is_discreet = play.state.is_hidden(who)
    write(play, Page(author_for(play.state, who), title, text, privately))


@verb(
    "note {title} privately",
    None,
    "Write a page that only you and the GM can read.",
    by="anyone",
    when="anytime",
    title=_NewTitle(Name()),
)
def note_privately(play: Play[Any], who: Id, title: str) -> None:
    play.do(note, who, title, privately=True)


class _APage(Slot):
    """A page that the mover can read. Of several with one title, their own."""

    def choices(self, state: State[Any], who: Id) -> Collection[str]:
        return list(dict.fromkeys(page.title for page in _readable(state, who)))

    def read(self, words: Words, state: State[Any], who: Id) -> Page:
        title = names.find(joined(words), self.choices(state, who), "page")
        same = [page for page in _readable(state, who) if page.title == title]
        own = [page for page in same if page.author == author_for(state, who)]
        if len(own or same) > 1:
            authors = listed(state.name(page.author) for page in same)
            message = f"{authors} each have a page {quoted(title)}. Make the move as its author."
            raise Refusal("ambiguous-name", message)
        return (own or same)[0]

    def label(self, value: Page, state: Any) -> str:
        return value.title


def _readable(state: State[Any], who: Id) -> list[Page]:
    author = author_for(state, who)
    return [p for p in state.notebook.pages if author in (GM, p.author) or not p.private]


def check_keeper(state: State[Any], who: Id, page: Page) -> None:
    if author_for(state, who) not in (GM, page.author):
        raise Refusal("not-your-page", f"“{page.title}” is for its author or the GM to change.")


@verb(
    "share {title}",
    None,
    "Show your private page to everyone.",
    by="anyone",
    when="anytime",
    title=_APage(),
)
def share(play: Play[Any], who: Id, title: Page) -> None:
    check_keeper(play.state, who, title)
    if not title.private:
        raise Refusal("already-shared", f"Everyone can read “{title.title}” already.")
    play.is_discreet = play.state.is_hidden(who)
    write(play, title.but(private=False), shared_by=author_for(play.state, who))


@verb(
    "rename {page} as {title}",
    None,
    "Give your page another title, and any new text after the dash.",
    by="anyone",
    when="anytime",
    page=_APage(),
    title=Typed(Name()),
)
def rename(play: Play[Any], who: Id, page: Page, title: str) -> None:
    if author_for(play.state, who) != page.author:
        raise Refusal("not-your-page", f"“{page.title}” is for its author to rename.")
    if any(each.author == page.author and each != page for each in _titled(play.state, title)):
        raise Refusal("not-your-page", f"“{title}” is a page of yours already.")
    renamed, play.narration = page.but(title=title, text=play.narration or page.text), ""
    _check_title(play.state, renamed)
    play.is_discreet = play.state.is_hidden(who)
    play.emit(PageWritten(renamed, page.title))


@verb(
    "discard {title}",
    None,
    "Remove your page from the notebook.",
    by="anyone",
    when="anytime",
    title=_APage(),
)
def discard(play: Play[Any], who: Id, title: Page) -> None:
    check_keeper(play.state, who, title)
    play.is_discreet = play.state.is_hidden(who)
    play.emit(PageDiscarded(author_for(play.state, who), title.but(text="")))
