"""Pictures, through the API. The pages show them from it too."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from fracas.engine.model.refusal import Refusal
from fracas.scenario.pictures import MEDIA_TYPE
from fracas.table.pictures.album import add_picture, picture_usage, seen_pictures
from fracas.web.api import models
from fracas.web.api.serializers import state_json, with_keys
from fracas.web.middleware.auth import AnyView, host_of
from fracas.web.middleware.large_bodies import body_file

router = APIRouter(
    prefix="/api/tables/{table_id}/pictures", responses={"4XX": {"model": models.Failure}}
)

_FILE = {"image/*": {"schema": {"type": "string", "format": "binary"}}}
_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}  # its id is its hash


@router.post(
    "",
    summary="Add a picture",
    response_model=models.TableState,
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
)
async def add(
    request: Request,
    view: AnyView,
    of: Annotated[str, Query(description="A character, `page TITLE`, `scene TITLE`, `the table`.")],
) -> Response:
    """The body is the file. In the state, its subject then has a `picture`.

    The reply also has `warnings`, such as that an animation lost its frames.
    """
    async with body_file(request) as file:
        (now, seq), warnings = await add_picture(host_of(request), view, of, file)
    return Response(
        with_keys(state_json(now, seq), warnings=warnings), media_type="application/json"
    )


@router.get("", summary="List what takes the room for pictures", response_model=models.PictureRoom)
async def room(request: Request, view: AnyView) -> dict[str, object]:
    """The GM's list has every seat's pictures, and a player's has those that they sent."""
    pictures, used, limit = await picture_usage(host_of(request).store, view)
    return {"pictures": [each._asdict() for each in pictures], "used": used, "limit": limit}


@router.get(
    "/{picture}",
    summary="Read a picture",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
)
async def read(
    request: Request, view: AnyView, picture: Annotated[str, Path(pattern="^[0-9a-f]{32}$")]
) -> Response:
    found = await asyncio.to_thread(seen_pictures, host_of(request).store, view, [picture])
    if not found:
        raise Refusal("not-found", "There is no such picture.")
    return Response(found[picture], media_type=MEDIA_TYPE, headers=_FOR_GOOD)
