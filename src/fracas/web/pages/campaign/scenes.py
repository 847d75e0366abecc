"""The GM's page for preparing a scene, and how hard its fight would be."""

from random import Random

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.campaign import scenes
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.papers import Prepared
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM
from fracas.engine.model.verbs import Move
from fracas.engine.notation.names import fold
from fracas.engine.sheets.kinds import Name, Text
from fracas.lab import at_table
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.live.advice import ask_lab
from fracas.web.middleware.seated import GmView, host_of
from fracas.web.pages import forms
from fracas.web.pages.campaign import papers
from fracas.web.pages.campaign.drafts import Draft
from fracas.web.pages.campaign.fights import between_fights
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}")

_METHOD = "Bots played it, from the sheets as they stand."


def _scene(view: View, key: str) -> Prepared:
    if not (scene := papers.scene_at(view.state, key)):
        raise Refusal("not-found", "There is no such prepared scene.")
    return scene


@router.get("/scene")
async def scene_form(view: GmView, key: str = "") -> Response:
    draft, version = Draft(view.game, view.state), ""
    if key:
        draft.hold(scene := _scene(view, key))
        version = papers.scene_version(scene)
    return table_page("campaign/scene.html", view, draft=draft, key=key, version=version)


@router.post("/scene")
async def save(request: Request, view: GmView, key: str = "") -> Response:
    form, draft = await request.form(), Draft(view.game, view.state)
    draft.fill(form)
    version = forms.text(form, "version")

    def move(now: View) -> Move:
        nonlocal version
        if "scrap" in form:
            return Move(GM, scenes.scrap, {"title": _scene(now, key).title})
        title, edited = Name().read(draft.title), papers.scene_at(now.state, key)
        plan: dict[str, object] = {"script": list(draft.script)}
        if edited and edited.title != title:
            plan["was"] = edited.title
        same = (each for each in now.state.scenes if fold(each.title) == fold(title))
        old = edited or next(same, None)
        if old and papers.scene_version(old) != version:
            version = papers.scene_version(old)
            why = "changed while this form was open" if key else "is a scene already"
            message = f"Not saved yet: “{old.title}” {why}. Save again to replace it."
            raise Refusal("changed-meanwhile", message)
        return Move(GM, scenes.prepare, {"title": title, "plan": plan}, Text().read(draft.text))

    sending = forms.token_of_sending(str(request.url), form)
    try:
        await submit(host_of(request), view.id, view.seat, move, sending)
    except Refusal as refusal:
        kept = {"draft": draft, "key": key, "version": version}
        return table_page("campaign/scene.html", view, str(refusal), **kept)
    return RedirectResponse(f"/t/{view.id}#tools", 303)


@router.post("/scene/danger")
async def danger(request: Request, view: GmView, key: str = "") -> list[str]:
    """Of the scene that `key` names, or else of the form that is sent."""
    game, state = view.game, view.state
    state = between_fights(game, state) if game.due(state) else state
    draft = Draft(game, state)
    draft.fill(await request.form())
    try:
        script = _scene(view, key).script if key else draft.script
    except Refusal as refusal:
        return [refusal.message]
    state = state.but(scenes=(Prepared("Trial", script=script),))
    run = Move(GM, scenes.run, {"title": "Trial"})
    try:
        after = game.decide(state, run, RandomDice(Random(0))).state
    except Refusal as refusal:
        return [f"Tried as things stand: {refusal.message}"]
    if not game.due(after):
        return ["This scene starts no fight."]
    return [*await ask_lab(request, at_table.danger, game.name, state, run.line(state)), _METHOD]
