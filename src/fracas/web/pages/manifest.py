"""The manifest and the service worker, for the Home Screen and for notifications."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse

from fracas.web.middleware.auth import AnyView, token_of
from fracas.web.pages.rendering import static_root

router = APIRouter()

_WORKER = Path(__file__).parents[1] / "static" / "alerts" / "service-worker.js"


@router.get("/worker.js")
async def worker() -> Response:
    """Serve the service worker at an address that never changes, as a browser requires."""
    return FileResponse(_WORKER, media_type="text/javascript")


@router.get("/t/{table_id}/manifest")
async def manifest(request: Request, view: AnyView) -> Response:
    """Serve the web app manifest.

    It starts from the seat's link, since an iPhone's installed app has its own cookies.
    """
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
