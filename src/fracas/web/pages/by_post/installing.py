"""The manifest and the service worker, for the Home Screen and for notifications."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse

from fracas.web.middleware.seated import AnyView, token_of
from fracas.web.pages.rendering import static_root

router = APIRouter()

_WORKER = Path(__file__).parents[2] / "static" / "alerts" / "service-worker.js"


@router.get("/worker.js")
async def worker() -> Response:
    """Serve the service worker at an address that never changes, as a browser requires."""
    return FileResponse(_WORKER, media_type="text/javascript")


@router.get("/t/{table_id}/manifest")
async def manifest(request: Request, view: AnyView) -> Response:
    """On an iPhone the installed page has its own cookies, so it starts from the seat's link."""
    icon = {"src": f"{static_root()}/icon.png", "sizes": "512x512", "type": "image/png"}
    described = {
        "id": f"/t/{view.id}",
        "name": view.title,
        "start_url": f"/t/{view.id}#{await token_of(request, view.id)}",
        "scope": "/",
        "display": "standalone",
        "icons": [icon],
    }
    return JSONResponse(described, media_type="application/manifest+json")
