"""What every store must do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, text

from fracas.store import schema
from fracas.store.copying import copy_tables
from fracas.store.migrating import MIGRATIONS
from fracas.store.opening import open_store
from fracas.store.rows import Seat, StoredTable, StoreError, TableRow, Write, WriteConflict
from tests.servers import fracas

GM = Seat("s1", "gm", (), "hash")
PLAYER = Seat("s2", "player", (0, 2), "other")
ODD = "Zoë 李 🎲 '); DROP TABLE entries; -- %s :x"


def new(table_id):
    return Write(table_id, 0, ["zero", ODD], [GM], {1: ODD}, TableRow(table_id, "game", ODD, 2**32))


def engine(database):
    url = database.replace("postgresql:", "postgresql+psycopg:")
    return create_engine(url if "://" in url else f"sqlite:///{url}")


@pytest.fixture
def store(database):
    with closing(open_store(database)) as opened:
        opened.commit([new("a"), new("b")])
        yield opened


def test_what_is_written_is_read_back_by_another_connection(store, database):
    with closing(open_store(database)) as again:
        assert again.load("a") == StoredTable(
            TableRow("a", "game", ODD, 2**32), ["zero", ODD], [GM], {1: ODD}
        )
        assert again.load("a", after=0).records == [ODD]
        assert again.load("missing") is None
        assert again.heads(["a", "missing"]) == {"a": 1}


def test_seats_and_secrets_change_only_when_given(store):
    store.commit([Write("a", 2, ["two"], seats=[PLAYER]), Write("b", 2, ["two"], secrets={})])
    assert store.load("a")[2:] == ([PLAYER], {1: ODD})
    assert store.load("b")[2:] == ([GM], {})


def test_a_conflict_is_ordinary_and_logs_nothing(store, caplog):
    store.commit([new(f"c{n:02}") for n in range(50)])
    for _ in range(20):
        with pytest.raises(WriteConflict):
            store.commit(
                [Write("a", 1, ["late"]), *(Write(f"c{n:02}", 2, [ODD]) for n in range(50))]
            )
    assert caplog.messages == []


def test_a_stale_write_is_overtaken_and_takes_its_group_with_it(store):
    with pytest.raises(WriteConflict):
        store.commit([Write("a", 2, ["fine"], seats=[]), Write("b", 1, ["late"])])
    assert (store.heads(["a", "b"]), store.load("a").seats) == ({"a": 1, "b": 1}, [GM])


@pytest.mark.parametrize(
    "stale",
    [
        Write("b", 1, ["taken"], follows="zero"),
        Write("b", 3, ["after a gap"]),
        Write("b", 2, ["of another log"], follows="one"),
        Write("missing", 1, ["of no table"]),
    ],
)
def test_a_group_of_plain_moves_is_written_whole_or_not_at_all(store, stale):
    fine = Write("a", 2, [ODD + '"\\\n'], follows=ODD)
    with pytest.raises(WriteConflict):
        store.commit([fine, stale])
    assert store.heads(["a", "b"]) == {"a": 1, "b": 1}
    store.commit([fine, Write("b", 2, ['{"a": 1.0}'])])
    assert [store.last_record(each) for each in "ab"] == [fine.records[0], '{"a": 1.0}']


def test_a_long_log_is_written_whole(store):
    records = [str(number) for number in range(25_000)]
    store.commit([Write("a", 2, records)])
    assert store.load("a", after=1).records == records


def test_a_deleted_table_leaves_nothing_and_takes_no_more(store, database):
    store.delete("a")
    with pytest.raises(WriteConflict):
        store.commit([Write("a", 2, ["late"])])
    with engine(database).connect() as connection:
        for table in (schema.entries, schema.seats, schema.secrets):
            assert {row.table_id for row in connection.execute(table.select())} == {"b"}


def test_the_migrations_make_the_schema_that_a_new_database_gets(database):
    assert ScriptDirectory(MIGRATIONS).get_current_head() == schema.REVISION
    with engine(database).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "head")
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Fracas"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
def test_a_database_that_is_newer_or_not_ours_is_refused_untouched(store, database, change, why):
    with engine(database).begin() as connection:
        connection.execute(text(change))
    with pytest.raises(StoreError, match=why) as refused:
        open_store(database)
    assert "hush" not in str(refused.value)
    assert store.heads(["a"]) == {"a": 1}


@pytest.mark.slow
def test_several_processes_may_start_on_one_new_database(database):
    with ThreadPoolExecutor(3) as pool:
        said = list(pool.map(lambda _: fracas("play", "campfire", "--db", database), range(3)))
    assert all("Saved." in each for each in said)
    assert fracas("tables", "--db", database).count("The campfire") == 3


def test_tables_copy_to_sqlite_and_back(store, tmp_path):
    with closing(open_store(str(tmp_path / "copy.db"))) as copy:
        assert copy_tables(store, copy) == (2, [])
        with pytest.raises(StoreError, match="already holds tables"):
            copy_tables(copy, store)
        before = store.load("b")
        store.delete("a")
        store.delete("b")
        copy_tables(copy, store)
    assert store.load("b") == before
