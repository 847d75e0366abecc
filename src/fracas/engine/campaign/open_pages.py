"""Pages that everyone may write in, such as a list of clues."""

from typing import Any

from fracas.engine.campaign import notebook
from fracas.engine.campaign.notebook import APage, check_may_change, find_page, save_page
from fracas.engine.campaign.privacy_typos import check_jot, check_page
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Words, joined
from fracas.engine.papers.open_page_edits import with_line
from fracas.engine.papers.pages import VERSION, Page


@shared_verb("open {title}", by="anyone", logged_as="paper", check=check_page, title=APage())
def open_page(play: Play[Any], who: Id, title: str | Page) -> None:
    """Let everyone write in your page. With text after the dash, write such a page."""
    if play.narration and isinstance(title, str):
        notebook.write(
            play, who, notebook.TITLE.read(title), notebook.take_page_text(play), open=True
        )
        return
    check_may_change(play, who, page := find_page(play, who, "title", title))
    if page.open:
        raise Refusal("already-open", f"“{page.title}” is open already.")
    deed = f"opened the page “{page.title}” for everyone to write in"
    save_page(play, who, page.but(open=True), f"{deed}, once it is shown" if page.private else deed)


@shared_verb("close {title}", by="anyone", logged_as="paper", title=APage())
def close(play: Play[Any], who: Id, title: str | Page) -> None:
    """Stop others writing in your page."""
    check_may_change(play, who, page := find_page(play, who, "title", title))
    if not page.open:
        raise Refusal("not-open", f"“{page.title}” is not open.")
    save_page(play, who, page.but(open=False), f"closed the page “{page.title}” to other writers")


def _writable(play: Play[Any], who: Id, title: str | Page) -> Page:
    page = find_page(play, who, "title", title)
    if not (page.is_communal or page.owner.includes(notebook.writer_of(play, who))):
        raise Refusal("not-your-page", f"“{page.title}” is not open for everyone to write in.")
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after a dash: “jot Clues -- like this”.")
    return page


@shared_verb("jot {title}", by="anyone", logged_as="paper", check=check_jot, title=APage())
def jot(play: Play[Any], who: Id, title: str | Page) -> None:
    """Add a line to an open page, or to your own."""
    page = _writable(play, who, title)
    notebook.save_edit(
        play, who, page, with_line(page, notebook.take_page_text(play)), "added a line to"
    )


class _Version(Slot):
    def fits(self, words: Words, keywords: object) -> bool:
        return bool(VERSION.fullmatch(joined(words)))


@shared_verb(
    "edit {title} from {version}", by="anyone", logged_as="paper", title=APage(), version=_Version()
)
def edit(play: Play[Any], who: Id, title: str | Page, version: str) -> None:
    """Rewrite an open page, and keep what others have changed since that version."""
    notebook.write_in(
        play, who, _writable(play, who, title), notebook.take_page_text(play), version
    )


VERBS = (open_page, close, jot, edit)
