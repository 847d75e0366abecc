"""The table's small forms. Each builds its move from fields, so no text is read as notation."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from fracas.engine import limits
from fracas.engine.campaign import hiding, notebook, scenes, talk
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Id
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation.lines import Token
from fracas.engine.notation.names import fold
from fracas.engine.sheets.kinds import Name, Text
from fracas.engine.text import quoted
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.seated import AnyView, host_of
from fracas.web.pages.campaign import papers

router = APIRouter(prefix="/t/{table_id}")

Action = Literal[
    "write", "share", "discard", "whisper", "throw", "hide", "reveal", "run", "episode"
]


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid")
    action: Action
    request_id: str = ""
    who: str = ""  # by name: the mover, or whoever is to be hidden or revealed
    key: str = ""  # of a page or a scene
    version: str = ""  # of the page, as it was when the edit began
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
        raise Refusal("not-your-seat", "Take a character, to write in the notebook.")
    return GM if view.is_gm else view.characters[0]


def _needed(text: str, lacking: str) -> str:
    if not text.strip():
        raise Refusal("nothing-said", lacking)
    return Text().read(text)


def _write(view: View, sent: Sent) -> Move:
    title = Name().read(_needed(sent.title, "Give the page a title."))
    text = _needed(sent.text, "Write something on the page.")
    edited = papers.page_at(view.state, sent.key)
    who = edited.author if edited else _writer(view)
    own = (page for page in view.state.notebook.pages if page.author == who)
    old = edited or next((page for page in own if fold(page.title) == fold(title)), None)
    if old and not sent.overrule and papers.page_version(old) != sent.version:
        why = "changed while you were writing" if sent.key else "is a page of yours already"
        message = f"Not saved yet: “{old.title}” {why}. Save again to replace it."
        raise Refusal("changed-meanwhile", message)
    if edited and fold(edited.title) != fold(title):
        if edited.private != sent.private:
            message = "Not saved yet: change its title and who may read it one at a time."
            raise Refusal("malformed", message)
        return Move(who, notebook.rename, {"page": edited, "title": title}, text)
    verb = notebook.note_privately if sent.private else notebook.note
    return Move(who, verb, {"title": title}, text)


def _on_page(verb: Verb, view: View, sent: Sent) -> Move:
    if not (page := papers.page_at(view.state, sent.key)):
        raise Refusal("not-found", "That page is no longer in the notebook.")
    who = page.author if page.author in view.characters else _writer(view)
    return Move(who, verb, {"title": page})


def _whisper(view: View, sent: Sent) -> Move:
    if not sent.hearers:
        raise Refusal("nothing-said", "Choose who hears it.")
    hearers = tuple(dict.fromkeys(_named(view, name) for name in sent.hearers))
    text = _needed(sent.text, "Type what to whisper.")
    return Move(_named(view, sent.who), talk.whisper, {"hearers": hearers}, text)


def _throw(view: View, sent: Sent) -> Move:
    who, typed = _named(view, sent.who), _needed(sent.text, "Say which dice, such as 2d6+1.")
    verb = talk.throw_privately if sent.private else talk.throw
    dice = verb.slots["dice"].read([Token(typed, typed, "")], view.state, who)
    return Move(who, verb, {"dice": dice})


def _on_character(verb: Verb, view: View, sent: Sent) -> Move:
    return Move(GM, verb, {"character": _named(view, sent.who)})


def _run(view: View, sent: Sent) -> Move:
    if not (scene := papers.scene_at(view.state, sent.key)):
        raise Refusal("not-found", "There is no such prepared scene.")
    return Move(GM, scenes.run, {"title": scene.title})


_MOVES: dict[Action, Callable[[View, Sent], Move]] = {
    "write": _write,
    "share": partial(_on_page, notebook.share),
    "discard": partial(_on_page, notebook.discard),
    "whisper": _whisper,
    "throw": _throw,
    "hide": partial(_on_character, hiding.hide),
    "reveal": partial(_on_character, hiding.reveal),
    "run": _run,
    "episode": lambda view, sent: Move(GM, scenes.episode, {}, Text().read(sent.title)),
}


@router.post("/do")
async def do(request: Request, view: AnyView, sent: Sent) -> dict[str, int]:
    if view.guise:
        raise Refusal("not-your-seat", "You are only looking through another seat’s eyes.")

    def move(now: View) -> Move:
        return _MOVES[sent.action](now, sent)

    receipt = await submit(host_of(request), view.id, view.seat, move, sent.request_id)
    return {"seq": receipt.seq}
