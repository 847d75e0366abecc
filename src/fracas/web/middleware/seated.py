"""Who is asking: a request's table, token and seat."""

from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request, Response

from fracas.engine.model.refusal import Refusal
from fracas.store.rows import Seat
from fracas.table.host import Host
from fracas.table.table import Table
from fracas.web.middleware import cookies


class Seated(NamedTuple):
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
    """The asker's token. A browser that has shelved it is sent to fetch it, and comes back."""
    token = bearer_token(request) or cookies.token_at_hand(request, table_id)
    if token is None and (shelves := cookies.shelves(request, table_id)):
        here = f"{request.url.path}?{request.url.query}".removesuffix("?")
        raise HTTPException(307, headers={"Location": recall_address(shelves[0], table_id, here)})
    return token or ""


def recall_address(shelf: str, table_id: str, then: str) -> str:
    return f"{cookies.address_of(shelf)}/recall?{urlencode({'table': table_id, 'then': then})}"


async def visit(request: Request, table_id: str) -> Seated:
    table = await host_of(request).table(table_id)
    token = token_of(request, table_id)
    seat = table.seat(token)
    if request.method == "POST":
        table.pace.check(seat.id)
    return Seated(table, seat, token)


async def gm_visit(request: Request, table_id: str) -> Seated:
    found = await visit(request, table_id)
    if not found.is_gm:
        raise Refusal("not-your-seat", "Only the GM may do that.")
    return found


AsAnySeat = Annotated[Seated, Depends(visit)]
AsGm = Annotated[Seated, Depends(gm_visit)]


def remember(request: Request, reply: Response, table_id: str, token: str) -> Response:
    """Seat this browser."""
    cookies.make_room(request, reply, sparing=table_id)
    return cookies.keep(request, reply, table_id, token)
