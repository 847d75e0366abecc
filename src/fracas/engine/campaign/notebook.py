"""The notebook: pages for clues, places and handouts."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.privacy_typos import check_page, near_privately
from fracas.engine.campaign.talk import author_for, called
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import PaperEvent, Talk
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM, GM_ALONE, THE_GM, Audience, Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, State
from fracas.engine.notation import names
from fracas.engine.notation.slots import Slot, Typed
from fracas.engine.notation.tokenizer import Line, Words, in_quotes, spell
from fracas.engine.papers.asides import without_asides
from fracas.engine.papers.merging import Merged
from fracas.engine.papers.open_page_edits import edited
from fracas.engine.papers.pages import Owner, Page
from fracas.engine.papers.papers import Paper, Papers
from fracas.engine.papers.scenes import MentionKind, PreparedScene
from fracas.engine.sheets.kinds import Name, Text
from fracas.engine.text import listed, quoted

TITLE, PAGE_TEXT = Name(), Text(limits.PAGE)
CLASH = "Two people changed the same lines, so both wordings are kept"


@dataclass(frozen=True)
class PageFiled(PaperEvent):
    """A page's new version."""

    page: Page
    told: str = ""
    readers: Audience = GM_ALONE
    unsigned: bool = False  # the table keeps no record of who wrote it

    def file(self, papers: Papers) -> Papers:
        return papers.with_page(self.page)

    def tell(self, state: State[C]) -> str:
        return self.told

    def audience(self, state: State[C]) -> Audience:
        return self.readers


@dataclass(frozen=True)
class PageShown(Talk):
    by: Id
    page: int
    seal: int
    title: str

    def apply(self, state: State[C]) -> State[C]:
        shown = (*state.progress.shown, (self.page, self.seal))
        return state.but(progress=state.progress.but(shown=shown)) if self.seal else state

    def tell(self, state: State[C]) -> str:
        return f"{called(state, self.by)} showed everyone the page “{self.title}”."


def writer_of(play: Play[Any], who: Id) -> Viewer:
    """Return who owns what this move writes: the GM, the sender, or the mover's player."""
    if author_for(play.state, who) == GM:
        return THE_GM
    return Viewer(characters=(who,)) if play.sender.gm else play.sender


def author_of(state: State[Any], page: Page) -> str:
    who = page.author
    if who is None or who >= len(state.characters) or state.is_hidden(who):
        return page.signed
    return "the GM" if who == GM else state.name(who)


def titled(papers: Iterable[Paper], title: str) -> list[Paper]:
    folded = names.fold(title)
    return [each for each in papers if names.fold(each.title) == folded]


def title_conflict(papers: Papers, writer: Viewer, page: Page) -> Page | None:
    """Return a page whose title clashes: one of the writer's own, or another public one."""
    for other in titled(papers.notebook, page.title):
        is_public = not (other.private or page.private)
        if other.id != page.id and (is_public or other.owner.includes(writer)):
            return other
    return None


def _check_title(play: Play[Any], writer: Viewer, page: Page) -> None:
    if other := title_conflict(play.papers, writer, page):
        message = f"There is a page “{other.title}” by {author_of(play.state, other)}."
        if other.owner.includes(writer):
            message = f"“{other.title}” is a page of yours already."
        raise Refusal("not-your-page", f"{message} Give this one another title.")


def save_page(play: Play[Any], who: Id, page: Page, deed: str, unsigned: bool = False) -> None:
    """Save a page's new version. `deed` is what the story says that the mover did."""
    old, readers = play.papers.pages.get(page.id), page.audience
    if old and old.text != page.text and _as_others_read(old) == _as_others_read(page):
        readers = page.owner.audience  # only its asides have changed
    if page.private:  # no earlier showing counts now, even if it is redone
        page = page.but(seal=max(page.seal, play.number) + 1)
    unsigned = unsigned and readers is None
    mover = "Someone" if unsigned else called(play.state, author_for(play.state, who))
    page = page.but(changed=play.number, earlier=())
    play.file(PageFiled(page, f"{mover} {deed}.", readers, unsigned))


