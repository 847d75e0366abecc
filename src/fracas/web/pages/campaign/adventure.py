"""The GM's page for saving this table's adventure, and for adding one."""

from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.hosting.adventures import Added, add_adventure, adventure_of, parse_addition
from fracas.scenario.adventures.folders import Folder
from fracas.scenario.adventures.vaults import PAGES, PICTURES
from fracas.scenario.bundled import Bundled, bundled_for
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario, read_adventure
from fracas.table.view import View
from fracas.web.middleware.auth import GmView, host_of
from fracas.web.pages import forms
from fracas.web.pages.rendering import table_page

router = APIRouter(prefix="/t/{table_id}/adventure")


@router.get("")
async def show(view: GmView) -> Response:
    return await _page(view)


@router.post("")
async def add(request: Request, view: GmView) -> Response:
    try:
        async with request.form(max_files=limits.ADVENTURE_FILES, max_fields=5) as form:
            request_id = forms.submission_token(request.url.path, form)
            added = await add_adventure(host_of(request), view, _reader(view, form), request_id)
    except (Refusal, ScenarioError) as fault:
        return await _page(view.renewed(), str(fault))
    except HTTPException as fault:  # the form itself is past a limit
        return await _page(view, fault.detail)
    return await _page(added.view, added=added)


def _reader(view: View, form: FormData) -> Callable[[str], Scenario]:
    def sent(field: str) -> list[UploadFile]:
        return [x for x in form.getlist(field) if isinstance(x, UploadFile) and x.filename]

    if chosen := _on_offer(view).get(forms.text(form, "bundled")):
        return chosen.read_as
    files = sent("folder") or sent("file")
    if not files:
        raise ScenarioError("Choose a file or a folder first.")
    name = files[0].filename or ""
    if len(files) == 1 and not name.lower().endswith(PAGES + PICTURES):
        return partial(parse_addition, files[0].file, name, files[0].content_type or "")
    folder = Folder([(each.filename or "", partial(_from_the_start, each.file)) for each in files])
    return partial(read_adventure, folder)


def _from_the_start(file: BinaryIO, most: int) -> bytes:
    file.seek(0)
    return file.read(most)


def _on_offer(view: View) -> dict[str, Bundled]:
    own = bundled_for(view.game)
    return {each.name: each for each in own if each.scenario.papers.get("scenes")}


async def _page(view: View, error: str = "", added: Added | None = None) -> Response:
    saved, offered = await adventure_of(view), _on_offer(view).values()
    return table_page(
        "campaign/adventure.html", view, error, saved=saved, added=added, offered=offered
    )
