"""The one way by which a request makes a move."""

from typing import NamedTuple

from fastapi import Request

from fracas.store.rows import Seat
from fracas.table.table import Change, Table
from fracas.web.middleware.seated import host_of, token_of


class Played(NamedTuple):
    table: Table
    seat: Seat
    seq: int  # the move's entry: an earlier one, if the request is a repeat


async def make_move(
    request: Request, table_id: str, line: str, request_id: str = "", prompt_id: str = ""
) -> Played:
    token = token_of(request, table_id)
    played: list[Played] = []

    def propose(table: Table) -> Change | None:
        seat = table.seat(token)
        if not played:  # a second try is the host's doing, not the seat's
            table.pace.check(seat.id)
        earlier = table.already_played(seat, request_id, line)
        played.append(Played(table, seat, earlier or table.log.head + 1))
        return None if earlier else table.move(seat, line, request_id, prompt_id)

    await host_of(request).change(table_id, propose)
    return played[-1]
