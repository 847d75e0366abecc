"""A move that anyone has seen is on disk."""

import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import psutil
import psycopg
import pytest

from fracas.store.opening import open_store
from tests.alerts.receivers import Service
from tests.casts import DUEL, TOWN
from tests.servers import Server, events, eventually, fracas
from tests.sizes import sized, slow
from tests.store.load import Players

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")

QUICK_ON_SQLITE = pytest.mark.parametrize(
    "database", ["sqlite", *slow("postgresql")], indirect=True
)

# Stats enough to fight for ever.
HARDY = TOWN | {
    "characters": [c | dict.fromkeys(("cool", "breath", "blood"), 999) for c in TOWN["characters"]]
}


def more_moves(players, count):
    wanted = len(players.acknowledged) + count
    eventually(lambda: len(players.acknowledged) >= wanted, 60)


def refusal(reply):
    assert reply.status_code == 503, reply.text
    return reply.json()["error"]["message"]


def let_claims_lapse(database):
    """As they would in a while, so that what a killed server was sending is sent again."""
    with closing(open_store(database)) as store:
        for table_id, alert in store.outbox.due(2**40, 0):
            store.outbox.change(table_id, alert, alert._replace(due=0))


@QUICK_ON_SQLITE
def test_kills_under_load_lose_no_acknowledged_move_picture_or_alert(database):
    players = Players(with_pictures=True)
    with Service() as channel, Server(database, "--allow-alerts-to", channel.origin) as server:
        tables = [server.table(HARDY) for _ in range(4)]
        for table in tables:
            story = {"action": "on", "kind": "story", "address": f"{channel.origin}/{table.id}"}
            assert table.page("/alerts", form=story).status_code == 303
        for moves in sized([24, 15, 20], range(5, 25)):
            with players.playing(tables):
                more_moves(players, moves)
                server.kill()
            let_claims_lapse(database)
            server.start()
        for table in tables:
            players.check(table)

        def posted():
            return set(re.findall(r"move \d+", " ".join(map(str, channel.bodies()))))

        eventually(lambda: posted() >= set(players.acknowledged.values()), 60)


@pytest.mark.slow
def test_two_servers_racing_on_one_table_leave_one_log(database):
    players = Players()
    with Server(database) as one, Server(database) as two:
        table = one.table(HARDY)
        with players.playing([table, table.on(two)] * 2):
            more_moves(players, 150)
        players.check(table)
        assert table.on(two).log() == table.log()
        assert table.on(two).state() == table.state()


def test_a_move_through_one_server_reaches_seats_on_another(database):
    with Server(database) as one, Server(database, "--workers", sized("1", "2")) as two:
        table = one.table(DUEL)
        with table.on(two).stream("Ruth") as reply:
            stream = events(reply)
            next(stream)
            first = table.move("Tall Man: challenge Ruth with 5", request_id="once").json()
            assert json.loads(next(stream)[1])["state"]["waiting"] == {"Ruth": "answer"}
            again = table.on(two).move("Tall Man: challenge Ruth with 5", request_id="once")
            assert again.json() == first
            table.page("/seats", form={"action": "revoke", "who": 0})
            assert table.on(two).move("Ruth: answer 4 1", "Ruth").status_code == 401
            assert [name for name, _ in stream][-1] == "gone"


@pytest.mark.slow
def test_servers_recover_when_postgresql_crashes_and_restarts(cluster):
    players, database = Players(), cluster.new_database()
    with Server(database) as one, Server(database) as two:
        table = one.table(HARDY)
        with table.on(two).stream("Ruth") as reply:
            with players.playing([table]):
                more_moves(players, 20)
                cluster.crash()
            try:
                assert "is safe" in refusal(table.move("GM: say -- Anyone?"))
                assert one.http.get("/health").status_code == 503
            finally:
                cluster.start()
            table.play("GM: say -- Back again.")
            assert any("Back again." in data for _, data in events(reply))
        assert one.http.get("/health").json() == {"status": "ok"}
        assert "hush" not in one.said + one.errors()
    with Server(database) as fresh:
        players.check(table.on(fresh))


