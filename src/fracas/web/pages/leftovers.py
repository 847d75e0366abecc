"""Lessons and ended adventures are cleared away when a browser starts another."""

from contextlib import suppress

from fastapi import Request, Response

from fracas.engine.model.refusal import Refusal
from fracas.store.rows import StoreError
from fracas.table.view import View
from fracas.web.middleware import cookies
from fracas.web.middleware.seated import host_of


async def clear_leftovers(request: Request, reply: Response, new_table: str) -> None:
    # The table just left stays for now. Its page is open until the next one loads, and would
    # answer a deletion by reloading itself.
    left = request.path_params.get("table_id") or request.query_params.get("after")
    host, spared = host_of(request), (new_table, left)
    with suppress(StoreError):  # the new table is made, and these can go next time
        for table_id, token in cookies.at_hand(request).items():
            with suppress(Refusal):
                table = await host.table_at_hand(table_id)
                if table_id not in spared and _is_left_over(View(table, table.seat(token))):
                    await host.delete(table_id)
                    cookies.discard(reply, table_id)


def _is_left_over(view: View) -> bool:
    said = view.coaching if view.is_alone else None
    return bool(said and (view.is_lesson or said.stage in ("won", "lost")))
