"""After a restart, a bot that is due moves though nobody has opened its table."""

from contextlib import closing

from fracas.hosting import bots
from tests.alerts.test_outbox import FIGHT, TOWN
from tests.store.hosts import hosting, in_a_loop
from tests.web.visitors import visiting


@in_a_loop
async def test_only_a_table_with_a_bot_due_is_opened(tmp_path, monkeypatch, later):
    monkeypatch.setattr(bots, "_RESUMED", 2)
    async with visiting(tmp_path, TOWN) as gm:
        await gm.play("GM: set Sam bot random", FIGHT)
        for _ in range(3):
            await gm.http.post("/api/tables", json=TOWN)
    later(30 * 24 * 3600)
    async with hosting(tmp_path / "db") as host:
        opened, playing = set(), bots.Bots(host)
        with closing(playing), host.subscribed(playing), host.subscribed(opened.add):
            await playing.resume()
            await playing.finished()
        (table,) = opened
        assert table.id == gm.table and table.log[table.log.head].by_bot