def save_edit(play: Play[Any], who: Id, page: Page, edit: Merged, deed: str) -> None:
    """Save an edit. One to an open page is anonymous, so that people can write frankly."""
    deed = f"{deed} {_page_noun(page)} “{page.title}”"
    if edit.has_clash:
        deed += f". {CLASH}"
    has_guests = page.has_guests or not page.owner.includes(writer_of(play, who))
    save_page(play, who, page.but(text=edit.text, has_guests=has_guests), deed, page.is_communal)


def write_in(play: Play[Any], who: Id, page: Page, text: str, version: str = "") -> None:
    """Merge a text into a page. With no `version` to compare it to, no line is removed."""
    writer = writer_of(play, who)
    edit = edited(page, text, version, sees_asides=writer.gm or page.owner.includes(writer))
    save_edit(play, who, page, edit, "wrote in")


def _as_others_read(page: Page) -> tuple[object, ...]:
    return page.title, without_asides(page.text), page.picture, page.private, page.discarded


def _page_noun(page: Page) -> str:
    return "the private page" if page.private else "the page"


def write(
    play: Play[Any],
    who: Id,
    title: str,
    text: str = "",
    private: bool = False,
    open: bool = False,
    picture: str = "",
) -> None:
    """Add a page, or replace its writer's of that title. A private page stays private."""
    writer = writer_of(play, who)
    own = [page for page in play.papers.pages.values() if page.owner.includes(writer)]
    kept = [page for page in own if not page.discarded]
    same = titled(kept, title)
    there = same or ([] if private else titled(play.papers.notebook, title))
    if communal := next((page for page in there if page.is_communal), None):
        if private:
            raise Refusal("page-open", f"Others write in “{communal.title}”. Close it first.")
        write_in(play, who, communal, text)
        return
    if same:
        page = same[-1].but(title=title, text=text)
    elif len(kept) >= limits.PAGES:
        raise Refusal("notebook-full", f"One author keeps at most {limits.PAGES:,} pages.")
    elif len(own) >= limits.PAGES_EVER:
        most = f"{limits.PAGES_EVER:,} pages at a table, those discarded included"
        raise Refusal("notebook-full", f"One author writes at most {most}.")
    else:
        author, page_id = author_for(play.state, who), max(play.papers.pages, default=-1) + 1
        page = Page(page_id, title, text, "", Owner.of(writer), author, play.state.name(author))
    page = page.but(
        private=private or page.private, open=open or page.open, picture=picture or page.picture
    )
    if not same:
        _check_title(play, writer, page)
    deed = f"wrote {_page_noun(page)} “{title}”"
    save_page(play, who, page, f"{deed}, for everyone to write in" if page.is_communal else deed)


class _NewTitle(Typed):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return words[-1].keyword != "privately"

    def spell(self, value: str, state: Any) -> str:
        return in_quotes(value) if near_privately(value) else spell(value)


def take_page_text(play: Play[Any]) -> str:
    """Return the narration as the page's text, and clear it so that the story omits it."""
    text, play.narration = play.narration, ""
    return text


@shared_verb(
    "note {title}", by="anyone", logged_as="paper", check=check_page, title=_NewTitle(Name())
)
def note(play: Play[Any], who: Id, title: str, privately: bool = False) -> None:
    """Write a page of the notebook, or replace your own."""
    if not play.narration:
        raise Refusal("nothing-said", "Put the page after a dash: “note TITLE -- like this”.")
    write(play, who, title, take_page_text(play), privately)


@shared_verb("note {title} privately", by="anyone", logged_as="paper", title=_NewTitle(Name()))
def note_privately(play: Play[Any], who: Id, title: str) -> None:
    """Write a page that only you and the GM can read."""
    play.do(note, who, title, privately=True)


class APaper(Slot):
    """A slot for a title, which its verb looks up. A form passes the page or scene itself."""

    def label(self, value: str | Page | PreparedScene, state: Any) -> str:
        return value if isinstance(value, str) else value.title


