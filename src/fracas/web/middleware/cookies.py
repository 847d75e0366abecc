"""A browser's one cookie, and the seats that the database keeps for it.

The cookie holds a secret. The database has only its hash, and each seat's token sealed with it,
so reading the database opens no seat.
"""

import re
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from hashlib import blake2s
from secrets import token_hex, token_urlsafe

from cryptography.fernet import Fernet, InvalidToken
from fastapi import Request, Response
from fastapi.requests import HTTPConnection

from fracas.store.rows import BrowserSeat, WriteConflict
from fracas.table.seats import token_hash

# Windows that race for a first cookie each get one. Their names differ, so none replaces another.
_NAME = re.compile("(__Host-)?fracas-browser-[0-9a-f]{8}")
_VALUE = re.compile(r"([\w-]{32})\.[0-9a-f]{8}", re.ASCII)  # the secret, and a version
_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_MOST_CACHED = 20_000

Tokens = dict[str, str]  # by table, oldest first

# By table, and a hash of the request's cookies. Whichever process changes a browser's seats gives
# its cookie a new version, so no process goes on using an old entry.
_cache: dict[tuple[str, bytes], str] = {}


def set_cookie(request: Request, reply: Response, name: str, value: str) -> Response:
    secure = _is_secure(request)
    reply.set_cookie(name, value, _SECONDS, httponly=True, samesite="lax", secure=secure)
    return reply


async def token_at(request: HTTPConnection, table_id: str) -> str:
    """Return the browser's token for a table, if it has one. It may since have been revoked."""
    key = table_id, blake2s(" ".join(request.headers.getlist("cookie")).encode()).digest()
    if key in _cache:
        return _cache[key]
    if token := (await tokens(request, table_id)).get(table_id, ""):
        if len(_cache) >= _MOST_CACHED:
            _cache.clear()
        _cache[key] = token
    return token


async def tokens(request: HTTPConnection, table_id: str = "") -> Tokens:
    """Return the browser's tokens by table. With `table_id`, return only that table's."""
    secrets = {token_hash(secret): secret for secret in _secrets(request).values()}
    if not secrets or not re.fullmatch("[0-9a-f]*", table_id):
        return {}
    seats = await request.app.state.host.ask(lambda store: store.browsers.seats(secrets, table_id))
    return {seat.table_id: _unsealed(seat.sealed, secrets[seat.browser]) for seat in seats}


async def keep(request: Request, reply: Response, new: Tokens) -> None:
    """Add these seats to the browser's, and renew its cookie, so that it never lapses in use."""
    secrets = _secrets(request)
    if new:
        # No other site under the same domain can set a `__Host-` cookie, and so know its secret.
        prefix = "__Host-fracas-browser-" if _is_secure(request) else "fracas-browser-"
        name = next((each for each in secrets if each.startswith(prefix)), prefix + token_hex(4))
        secret = secrets.setdefault(name, token_urlsafe(24))
        browser, seal = token_hash(secret), _seal(secret).encrypt
        seats = [
            BrowserSeat(at, browser, token_hash(t), seal(t.encode()), time.time())
            for at, t in new.items()
        ]
        await request.app.state.host.ask(lambda store: store.browsers.add(seats))
    for name, secret in secrets.items():
        set_cookie(request, reply, name, f"{secret}.{token_hex(4)}")


async def remember(request: Request, reply: Response, table_id: str, token: str) -> Response:
    """Store a seat's token for this browser, and set its cookie on the reply."""
    if (await tokens(request, table_id)).get(table_id) != token:
        with suppress(WriteConflict):  # a double tap's other half was quicker, or the table is gone
            await keep(request, reply, {table_id: token})
            return reply
    await keep(request, reply, {})
    return reply


def _secrets(request: HTTPConnection) -> dict[str, str]:
    """Return the secret in each of the browser's Fracas cookies, by the cookie's name."""
    return {
        name: found[1]
        for name, value in request.cookies.items()
        if _NAME.fullmatch(name) and (found := _VALUE.fullmatch(value))
    }


def _is_secure(request: Request) -> bool:
    # A home network has no HTTPS, so this follows the address that the browser used.
    proxied = request.app.state.settings.public_url == f"https://{request.url.netloc}"
    return bool(proxied) or request.url.scheme == "https"


def _seal(secret: str) -> Fernet:
    """Make the cipher for a browser's tokens.

    Its key differs from the hash that the database stores.
    """
    return Fernet(urlsafe_b64encode(blake2s(secret.encode(), person=b"seal").digest()))


def _unsealed(sealed: bytes, secret: str) -> str:
    try:
        return _seal(secret).decrypt(sealed).decode()
    except InvalidToken:  # a damaged row opens no seat
        return ""
