"""What every request must pass, and what every reply carries."""

import ipaddress
import re
import socket
from functools import lru_cache
from urllib.parse import urlsplit

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.web.addresses import is_loopback
from fracas.web.middleware.errors import error_reply, status_of
from fracas.web.middleware.large_bodies import Uploads
from fracas.web.settings import Settings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_ALWAYS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_NEVER, _FOR_GOOD = b"no-store", b"max-age=31536000, immutable"
# A form spells a line break in two bytes.
LAB_FORM_BYTES = 2 * limits.FILE_BYTES + limits.BODY_BYTES
_PICTURE = limits.PICTURE_BYTES + limits.BODY_BYTES
_TAKES_PICTURE = re.compile(r"/(pictures|scene|join|add|sheet(/\d+)?)$")
_UPLOADS = {
    "/api/tables": limits.EXPORT_BYTES,
    "/import": limits.EXPORT_BYTES,
    "/lab": LAB_FORM_BYTES,
}
_ADVENTURE = limits.ADVENTURE_BYTES + 500 * limits.ADVENTURE_FILES  # a form labels each file
_STATED = {
    LAB_FORM_BYTES: limits.FILE_BYTES,
    _PICTURE: limits.PICTURE_BYTES,
    _ADVENTURE: limits.ADVENTURE_BYTES,
}


class Guard:
    """Checks each request's host, origin and size, and adds security headers to its reply.

    It is plain ASGI, since Starlette's kind of middleware costs more than the rest of a move.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._uploads = Uploads(app)
        self._settings = settings
        machine = socket.gethostname().lower()
        names = [machine, f"{machine.split('.')[0]}.local", _hostname(settings.public_url or "")]
        self._names = {*filter(None, names), *map(str.lower, settings.allowed_hosts)}
        self._is_ours = lru_cache(maxsize=64)(self._answers_to)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Any site may open a WebSocket to any other, and the browser sends its cookies.
        if scope["type"] == "websocket" and self._refusal("POST", dict(scope["headers"]), 0):
            return await send({"type": "websocket.close"})
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path, sent, read = scope["path"], dict(scope["headers"]), 0
        most = _most_bytes(path, sent.get(b"content-type", b""))

        async def receive_within_limit() -> Message:
            nonlocal read
            message = await receive()
            if (read := read + len(message.get("body", b""))) > most:
                raise _too_large(most)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                lasting = path.startswith("/static/") and message["status"] < 400
                message["headers"] = headers = [*message["headers"], *_ALWAYS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", _FOR_GOOD if lasting else _NEVER))
            await send(message)

        if refusal := self._refusal(scope["method"], sent, most):
            reply = error_reply(Request(scope), status_of(refusal), refusal.as_json())
            return await reply(scope, receive, send_with_headers)
        if most > limits.BODY_BYTES:
            return await self._uploads.serve(most, scope, receive_within_limit, send_with_headers)
        return await self._app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, method: str, headers: dict[bytes, bytes], most: int) -> Refusal | None:
        host = headers.get(b"host", b"").decode("latin-1")
        if not self._is_ours(host):
            return Refusal(
                "foreign-host",
                "This server does not answer to that name. Its host can add the name with "
                "--public-url or --allow-host.",
            )
        if method not in ("GET", "HEAD") and self._is_cross_site(headers, host):
            return Refusal("cross-site", "Another site cannot act at your table.")
        length = headers.get(b"content-length", b"0")
        return _too_large(most) if length.isdigit() and int(length[:20]) > most else None

    def _answers_to(self, host: str) -> bool:
        """Whether this is one of the server's own names. Refusing others stops DNS rebinding."""
        name = _hostname(f"//{host}")
        if name in self._names or is_loopback(name):
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self._settings.host not in ("127.0.0.1", "::1", "localhost")

    def _is_cross_site(self, headers: dict[bytes, bytes], host: str) -> bool:
        if headers.get(b"sec-fetch-site", b"none") not in (b"same-origin", b"none"):
            return True
        # Browsers send only Origin over plain HTTP. Programs send neither.
        origin = headers.get(b"origin", b"").decode("latin-1")
        return origin not in ("", f"http://{host}", f"https://{host}", self._settings.public_url)


def _most_bytes(path: str, content_type: bytes) -> int:
    # To unescape such a form takes fifty times its size in memory. The API reads no form, but
    # curl gives every body this type.
    if b"x-www-form-urlencoded" in content_type.lower() and not path.startswith("/api/"):
        return limits.BODY_BYTES
    if path.endswith("/adventure"):
        return _ADVENTURE
    return _PICTURE if _TAKES_PICTURE.search(path) else _UPLOADS.get(path, limits.BODY_BYTES)


def _hostname(url: str) -> str:
    try:
        parts = urlsplit(url)
        return "" if parts.username or parts.port == 0 else parts.hostname or ""
    except ValueError:
        return ""


def _too_large(most: int) -> Refusal:
    return Refusal("too-large", f"That is over the limit of {_STATED.get(most, most):,} bytes.")
