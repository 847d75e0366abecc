"""A table's adventure, through the API."""

from functools import partial

from fastapi import APIRouter, Request, Response

from fracas.hosting.adventures import add_adventure, adventure_of, as_zip, parse_addition
from fracas.web.api import models
from fracas.web.api.downloads import ONE_AT_A_TIME, long_download
from fracas.web.api.serializers import state_json, with_keys
from fracas.web.middleware.auth import GmView, host_of
from fracas.web.middleware.large_bodies import body_file

router = APIRouter(prefix="/api/tables/{table_id}/adventure", responses=models.FAILURES)

_ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}
_BODY = _ZIP | {"application/json": {"schema": {"type": "object"}}}


@router.get(
    "",
    summary="Save the adventure",
    response_class=Response,
    responses={200: {"content": _ZIP}},
    dependencies=ONE_AT_A_TIME,
)
async def save(request: Request, view: GmView) -> Response:
    """For the GM alone: their characters, pages, scenes and pictures, as they were prepared."""
    data = await as_zip(host_of(request), view, await adventure_of(view))
    return await long_download(view.id, [data], f"{view.title}.zip", "application/zip")


@router.post(
    "",
    summary="Add an adventure",
    response_model=models.TableState,
    openapi_extra={"requestBody": {"required": True, "content": _BODY}},
)
async def add(request: Request, view: GmView, request_id: str = "") -> Response:
    """For the GM alone. The body is a zip or a scenario. It is added whole or not at all.

    The reply is the state, with `added`, and with `warnings` on what was numbered or left out.
    """
    async with body_file(request) as file:
        read = partial(parse_addition, file, "", request.headers.get("content-type", ""))
        now, summary, remarks = await add_adventure(host_of(request), view, read, request_id)
    reply = with_keys(state_json(now), added=summary, warnings=remarks)
    return Response(reply, media_type="application/json")
