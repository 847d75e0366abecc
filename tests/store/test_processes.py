"""Several processes on one database: what each does for a move, and keeping a table on one."""

import asyncio
import re
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from sqlalchemy import Engine, event

from fracas.engine import limits
from fracas.table import host as host_module
from tests.casts import TOWN
from tests.proxy import nginx
from tests.servers import Server
from tests.store.hosts import hosting, in_a_loop, new_table, say

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


@in_a_loop
async def test_a_process_reads_only_the_tables_that_it_follows(cluster, monkeypatch):
    monkeypatch.setattr(host_module, "POLL_SECONDS", 600)  # so that only notices tell it
    url, heard, asked = cluster.new_database(), asyncio.Event(), []
    async with hosting(url) as host, hosting(url) as other:
        followed, in_memory, foreign = [await new_table(each) for each in (host, host, other)]
        event.listen(host.store._reader, "before_cursor_execute", lambda *a: asked.append(a[3]))
        with host.subscribed(lambda _: heard.set(), followed):
            async with asyncio.timeout(30):
                while not heard.is_set():  # until it has begun to listen
                    await say(other, followed, "Are you there?")
                    await asyncio.sleep(0.05)
                for table in (in_memory, foreign, followed):
                    last = await say(other, table, "Dusk.")
                while (await host.cached_table(followed)).log.head < last.log.head:
                    await asyncio.sleep(0.01)
    assert set(re.findall("[0-9a-f]{12}", str(asked))) == {followed}


@in_a_loop
async def test_a_move_is_one_statement_on_sqlite(tmp_path, monkeypatch):
    monkeypatch.setattr(host_module, "POLL_SECONDS", 600)
    async with hosting(tmp_path / "db") as host:
        table, run = await new_table(host), []

        def note(connection, cursor, statement, *more):
            if "busy_timeout" not in statement:  # set afresh only after a wait
                run.append(statement.split()[0])

        event.listen(Engine, "before_cursor_execute", note)
        try:
            await say(host, table, "Dusk.")
        finally:
            event.remove(Engine, "before_cursor_execute", note)
    assert run == ["INSERT"]


def documented_site(port, servers):
    """The manual's configuration, without TLS. Each reply says which process made it."""
    site = "\n".join(re.findall("```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL))
    site = re.sub(r"ssl_\w+ .*;", "", site)
    listening = f"listen 127.0.0.1:{port}; add_header By $upstream_addr always;"
    site = re.sub(r"listen .*;", listening, site)
    site = site.replace("http://127.0.0.1:8000", "http://fracas")
    return re.sub(r":800([12]);", lambda found: f":{servers[int(found[1]) - 1].port};", site)


@pytest.mark.slow
def test_the_manuals_nginx_keeps_a_tables_seats_on_one_process(cluster, tmp_path):
    url = cluster.new_database()
    with (
        Server(url) as one,
        Server(url) as two,
        nginx(tmp_path, lambda port: documented_site(port, (one, two))) as proxy,
        closing(httpx.Client(base_url=f"http://127.0.0.1:{proxy.port}", trust_env=False)) as http,
    ):
        proxy.http, homes = http, {}
        for _ in range(40):
            table = one.table(TOWN).on(proxy)
            with table.socket("Ruth") as ruth, table.stream("Doc") as doc:
                replies = [ruth.response, doc, table.page(), table.move("GM: say -- Dusk.")]
                while "Dusk." not in ruth.recv(30):
                    pass
            (home,) = {reply.headers["by"] for reply in replies}
            homes[home] = table
            if len(homes) == 2:
                break
        assert set(homes) == {f"127.0.0.1:{each.port}" for each in (one, two)}
        two.stop()
        try:
            moved = homes[f"127.0.0.1:{two.port}"].move("GM: say -- Dawn.")
            assert moved.json()["seq"] == 2
        finally:
            two.start()


@in_a_loop
async def test_idle_tables_leave_memory_sooner_when_they_are_large(tmp_path, monkeypatch):
    async with hosting(tmp_path / "db") as host:
        watched, older, newer = [await host.table(await new_table(host)) for _ in range(3)]
        monkeypatch.setattr(host_module, "_CROWDED_SECONDS", 0)
        monkeypatch.setattr(limits, "LOG_BYTES", newer.log.size)
        with host.subscribed(lambda table: None, watched.id):
            await host._refresh_watched()
        kept = [await host.cached_table(each.id) is each for each in (watched, older, newer)]
        assert kept == [True, False, True]
