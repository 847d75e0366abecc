"""The GM's page for preparing a scene."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from fracas.engine.campaign import scene_prep, versions
from fracas.engine.campaign.notebook import titled
from fracas.engine.campaign.pictures import PictureKept, id_of
from fracas.engine.campaign.scene_scripts import NameResolver
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.papers.pages import Owner
from fracas.engine.sheets.kinds import Name, Text
from fracas.table.pictures.album import encoded, submit_with_pictures
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.auth import GmView, host_of
from fracas.web.pages import forms
from fracas.web.pages.campaign import paper_keys
from fracas.web.pages.campaign.scene_form import MOST_FIELDS, SceneForm
from fracas.web.pages.rendering import redirect_after_save, table_page

router = APIRouter(prefix="/t/{table_id}")

_VERSIONS = 50  # that the form lists, since each shows all of its moves


@router.get("/scene")
async def edit_scene(view: GmView, key: str = "") -> Response:
    scene_form, version = SceneForm(view.game, view.state, view.papers), ""
    if key:
        scene = paper_keys.scene_at(view, key)
        scene_form.load_scene(
            scene_prep.listing_of(NameResolver(view.game, view.state, view.papers), scene)
        )
        version = paper_keys.scene_version(scene)
    return _page(view, key, scene_form, version)


def _page(view: View, key: str, scene_form: SceneForm, version: str, error: str = "") -> Response:
    scene = paper_keys.scene_at(view, key) if key else None
    looking = NameResolver(view.game, view.state, view.papers)
    missing = looking.missing(scene.script, scene.cast) if scene else ()
    kept = {"scene_form": scene_form, "key": key, "version": version, "scene": scene}
    kept["most_versions"] = _VERSIONS
    return table_page("campaign/scene.html", view, error, missing=dict.fromkeys(missing), **kept)


@router.post("/scene/restore")
async def restore(
    request: Request, view: GmView, key: str, number: Annotated[int | None, Form(ge=1)] = None
) -> Response:
    def move(now: View) -> Move:
        return Move(
            GM, versions.restore, {"title": paper_keys.scene_at(now, key), "number": number}
        )

    request_id = forms.submission_token(str(request.url), await request.form())
    await submit(host_of(request), view.id, view.seat, move, request_id)
    return RedirectResponse(f"/t/{view.id}#tools", 303)


@router.post("/scene")
async def save(request: Request, view: GmView, key: str = "") -> Response:
    async with request.form(max_files=1, max_fields=MOST_FIELDS) as form:
        return await _save(request, view, key, form)


async def _save(request: Request, view: View, key: str, form: FormData) -> Response:
    scene_form, version = SceneForm(view.game, view.state, view.papers), forms.text(form, "version")
    scene_form.fill(form)
    files: dict[str, bytes] = {}

    def move(now: View) -> Move:
        nonlocal version
        if "scrap" in form:
            return Move(GM, scene_prep.scrap, {"title": paper_keys.scene_at(now, key)})
        title, edited = (
            Name().read(scene_form.title),
            paper_keys.scene_at(now, key) if key else None,
        )
        edited = None if edited and edited.discarded else edited
        plan: dict[str, object] = {"script": list(scene_form.script), "name": scene_form.name}
        if scene_form.cast:
            plan["cast"] = scene_form.cast
        if scene_form.continues:
            plan["continues"] = True
        if edited and edited.title != title:
            plan["was"] = edited.title
        old = edited or next(iter(titled(now.papers.prepared, title)), None)
        if old and paper_keys.scene_version(old) != version:
            version = paper_keys.scene_version(old)
            why = "changed while this form was open" if key else "is a scene already"
            message = f"Not saved yet: “{old.title}” {why}. Save again to replace it."
            raise Refusal("changed-meanwhile", message)
        picture = next(iter(files), scene_form.picture)
        arguments: dict[str, object] = {"title": title, "plan": plan, "picture": picture}
        if files:
            arguments["kept"] = PictureKept(picture, f"scene {title}", Owner())
        elif picture and picture not in now.papers.album:
            raise Refusal("unknown-picture", "That picture has been erased. Choose another.")
        return Move(GM, scene_prep.prepare, arguments, Text().read(scene_form.text))

    request_id = forms.submission_token(str(request.url), form)
    warnings: list[str] = []
    try:
        if (sent := forms.file(form, "file")) and "scrap" not in form:
            data, warnings = await encoded(sent)
            files[id_of(data)] = data
        await submit_with_pictures(host_of(request), view, move, files, request_id)
    except Refusal as refusal:
        return _page(view.renewed(), key, scene_form, version, str(refusal))
    return redirect_after_save(f"/t/{view.id}#tools", warnings)
