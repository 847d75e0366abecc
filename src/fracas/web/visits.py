"""Who is asking: a request's table, token and seat."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response

from fracas.engine.refusal import Refusal
from fracas.store.rows import Seat
from fracas.table.host import Host
from fracas.table.table import Table

COOKIE = "fracas_"  # and the table's id, so that one browser can sit at many
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class Visit(NamedTuple):
    table: Table
    seat: Seat
    token: str

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"


def host_of(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def token_of(request: Request, table_id: str) -> str:
    return bearer_token(request) or request.cookies.get(COOKIE + table_id, "")


async def visit(request: Request, table_id: str) -> Visit:
    table = await host_of(request).table(table_id)
    token = token_of(request, table_id)
    seat = table.seat(token)
    if request.method == "POST":
        table.pace.check(seat.id)
    return Visit(table, seat, token)


async def gm_visit(request: Request, table_id: str) -> Visit:
    found = await visit(request, table_id)
    if not found.is_gm:
        raise Refusal("not-your-seat", "Only the GM may do that.")
    return found


Seated = Annotated[Visit, Depends(visit)]
AsGm = Annotated[Visit, Depends(gm_visit)]


def remember(request: Request, reply: Response, table_id: str, token: str) -> Response:
    """Seat this browser."""
    return set_cookie(request, reply, COOKIE + table_id, token)


def set_cookie(request: Request, reply: Response, name: str, value: str) -> Response:
    # A home network has no HTTPS, so `Secure` follows the address that the browser used.
    proxied = request.app.state.settings.public_url == f"https://{request.url.netloc}"
    secure = proxied or request.url.scheme == "https"
    reply.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
    return reply
