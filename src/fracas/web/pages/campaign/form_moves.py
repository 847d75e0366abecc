"""Moves from the forms on the table's page.

Each is built from fields, so that no text is read as notation.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from fracas.engine import limits
from fracas.engine.campaign import (
    episodes,
    hiding,
    notebook,
    open_pages,
    scene_start,
    talk,
    throws,
    versions,
)
from fracas.engine.campaign.dice_notation import read_throw
from fracas.engine.campaign.privacy_typos import check_throw, near_privately
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation.names import fold
from fracas.engine.notation.tokenizer import joined, read_line
from fracas.engine.papers.pages import Page, version_of
from fracas.engine.sheets.kinds import Name, Text
from fracas.engine.text import quoted
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.auth import AnyView, host_of
from fracas.web.pages.campaign import paper_keys

router = APIRouter(prefix="/t/{table_id}")

_COMMAND = re.compile(r"^[/!.]?(?:roll|throw|r)\b", re.IGNORECASE)  # as typed to a dice bot

Action = Literal[
    "write",
    "edit",
    "jot",
    "open",
    "close",
    "share",
    "discard",
    "restore",
    "whisper",
    "chat",
    "throw",
    "hide",
    "reveal",
    "run",
    "episode",
]


class ActionForm(BaseModel):
    model_config = ConfigDict(extra="forbid")
    action: Action
    request_id: str = ""
    who: str = ""  # by name: the mover, or whoever is to be hidden or revealed
    key: str = ""  # of a page or a scene
    version: str = ""  # of the page, as it was when the edit began
    number: int | None = Field(None, ge=1)  # of an earlier version
    overrule: bool = False  # they have been told that this replaces what they had not seen
    title: str = ""
    text: str = ""
    private: bool = False
    open: bool = False
    hearers: list[str] = Field([], max_length=limits.CHARACTERS)


def _named(view: View, name: str) -> Id:
    for who in view.state.movers:
        if view.state.name(who) == name:
            return who
    raise Refusal("unknown-name", f"There is no character {quoted(name)} now.")


def _writer(view: View) -> Id:
    if not (view.is_gm or view.characters):
        raise Refusal("not-your-seat", "Take a character, to write at this table.")
    return GM if view.is_gm else view.characters[0]


def _required_text(text: str, lacking: str, most: int = limits.TEXT) -> str:
    if not text.strip():
        raise Refusal("nothing-said", lacking)
    return Text(most).read(text)


def _write(view: View, sent: ActionForm) -> Move:
    title = Name().read(_required_text(sent.title, "Give the page a title."))
    text = _required_text(sent.text, "Write something on the page.", limits.PAGE)
    own = [page for page in view.papers.notebook if page.owner.includes(view.viewer)]
    edited = paper_keys.pages_by_key(view).get(sent.key)
    edited = edited if edited in own else None
    old = edited or next(reversed(notebook.titled(own, title)), None)
    namesakes = notebook.titled(view.papers.notebook, title)
    if not (old or sent.private or sent.overrule) and any(p.is_communal for p in namesakes):
        message = f"Not saved yet: everyone writes in a page “{title}”. Save again to add to it."
        raise Refusal("changed-meanwhile", message)
    if old and not sent.overrule and paper_keys.page_version(old) != sent.version:
        why = "changed while you were writing" if sent.key else "is a page of yours already"
        deed = "add to" if old.is_communal else "replace"
        message = f"Not saved yet: “{old.title}” {why}. Save again to {deed} it."
        raise Refusal("changed-meanwhile", message)
    if not (sent.private or sent.overrule or old) and (word := near_privately(title)):
        message = f"Not saved yet: its title says {quoted(word)}, but everyone could read it."
        raise Refusal("changed-meanwhile", f"{message} Tick Private, or save again.")
    if edited and fold(edited.title) != fold(title):
        if sent.private and not edited.private:
            message = "Not saved yet: change its title and who may read it one at a time."
            raise Refusal("malformed", message)
        return Move(_writer(view), notebook.rename, {"page": edited, "title": title}, text)
    verb = open_pages.open_page if sent.open else notebook.note
    verb = notebook.note_privately if sent.private else verb
    return Move(_writer(view), verb, {"title": title}, text)


def _edit(view: View, sent: ActionForm) -> Move:
    """Build the move that edits a page in which everyone writes.

    `version` is a hash of its text alone.
    """
    page, text = (
        _page(view, sent),
        _required_text(sent.text, "Write something on the page.", limits.PAGE),
    )
    title = Name().read(sent.title or page.title)
    if page.discarded or title == page.title or not page.owner.includes(view.viewer):
        move = _on_page(open_pages.edit, view, sent)
        return move._replace(arguments={"title": page, "version": sent.version}, narration=text)
    if version_of(text) != sent.version:
        raise Refusal("malformed", "Not saved yet: change its title and its text one at a time.")
    return Move(_writer(view), notebook.rename, {"page": page, "title": title})


def _jot(view: View, sent: ActionForm) -> Move:
    line = _required_text(sent.text, "Type a line to add.")
    return _on_page(open_pages.jot, view, sent)._replace(narration=line)


def _page(view: View, sent: ActionForm) -> Page:
    if not (page := paper_keys.pages_by_key(view).get(sent.key)):
        raise Refusal("not-found", "That page is no longer in the notebook.")
    return page


def _on_page(verb: Verb, view: View, sent: ActionForm) -> Move:
    if (page := _page(view, sent)).discarded:
        raise Refusal("not-found", "That page has been discarded.")
    return Move(_writer(view), verb, {"title": page})


def _restore(view: View, sent: ActionForm) -> Move:
    arguments = {"title": _page(view, sent), "number": sent.number}
    return Move(_writer(view), versions.restore, arguments)


def _chat(view: View, sent: ActionForm) -> Move:
    return Move(_writer(view), talk.chat, {}, _required_text(sent.text, "Type what to say."))


def _whisper(view: View, sent: ActionForm) -> Move:
    if not sent.hearers:
        raise Refusal("nothing-said", "Choose who hears it.")
    hearers = tuple(dict.fromkeys(_named(view, name) for name in sent.hearers))
    text = _required_text(sent.text, "Type what to whisper.")
    return Move(_named(view, sent.who), talk.whisper, {"hearers": hearers}, text)


def _throw(view: View, sent: ActionForm) -> Move:
    who, typed = _named(view, sent.who), _required_text(sent.text, "Say which dice, such as 2d6+1.")
    dice = _COMMAND.sub("", typed) or typed
    line = read_line(f"GM: throw {dice}")  # for its real dice and its story, if it has any
    words = [word for word in line.words[1:] if word.keyword != "privately"]
    is_private = sent.private or len(words) < len(line.words) - 1
    wanted = read_throw(joined(words))
    if not is_private:
        check_throw(line)
    verb = throws.throw_privately if is_private else throws.throw
    return Move(who, verb, {"dice": wanted}, line.narration, line.faces)


def _on_character(verb: Verb, view: View, sent: ActionForm) -> Move:
    return Move(GM, verb, {"character": _named(view, sent.who)})


def _run(view: View, sent: ActionForm) -> Move:
    if (scene := paper_keys.scene_at(view, sent.key)).discarded:
        raise Refusal("not-found", "That scene has been scrapped.")
    return Move(GM, scene_start.run, {"title": scene})


_MOVES: dict[Action, Callable[[View, ActionForm], Move]] = {
    "write": _write,
    "edit": _edit,
    "jot": _jot,
    "open": partial(_on_page, open_pages.open_page),
    "close": partial(_on_page, open_pages.close),
    "share": partial(_on_page, notebook.share),
    "discard": partial(_on_page, notebook.discard),
    "restore": _restore,
    "whisper": _whisper,
    "chat": _chat,
    "throw": _throw,
    "hide": partial(_on_character, hiding.hide),
    "reveal": partial(_on_character, hiding.reveal),
    "run": _run,
    "episode": lambda view, sent: Move(GM, episodes.episode, {}, Text().read(sent.title)),
}


@router.post("/do")
async def submit_form(request: Request, view: AnyView, sent: ActionForm) -> dict[str, int | str]:
    if view.viewing_as:
        raise Refusal("not-your-seat", "You are only looking through another seat’s eyes.")

    def move(now: View) -> Move:
        return _MOVES[sent.action](now, sent)

    receipt = await submit(host_of(request), view.id, view.seat, move, sent.request_id)
    is_merged = sent.action == "edit" and notebook.CLASH in receipt.view.log[receipt.seq].in_full
    return {"seq": receipt.seq} | ({"notice": f"{notebook.CLASH}."} if is_merged else {})
