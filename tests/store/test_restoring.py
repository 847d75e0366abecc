"""Backups, and what a running server does when one is put back under it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from fracas.store.copying import copy_tables
from fracas.store.opening import open_store
from fracas.store.rows import StoreError
from tests.store.hosts import hosting, in_a_loop, new_table, said, say
from tests.store.test_contract import engine, new


@pytest.mark.parametrize("meanwhile", [[], ["x"], ["x", "y"], ["x", "y", "z"]])
@pytest.mark.parametrize("moves", [True, False])
@in_a_loop
async def test_a_restored_log_is_never_joined_to_the_one_in_memory(database, meanwhile, moves):
    async with hosting(database) as host, hosting(database) as other:
        table = await new_table(host)
        for words in ("kept", "lost", "lost too"):
            await say(host, table, words)
        with engine(database).begin() as connection:
            connection.exec_driver_sql("DELETE FROM entries WHERE seq > 1")
        for words in meanwhile:
            await say(other, table, words)

        with pytest.raises(StoreError, match="gone back"):
            await (say(host, table, "too soon") if moves else host.table(table))
        await say(host, table, "again")
        assert await said(host, table) == await said(other, table) == ["kept", *meanwhile, "again"]


@in_a_loop
async def test_a_backup_restored_by_sqlite_under_a_server_leaves_no_gap(tmp_path):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"
    async with hosting(live) as host:
        table = await new_table(host)
        with closing(open_store(str(copy))) as target:
            copy_tables(host.store, target)
        await say(host, table, "lost")
        with closing(sqlite3.connect(copy)) as source, closing(sqlite3.connect(live)) as target:
            source.backup(target)
        with pytest.raises(StoreError, match="gone back"):
            await say(host, table, "too soon")
        await say(host, table, "again")
    async with hosting(live) as host:
        assert await said(host, table) == ["again"]


@in_a_loop
async def test_no_move_is_written_to_a_file_that_was_replaced(tmp_path):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"
    async with hosting(live) as host:
        table = await new_table(host)
        with closing(open_store(str(copy))) as target:
            copy_tables(host.store, target)
        await say(host, table, "lost")
        copy.replace(live)
        with pytest.raises(StoreError, match="moved or replaced"):
            await say(host, table, "too soon")
    async with hosting(live) as host:
        assert await said(host, table) == []


def test_a_backup_is_out_of_wal_mode_until_it_is_written_to(tmp_path):
    copy = tmp_path / "copy.db"

    def mode():
        with closing(sqlite3.connect(copy)) as connection:
            return connection.execute("PRAGMA journal_mode").fetchone()[0]

    with closing(open_store(str(tmp_path / "live.db"))) as live:
        live.commit([new("a")])
        with closing(open_store(str(copy))) as target:
            copy_tables(live, target)
        before = copy.read_bytes()
        with closing(open_store(str(copy))) as backup:
            assert backup.load("a") == live.load("a")
            assert (mode(), copy.read_bytes()) == ("delete", before)
            backup.commit([new("b")])
            assert mode() == "wal"


@in_a_loop
async def test_a_table_deleted_during_a_read_is_erased_once_the_read_ends(tmp_path):
    def on_disk():
        files = (tmp_path / name for name in ("live.db", "live.db-wal"))
        return any(b"PLUGH" in file.read_bytes() for file in files)

    async with hosting(tmp_path / "live.db") as host:
        table = await new_table(host)
        await say(host, table, "PLUGH")
        with closing(sqlite3.connect(tmp_path / "live.db")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM entries").fetchall()
            await host.delete(table)
            assert on_disk()
        async with asyncio.timeout(30):
            while on_disk():
                await asyncio.sleep(0.05)
