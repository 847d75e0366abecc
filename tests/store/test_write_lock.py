"""SQLite's WAL-reset bug needs one connection to commit while another checkpoints."""

import time
from contextlib import closing

import pytest
from sqlalchemy import event

from fracas.store.opening import open_store
from fracas.store.rows import Locked, TableRow, Write
from tests.servers import fracas
from tests.support import ROOT

DUEL = ROOT / "examples/duel.yaml"


@pytest.fixture
def stores(tmp_path):
    """Two, as a server and its Discord bot have. One reaches the file by another name."""
    (tmp_path / "alias").symlink_to(tmp_path / "db")
    with (
        closing(open_store(str(tmp_path / "db"))) as one,
        closing(open_store(str(tmp_path / "alias"))) as other,
    ):
        one.commit([Write(t, 0, ["0"], [], {}, TableRow(t, "game", t, 0)) for t in "abc"])
        yield one, other


def can_write(store):
    try:
        store.probe(time.monotonic() + 0.01)
    except Locked:
        return False
    return True


@pytest.mark.parametrize(
    ("statement", "act"),
    [
        # It is a transaction by itself, and SQLite checkpoints after it has freed its own lock.
        ("INSERT", lambda store: store.commit([Write("a", 1, ["1"])])),
        ("PRAGMA wal_checkpoint", lambda store: store.delete("b")),
    ],
)
def test_nobody_writes_where_a_checkpoint_may_run(stores, statement, act):
    one, other = stores
    tried = []

    @event.listens_for(one._writer, "after_cursor_execute")
    def meanwhile(connection, cursor, sql, *rest):
        if sql.startswith(statement):
            tried.append(can_write(other))

    act(one)
    assert tried == [False]
    assert can_write(other)


def test_nobody_checkpoints_during_a_write_and_erasing_is_finished_later(stores, tmp_path):
    one, other = stores
    other._unerased = True
    with one._write_lock.held(time.monotonic() + 1):
        other.finish_erasing()
        assert (tmp_path / "db-wal").stat().st_size
        assert len(other.headings()) == 3  # reading needs no turn
    other.finish_erasing()
    assert not (tmp_path / "db-wal").stat().st_size


@pytest.mark.slow
def test_a_command_in_another_process_waits_its_turn(stores, tmp_path):
    one, _ = stores
    with one._write_lock.held(time.monotonic() + 1):
        assert "is locked" in fracas("import", DUEL, "--db", tmp_path / "db", status=2)
    assert "Imported" in fracas("import", DUEL, "--db", tmp_path / "db")