def test_a_full_disk_refuses_moves_and_loses_none(server):
    table, process = server.table(TOWN), psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (300_000, before[1]))
    replies = [table.move(f"GM: say -- {number} {'x' * 3000}") for number in range(60)]
    assert "the disk is full" in refusal(replies[-1])
    saved = sum(reply.status_code == 200 for reply in replies)
    assert table.state()["seq"] == saved > 0
    assert "the disk is full" in refusal(server.http.get("/health"))

    process.rlimit(psutil.RLIMIT_FSIZE, before)
    assert server.http.get("/health").status_code == 200
    table.play("GM: say -- Room again.")
    server.kill()
    server.start()
    assert len(table.log()) == saved + 2


@pytest.mark.slow
def test_a_locked_database_refuses_a_move_and_then_takes_it(server):
    table = server.table(TOWN)
    with closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in refusal(table.move("GM: scene", request_id="r"))
        assert table.state()["seq"] == 0
    assert table.move("GM: scene", request_id="r").json()["seq"] == 1


def _read_only(data):
    return data[:18] + b"\x03" + data[19:]  # a write version that SQLite will only read


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (_read_only, "read-only"),
        (lambda data: data[:-4096] + b"\xff" * 4096, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"Dear diary, " * 500, "not a database"),
    ],
)
def test_a_spoilt_database_is_refused_untouched(tmp_path, spoil, why):
    database = tmp_path / "fracas.db"
    fracas(
        "import", Path(__file__).parent / "formats" / "export-1-turbopulp.json", "--db", database
    )
    database.write_bytes(spoilt := spoil(database.read_bytes()))
    assert why in fracas("serve", "--port", "0", "--db", database, status=2)
    assert database.read_bytes() == spoilt


def test_one_damaged_table_leaves_the_others_playable(server):
    broken, whole = server.table(DUEL), server.table(DUEL)
    server.stop()
    with closing(sqlite3.connect(server.db)) as other, other:
        other.execute("UPDATE entries SET record = '{' WHERE table_id = ? AND seq = 2", [broken.id])
    server.start()
    assert "damaged at entry 2" in refusal(broken.get())
    assert whole.play("Tall Man: pass")["waiting"] == {"Ruth": "turn"}


@QUICK_ON_SQLITE
def test_a_backup_of_a_live_database_can_be_served(database, tmp_path):
    players, copy = Players(), tmp_path / "backup.db"
    with Server(database) as server:
        table = server.table(HARDY)
        with players.playing([table]):
            more_moves(players, 20)
            before = dict(players.acknowledged)
            assert "Copied 1 table" in fracas("backup", copy, "--db", database)
    assert "already exists" in fracas("backup", copy, "--db", database, status=2)
    players.acknowledged = before
    with Server(copy) as restored:
        players.check(table.on(restored))


def test_a_deleted_table_is_gone_from_the_disk(server):
    table = server.table(TOWN)
    table.play("GM: say -- PLUGH")
    assert server.http.delete(f"/api/tables/{table.id}", headers=table.auth("GM")).is_success
    on_disk = b"".join(file.read_bytes() for file in Path(server.db).parent.glob("fracas.db*"))
    assert (b"XYZZY" in on_disk, b"PLUGH" in on_disk) == (False, False)


@pytest.mark.parametrize("workers", ["1", *slow("2")])
def test_a_signal_ends_open_streams_and_the_server(tmp_path, workers):
    with Server(tmp_path / "db", "--workers", workers) as server:
        with server.table(TOWN).stream() as reply:
            stream = events(reply)
            next(stream)
            os.kill(server.process.pid, 2)
            assert list(stream) == []  # it ends whole; a cut connection would raise
        assert server.process.wait(30) == 0
        assert server.errors() == ""


def test_a_database_that_goes_back_in_time_gets_no_gap(cluster):
    with Server(database := cluster.new_database()) as server:
        table = server.table(TOWN)
        table.play("GM: scene", "GM: scene")
        with psycopg.connect(database) as other:
            other.execute("DELETE FROM entries WHERE seq = 2")
        assert "gone back" in refusal(table.move("GM: scene"))
        assert table.play("GM: scene")["seq"] == 2


def test_an_entry_from_a_newer_fracas_is_not_called_damage(server):
    table = server.table(TOWN)
    with closing(sqlite3.connect(server.db)) as other, other:
        newer = json.dumps({"seq": 1, "kind": "handout"})
        other.execute("INSERT INTO entries VALUES (?, 1, ?)", [table.id, newer])
    assert "newer Fracas" in refusal(table.get())
