"""The page where a seat adds and removes pictures, and sees what takes their room."""

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from fracas.engine.model.refusal import Refusal
from fracas.table.pictures.album import (
    add_picture,
    erase_move,
    picture_move,
    picture_usage,
    subjects_of,
)
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.web.middleware.auth import AnyView, host_of
from fracas.web.pages import forms
from fracas.web.pages.campaign.paper_keys import pages_by_key
from fracas.web.pages.rendering import redirect_after_save, table_page

router = APIRouter(prefix="/t/{table_id}/pictures")


@router.get("")
async def show(request: Request, view: AnyView, page: str = "") -> Response:
    """Show the pictures. `page` is the key of a notebook page to select in the form."""
    wanted = pages_by_key(view).get(page)
    return await _page(request, view, chosen=f"page {wanted.title}" if wanted else "")


@router.post("")
async def change(request: Request, view: AnyView) -> Response:
    async with request.form(max_files=1, max_fields=5) as form:
        return await _change(request, view, form)


async def _change(request: Request, view: View, form: FormData) -> Response:
    name, removed, erased, again = (
        forms.text(form, field) for field in ("of", "remove", "erase", "again")
    )
    host, warnings = host_of(request), list[str]()
    try:
        if removed:
            await submit(host, view.id, view.seat, lambda now: picture_move(now, removed, ""))
        elif erased:
            await submit(host, view.id, view.seat, lambda now: erase_move(now, erased))
        elif again:
            await submit(host, view.id, view.seat, lambda now: picture_move(now, name, again))
        elif sent := forms.file(form, "file"):
            _, warnings = await add_picture(host, view, name, sent)
        else:
            return await _page(request, view, "Choose a picture first.", name)
    except Refusal as refusal:
        return await _page(request, view.renewed(), refusal.message, name)
    # On to the new picture, by its place: its subject's name may be a secret.
    names = list(subjects_of(view))
    place = "#room" if erased else f"#picture-{names.index(name)}" if name in names else ""
    # Warnings are shown at this same address, from which a link with a place would load nothing.
    return redirect_after_save(f"/t/{view.id}/pictures{'' if warnings else place}", warnings)


async def _page(request: Request, view: View, error: str = "", chosen: str = "") -> Response:
    own = {name: subject.picture for name, subject in subjects_of(view).items()}
    room = await picture_usage(host_of(request).store, view)
    return table_page("campaign/pictures.html", view, error, own=own, chosen=chosen, room=room)
