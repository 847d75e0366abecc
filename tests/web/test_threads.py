"""One table's long work leaves the others free."""

import asyncio
from threading import Event

from fracas.table.seats import TERMINAL
from fracas.table.table import Table
from fracas.table.view import View
from fracas.web.threads import in_thread
from tests.support import start


def new_table(table_id):
    game = start("ill-harvest", [{"name": "Ruth"}]).play("GM: say -- Dusk.")
    return game, View(Table(table_id, game.log), TERMINAL)


def test_long_work_holds_up_only_its_own_table_and_sees_no_later_move():
    (game, busy), (_, other) = new_table("busy"), new_table("other")
    release = Event()

    def slowly(table):
        assert release.wait(30)
        return table.log.head, [entry.seq for entry in table.log.standing()]

    async def both():
        crowd = asyncio.gather(*(in_thread(busy, slowly) for _ in range(50)))
        await asyncio.sleep(0)
        assert await in_thread(other, lambda table: table.id) == "other"
        game.play("GM: undo")
        release.set()
        return await crowd

    first, *later = asyncio.run(both())
    assert first == (1, [1])
    assert later == [(2, [])] * 49
