"""The page where a seat adds and removes pictures."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile

from fracas.engine.campaign.pictures import pictures
from fracas.engine.model.refusal import Refusal
from fracas.table.pictures.album import add_picture, changeable, picturing
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.seated import AnyView, host_of
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}/pictures")


@router.get("")
async def show(view: AnyView) -> Response:
    return _page(view)


@router.post("")
async def change(request: Request, view: AnyView) -> Response:
    async with request.form(max_files=1, max_fields=5) as form:
        name, removed = forms.text(form, "of"), forms.text(form, "remove")
        sent = await file.read() if isinstance(file := form.get("file"), UploadFile) else b""
    try:
        if removed:
            await submit(host_of(request), view.id, view.seat, lambda v: picturing(v, removed, ""))
        elif sent:
            await add_picture(host_of(request), view, name, sent)
        else:
            return _page(view, "Choose a picture first.", name)
    except Refusal as refusal:
        return _page(view.renewed(), refusal.message, name)
    # On to the new picture, by its place: its subject's name may be a secret.
    names = list(changeable(view))
    place = f"#picture-{names.index(name)}" if not removed and name in names else ""
    return RedirectResponse(f"/t/{view.id}/pictures{place}", 303)


def _page(view: View, error: str = "", chosen: str = "") -> Response:
    held = pictures(view.state)
    own = {name: held[subject] for name, (_, subject) in changeable(view).items()}
    return table_page("campaign/pictures.html", view, error, own=own, chosen=chosen)