class APage(APaper):
    def mentions(self, words: Words, state: State[Any]) -> Iterable[tuple[MentionKind, Words]]:
        return [("page", words)]


def readable(pages: Iterable[Page], writer: Viewer) -> list[Page]:
    """Return the pages that a writer may read. Only the GM reads others' discarded ones."""
    return [
        page
        for page in pages
        if writer.gm or page.owner.includes(writer) or not (page.private or page.discarded)
    ]


def find_page(play: Play[Any], who: Id, slot: str, given: str | Page) -> Page:
    """Find a page that the mover can read. If several have the title, their own wins."""
    writer = writer_of(play, who)
    if isinstance(given, str):
        pages = readable(play.papers.pages.values(), writer)
        kept = [page for page in pages if not page.discarded]
        gone = (old.title for p in pages for old in (p, *p.earlier) if _was_read(old, p, writer))
        # Another's private page is reached only by its whole title.
        kept = [p for p in kept if not p.private or p.owner.includes(writer) or titled([p], given)]
        title = names.find(given, list(dict.fromkeys(p.title for p in kept)), "page", gone)
        given = _choose_among(play.state, writer, [page for page in kept if page.title == title])
    play.meant[slot] = page = play.papers.pages[given.id]
    return page


def _was_read(version: Page, page: Page, writer: Viewer) -> bool:
    return writer.gm or page.owner.includes(writer) or version is page


def _choose_among(state: State[Any], writer: Viewer, same: Sequence[Page]) -> Page:
    if own := [page for page in same if page.owner.includes(writer)]:
        return own[-1]
    if len(same) > 1:
        authors = listed(author_of(state, page) for page in same)
        message = f"{authors} each have a page {quoted(same[0].title)}."
        raise Refusal("ambiguous-name", f"{message} Make the move as its author.")
    return same[0]


def check_may_change(play: Play[Any], who: Id, page: Page) -> None:
    writer = writer_of(play, who)
    if not (writer.gm or page.owner.includes(writer)):
        raise Refusal("not-your-page", f"“{page.title}” is for its author or the GM to change.")


@shared_verb("share {title}", by="anyone", title=APage())
def share(play: Play[Any], who: Id, title: str | Page) -> None:
    """Show your private page to everyone."""
    page = find_page(play, who, "title", title)
    if page.private:
        check_may_change(play, who, page)
        _check_title(play, Viewer(), page.but(private=False))
    seal = page.seal if page.private else 0
    play.emit(PageShown(author_for(play.state, who), page.id, seal, page.title))


def _check_new_title(line: Line) -> None:
    last_as = max(place for place, word in enumerate(line.words) if word.keyword == "as")
    check_page(line._replace(words=line.words[last_as:]))


@shared_verb(
    "rename {page} as {title}",
    by="anyone",
    logged_as="paper",
    check=_check_new_title,
    page=APage(),
    title=Typed(Name()),
)
def rename(play: Play[Any], who: Id, page: str | Page, title: str) -> None:
    """Give your page another title, and any new text after the dash."""
    old, writer = find_page(play, who, "page", page), writer_of(play, who)
    if not old.owner.includes(writer):
        raise Refusal("not-your-page", f"“{old.title}” is for its author to rename.")
    if old.is_communal and play.narration:
        raise Refusal("page-open", "Others write in it, so change its title and its text apart.")
    renamed = old.but(title=title, text=take_page_text(play) or old.text)
    _check_title(play, writer, renamed)
    save_page(play, who, renamed, f"renamed {_page_noun(old)} “{old.title}” as “{title}”")


@shared_verb("discard {title}", by="anyone", logged_as="paper", title=APage())
def discard(play: Play[Any], who: Id, title: str | Page) -> None:
    """Remove your page from the notebook. It can be restored."""
    check_may_change(play, who, page := find_page(play, who, "title", title))
    save_page(play, who, page.but(discarded=True), f"discarded the page “{page.title}”")


VERBS = (note, note_privately, share, rename, discard)
EVENTS = {"page-filed/1": PageFiled, "page-shown/1": PageShown}
