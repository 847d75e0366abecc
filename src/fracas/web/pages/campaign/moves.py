"""The table's small forms. Each builds its move from fields, so no text is read as notation."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from fracas.engine import limits
from fracas.engine.campaign import episodes, hiding, notebook, restoring, running, talk, throws
from fracas.engine.campaign.privately import near_privately
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation.lines import Token
from fracas.engine.notation.names import fold
from fracas.engine.papers.pages import Page
from fracas.engine.sheets.kinds import Name, Text
from fracas.engine.text import quoted
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.seated import AnyView, host_of
from fracas.web.pages.campaign import papers

router = APIRouter(prefix="/t/{table_id}")

Action = Literal[
    "write",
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


class Sent(BaseModel):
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


def _needed(text: str, lacking: str) -> str:
    if not text.strip():
        raise Refusal("nothing-said", lacking)
    return Text().read(text)


def _write(view: View, sent: Sent) -> Move:
    title = Name().read(_needed(sent.title, "Give the page a title."))
    text = _needed(sent.text, "Write something on the page.")
    own = [page for page in view.papers.notebook if page.owner.includes(view.viewer)]
    edited = papers.pages_by_key(view).get(sent.key)
    edited = edited if edited in own else None
    old = edited or next(reversed(notebook.titled(own, title)), None)
    if old and not sent.overrule and papers.page_version(old) != sent.version:
        why = "changed while you were writing" if sent.key else "is a page of yours already"
        message = f"Not saved yet: “{old.title}” {why}. Save again to replace it."
        raise Refusal("changed-meanwhile", message)
    if not (sent.private or sent.overrule or old) and (word := near_privately(title)):
        message = f"Not saved yet: its title says {quoted(word)}, but everyone could read it."
        raise Refusal("changed-meanwhile", f"{message} Tick Private, or save again.")
    if edited and fold(edited.title) != fold(title):
        if sent.private and not edited.private:
            message = "Not saved yet: change its title and who may read it one at a time."
            raise Refusal("malformed", message)
        return Move(_writer(view), notebook.rename, {"page": edited, "title": title}, text)
    verb = notebook.note_privately if sent.private else notebook.note
    return Move(_writer(view), verb, {"title": title}, text)


def _page(view: View, sent: Sent) -> Page:
    if not (page := papers.pages_by_key(view).get(sent.key)):
        raise Refusal("not-found", "That page is no longer in the notebook.")
    return page


def _on_page(verb: Verb, view: View, sent: Sent) -> Move:
    if (page := _page(view, sent)).discarded:
        raise Refusal("not-found", "That page has been discarded.")
    return Move(_writer(view), verb, {"title": page})


def _restore(view: View, sent: Sent) -> Move:
    arguments = {"title": _page(view, sent), "number": sent.number}
    return Move(_writer(view), restoring.restore, arguments)


def _chat(view: View, sent: Sent) -> Move:
    return Move(_writer(view), talk.chat, {}, _needed(sent.text, "Type what to say."))


def _whisper(view: View, sent: Sent) -> Move:
    if not sent.hearers:
        raise Refusal("nothing-said", "Choose who hears it.")
    hearers = tuple(dict.fromkeys(_named(view, name) for name in sent.hearers))
    text = _needed(sent.text, "Type what to whisper.")
    return Move(_named(view, sent.who), talk.whisper, {"hearers": hearers}, text)


def _throw(view: View, sent: Sent) -> Move:
    who, typed = _named(view, sent.who), _needed(sent.text, "Say which dice, such as 2d6+1.")
    verb = throws.throw_privately if sent.private else throws.throw
    dice = verb.slots["dice"].read([Token(typed, typed, "")], view.state, who)
    return Move(who, verb, {"dice": dice})


def _on_character(verb: Verb, view: View, sent: Sent) -> Move:
    return Move(GM, verb, {"character": _named(view, sent.who)})


def _run(view: View, sent: Sent) -> Move:
    if (scene := papers.scene_at(view, sent.key)).discarded:
        raise Refusal("not-found", "That scene has been scrapped.")
    return Move(GM, running.run, {"title": scene})


_MOVES: dict[Action, Callable[[View, Sent], Move]] = {
    "write": _write,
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
async def do(request: Request, view: AnyView, sent: Sent) -> dict[str, int]:
    if view.guise:
        raise Refusal("not-your-seat", "You are only looking through another seat’s eyes.")

    def move(now: View) -> Move:
        return _MOVES[sent.action](now, sent)

    receipt = await submit(host_of(request), view.id, view.seat, move, sent.request_id)
    return {"seq": receipt.seq}
