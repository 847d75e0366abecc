"""Whether this server can take a move."""

import asyncio

from fastapi import APIRouter, Request

from fracas.web.visits import host_of

router = APIRouter()


@router.api_route("/health", methods=["GET", "HEAD"])
async def health(request: Request) -> dict[str, str]:
    """200 while the database answers, else 503."""
    await asyncio.to_thread(host_of(request).store.heads, [])
    return {"status": "ok"}
