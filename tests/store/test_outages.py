"""A database that is locked, down or behind a pooler, and processes that share one."""

import asyncio
import threading
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from fracas.store.opening import open_store, store_at
from fracas.store.rows import Locked, StoreError, Write
from fracas.table import host as host_module
from tests.casts import TOWN
from tests.postgres import find_pgbouncer
from tests.servers import Server, eventually
from tests.store.hosts import hosting, in_a_loop, new_table, said, say
from tests.store.test_contract import engine, new


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(host_module, "WAIT_SECONDS", 0.3)
    monkeypatch.setattr(host_module, "PROBE_SECONDS", 0.1)


@contextmanager
def locked(database, mode="EXCLUSIVE"):
    with engine(database).begin() as connection:
        lock = f"LOCK entries IN {mode} MODE" if "://" in database else "BEGIN IMMEDIATE"
        connection.exec_driver_sql(lock)
        yield


@in_a_loop
async def test_requests_queued_on_a_lock_share_one_wait(database, impatient):
    async with hosting(database) as host:
        tables = [await new_table(host) for _ in range(3)]
        with locked(database):
            requests = [say(host, table, "refused") for table in tables * 100]
            requests += [host.probe(), host.delete(tables[0]), new_table(host)]
            # If their waits added up, they would outlast the limit that ends a hang.
            async with asyncio.timeout(20):
                faults = await asyncio.gather(*requests, return_exceptions=True)
            assert {type(fault) for fault in faults} == {Locked}
            assert all("locked by another program" in str(fault) for fault in faults)
            # A write that was cut off may still be waiting for the lock. This one queues behind it.
            with pytest.raises(Locked):
                await new_table(host)
        await host.probe()
        for table in tables:
            await say(host, table, "made")
            assert await said(host, table) == ["made"]


@in_a_loop
async def test_a_table_is_read_while_a_move_waits_for_a_lock(database):
    async with hosting(database) as host:
        table = await new_table(host)
        with locked(database):
            move = asyncio.create_task(say(host, table, "patient"))
            await asyncio.sleep(0.05)
            assert (await said(host, table), move.done()) == ([], False)
        await move
        assert await said(host, table) == ["patient"]


@in_a_loop
async def test_a_lock_that_stops_readers_refuses_a_page(cluster, impatient):
    async with hosting(database := cluster.new_database()) as host:
        table = await new_table(host)
        with locked(database, "ACCESS EXCLUSIVE"), pytest.raises(Locked):
            await host.table(table)
        assert await said(host, table) == []


@in_a_loop
async def test_a_write_that_lands_after_its_request_gave_up_is_not_lost(tmp_path, impatient):
    async with hosting(tmp_path / "db") as host:
        table, answering, commit = await new_table(host), threading.Event(), host.store.commit
        host.store.commit = lambda *arguments: answering.wait(30) and commit(*arguments)
        with pytest.raises(Locked, match="Look for your move"):
            await say(host, table, "late")
        answering.set()
        await say(host, table, "next")
        assert await said(host, table) == ["late", "next"]


def test_health_fails_while_the_database_is_locked(server):
    with locked(server.db):
        reply = server.http.get("/health")
    assert (reply.status_code, "locked" in reply.text) == (503, True)
    assert server.http.get("/health").status_code == 200


@pytest.mark.slow
def test_a_worker_that_starts_while_postgresql_is_down_recovers(cluster):
    with Server(cluster.new_database(), "--workers", "2") as server:
        table = server.table(TOWN)
        children = psutil.Process(server.process.pid).children()
        one, two = (child for child in children if "spawn_main" in " ".join(child.cmdline()))
        cluster.crash()
        try:
            one.kill()
            two.kill()
            eventually(lambda: not (one.is_running() or two.is_running()))
            assert server.http.get("/health").status_code == 503
        finally:
            cluster.start()
        assert table.play("GM: scene")["seq"] == 1


def test_a_store_that_is_reached_late_still_checks_the_schema(database):
    open_store(database).close()
    with engine(database).begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with closing(store_at(database)) as store, pytest.raises(StoreError, match="newer Fracas"):
        store.commit([new("a")])


@in_a_loop
async def test_a_move_made_elsewhere_is_heard_so_that_bots_can_answer_it(tmp_path):
    async with hosting(tmp_path / "db") as host, hosting(tmp_path / "db") as other:
        table, heard = await new_table(host), []
        with host.subscribed(lambda table: heard.append(table.log.head)):
            await say(other, table, "Your turn.")
            await host.table(table)
        assert heard == [1]


@pytest.mark.parametrize(
    ("password", "query"),
    [("two words", ""), ("two%20words", ""), ("hush", "?options=-c%20work_mem%3D8MB")],
)
def test_listening_works_with_a_space_in_the_url(cluster, password, query):
    url, woken = cluster.new_database().replace("hush", password) + query, threading.Event()
    with closing(open_store(url)) as store, closing(open_store(url)) as other:
        store.listen(lambda table_id: table_id == "a" and woken.set())
        eventually(lambda: other.delete("a") or woken.is_set(), 10)


def test_a_failure_to_listen_is_logged(cluster, caplog):
    with closing(store_at(cluster.new_database() + "_missing")) as store:
        store.listen(lambda _: None)
        eventually(lambda: "LISTEN failed" in caplog.text)
    assert "hush" not in caplog.text


@pytest.mark.skipif(not find_pgbouncer(), reason="pgbouncer is not on PATH.")
def test_a_store_works_behind_pgbouncer_in_transaction_mode(cluster):
    with (
        cluster.pooled(cluster.new_database()) as url,
        closing(open_store(url)) as store,
        closing(open_store(url)) as other,
    ):
        store.listen(lambda _: None)
        store.commit([new("a")])
        for seq in range(2, 30):
            (store if seq % 2 else other).commit([Write("a", seq, [str(seq)])])
            assert store.load("a", seq - 1).records == [str(seq)]
        with psycopg.connect(url) as next_user:
            assert next_user.execute("SHOW lock_timeout").fetchone() == ("0",)
