"""The WebSocket that keeps a page up to date."""

import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fracas.table.view import View
from fracas.web.pages.rendering import static_root
from tests.casts import TOWN
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting


def next_update(socket):
    return json.loads(next(text for text in socket if text))


def test_what_a_page_is_sent_adds_up_to_what_a_new_page_gets(shared_server):
    table, page = shared_server.table(TOWN), {}
    lines = ["GM: conflict cool Ruth vs Doc", "GM: set Doc pain 2", "GM: add Owl", "GM: undo 2"]
    with table.socket("Ruth") as socket:
        page |= next_update(socket)["parts"]
        for line in lines:
            seq = table.play(line)["seq"]
            update = next_update(socket)
            assert (update["seq"], update["entries"][-1]["seq"]) == (seq, seq)
            assert "title" not in update["parts"]
            page |= update["parts"]
            for name, changed in update["items"].items():
                page[name] = [changed.get(str(n), old) for n, old in enumerate(page[name])]
            assert page == table.page("/update?after=0", "Ruth").json()["parts"]


def test_a_first_update_names_the_release_so_that_an_older_page_reloads(shared_server):
    with shared_server.table(TOWN).socket("Ruth") as socket:
        assert next_update(socket)["seat"].endswith(static_root())


def test_one_changed_sheet_is_sent_alone(shared_server):
    table = shared_server.table(TOWN)
    with table.socket("Ruth") as socket:
        next_update(socket)
        table.play("GM: set Doc pain 2")
        assert [each["name"] for each in next_update(socket)["items"]["sheets"].values()] == ["Doc"]


@pytest.mark.parametrize(("seat", "origin"), [("nobody", None), ("GM", "http://evil.example")])
def test_it_needs_a_seat_and_our_own_page(shared_server, seat, origin):
    table = shared_server.table(TOWN)
    table.tokens["nobody"] = "x" * 32
    with table.socket(origin=shared_server.url) as socket:
        assert next_update(socket)["parts"]["role"] == "gm"
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(seat, origin=origin)


def test_a_player_cannot_look_through_anothers_eyes(shared_server):
    with shared_server.table(TOWN).socket("Ruth", "?as=player:Doc") as socket:
        assert next_update(socket)["parts"]["role"] == "spectator"


def test_it_ends_when_its_seat_is_revoked(shared_server):
    table = shared_server.table(TOWN)
    with table.socket("Ruth") as socket:
        next_update(socket)
        table.page("/seats", form={"action": "revoke", "who": 0})
        assert socket.recv(30) == ""
        with pytest.raises(ConnectionClosed):
            for _ in range(2):  # that may have been a heartbeat
                assert socket.recv(30) == ""


@in_a_loop
async def test_only_a_silent_stream_gets_a_heartbeat(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        table, streams = await gm.host.table(gm.table), gm.app.state.streams
        view = View(table, table.seat(gm.tokens["Ruth"]))
        sent = streams.messages(view, 0, lambda _, now: ("news", now.log.head), "beat", "gone")
        assert await anext(sent) == "news"
        await streams.beat()
        await gm.play("GM: say -- Dusk.")
        assert await anext(sent) == "news"

        waiting = asyncio.ensure_future(anext(sent))
        await streams.beat()
        await gm.play("GM: add Owl {npc: true, hidden: true}")
        assert not waiting.done()
        await streams.beat()
        assert await waiting == "beat"
        await sent.aclose()
