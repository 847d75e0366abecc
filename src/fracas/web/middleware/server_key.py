"""The server's key, which making tables and the lab need."""

import hmac
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.model.refusal import Refusal
from fracas.table.seats import link_token
from fracas.web.addresses import is_from_home
from fracas.web.middleware.auth import bearer_token
from fracas.web.middleware.cookies import set_cookie

_COOKIE = "fracas-key"

router = APIRouter()


def _proof(key: str) -> str:
    """Derive the value that a browser's cookie holds in place of the key itself."""
    return link_token(key, "browser")


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def has_key(request: Request) -> bool:
    settings = request.app.state.settings
    key = settings.key
    if not key or (not settings.key_for_all and is_from_home(request)):
        return True
    return _same(bearer_token(request), key) or _same(request.cookies.get(_COOKIE, ""), _proof(key))


async def _require_key(request: Request) -> None:
    if not has_key(request):
        raise Refusal("key-needed", "That needs this server’s key. Ask whoever hosts it.")


NEEDS_KEY = [Depends(_require_key)]


@router.post("/key")
async def give_key(request: Request, key: Annotated[str, Form()]) -> Response:
    if not _same(key.strip(), request.app.state.settings.key or ""):
        raise Refusal("key-needed", "That is not this server’s key.")
    return set_cookie(request, RedirectResponse("/", 303), _COOKIE, _proof(key.strip()))
