"""Whether this server can take a move."""

from fastapi import APIRouter, Request

from fracas.web.middleware.auth import host_of

router = APIRouter()


@router.api_route("/health", methods=["GET", "HEAD"])
async def health(request: Request) -> dict[str, str]:
    """200 while the database can be written, else 503."""
    await host_of(request).probe()
    return {"status": "ok"}
