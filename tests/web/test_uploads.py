"""Uploads that come at once, or that lose something on the way."""

import asyncio
import json
import threading
import zipfile
from io import BytesIO

import pytest

from fracas.engine import limits
from fracas.engine.campaign.pictures import id_of
from fracas.hosting import new_table
from fracas.scenario.pictures import LOST_FRAMES, Picture
from fracas.store.rows import StoreError
from fracas.table.pictures import album
from fracas.table.view import View
from fracas.web.middleware.large_bodies import Uploads
from tests.store.hosts import in_a_loop
from tests.table.pictures import animation
from tests.web.visitors import Page, visiting

TOWN = {"game": "ill-harvest", "characters": [{"name": "Ruth"}]}


@in_a_loop
async def test_pictures_at_once_get_only_the_room_that_there_is(tmp_path, monkeypatch):
    monkeypatch.setattr(album, "encode", lambda sent, side: Picture(sent.read(), []))
    monkeypatch.setattr(limits, "PICTURES_BYTES", 1000)
    async with visiting(tmp_path, TOWN) as gm:
        address = f"/api/tables/{gm.table}/pictures?of=Ruth"
        sent = [bytes(size) for size in (990, *range(11, 40))]
        replies = await asyncio.gather(*(gm.http.post(address, content=each) for each in sent))
        assert {each.status_code for each in replies} == {200, 409}
        taken = {id_of(s): len(s) for s, r in zip(sent, replies, strict=True) if r.is_success}
        assert gm.host.store.picture_sizes(gm.table) == taken
        assert sum(taken.values()) <= 1000


@in_a_loop
async def test_streams_that_open_at_once_keep_to_their_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS_A_SEAT", 2)
    async with visiting(tmp_path, TOWN) as gm:
        table, streams = await gm.host.table(gm.table), gm.app.state.streams
        view = View(table, table.seat(gm.tokens["GM"]))
        opened = [streams.messages(view, 0, lambda *_: ("news", 0), "", "") for _ in range(3)]
        assert [await anext(each, None) for each in opened] == ["news", "news", None]
        for each in opened:
            await each.aclose()


@in_a_loop
async def test_large_bodies_take_turns_and_a_stalled_sender_holds_nobody_up():
    reading, most_at_once, sizes = set(), 0, []

    async def app(scope, receive, send):
        nonlocal most_at_once
        size, more = 0, True
        while more:
            message = await receive()
            reading.add(scope["name"])
            most_at_once = max(most_at_once, len(reading))
            size, more = size + len(message["body"]), message["more_body"]
        reading.remove(scope["name"])
        sizes.append(size)

    def upload(name, is_whole):
        messages = asyncio.Queue()
        for more in (True, not is_whole):
            messages.put_nowait({"type": "http.request", "body": bytes(10**6), "more_body": more})
        return asyncio.ensure_future(uploads.serve("kind", {"name": name}, messages.get, None))

    uploads = Uploads(app)
    stalled = upload("stalled", is_whole=False)
    await asyncio.gather(*(upload(name, is_whole=True) for name in "abc"))
    stalled.cancel()
    assert (most_at_once, sizes) == (1, [2 * 10**6] * 3)


@in_a_loop
async def test_the_disks_room_for_uploads_is_limited_and_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_BYTES", 400_000)
    async with visiting(tmp_path) as gm:
        for padding, status in ((500_000, 429), (300_000, 201), (300_000, 201)):
            reply = await gm.http.post("/api/tables", content=json.dumps(TOWN) + " " * padding)
            assert reply.status_code == status


@in_a_loop
async def test_a_long_read_holds_up_no_small_table(tmp_path):
    finished = threading.Event()
    new_table.READING.submit(finished.wait)
    try:
        async with visiting(tmp_path, TOWN) as gm:
            assert (await gm.http.post("/open/campfire")).status_code == 303
    finally:
        finished.set()


@pytest.mark.slow
@in_a_loop
async def test_lost_frames_are_told_of_wherever_a_picture_comes_in(tmp_path):
    gif = ("a.gif", animation())
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        cast = [{"name": "Owl", "npc": True, "picture": "a.gif"}]
        archive.writestr("adventure.yaml", json.dumps(TOWN | {"characters": cast}))
        archive.writestr(*gif)
        archive.writestr("unused.bin", bytes(limits.FILE_BYTES))
    async with visiting(tmp_path, TOWN) as gm:
        api = f"/api/tables/{gm.table}"
        for address, body in (
            (f"{api}/pictures?of=Ruth", gif[1]),
            (f"{api}/adventure", packed.getvalue()),
            ("/api/tables", packed.getvalue()),
        ):
            warnings = (await gm.http.post(address, content=body)).json()["warnings"]
            assert any(each.endswith(LOST_FRAMES) for each in warnings)
        for address, fields, files in (
            (f"/t/{gm.table}/pictures", {"of": "the table"}, {"file": gif}),
            (f"/t/{gm.table}/scene", {"title": "Barn", "text": "Dark."}, {"file": gif}),
            (f"/t/{gm.table}/add", {"name": "Crow"}, {"portrait": gif}),
            ("/import", {}, {"file": ("a.zip", packed.getvalue())}),
        ):
            page = Page(gm, await gm.http.post(address, data=fields, files=files))
            assert page.alert.endswith(LOST_FRAMES)
            onward = page.html.find("a", string="Continue")["href"]
            assert not onward.startswith(f"{address}#")  # a browser would only scroll
            assert (await gm.open(onward)).reply.status_code == 200


@in_a_loop
async def test_a_long_log_is_saved_opened_and_deleted_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr("fracas.table.host.RECORDS_AT_ONCE", 2)
    scenario = TOWN | {"title": "Long", "script": [f"GM: say -- {n}" for n in range(5)]}
    async with visiting(tmp_path, scenario) as gm:
        made, store = await gm.log(), gm.host.store
        commit = store.commit

        def fail_at_the_end(writes, deadline):
            if writes[0].seats:
                assert "Unfinished import of Long" in [each.title for each in store.headings()]
                raise StoreError("The database", "is full.")
            commit(writes, deadline)

        monkeypatch.setattr(store, "commit", fail_at_the_end)
        assert (await gm.http.post("/api/tables", json=scenario)).status_code == 503
        assert [each.title for each in store.headings()] == ["Long"]
    async with visiting(tmp_path) as again:
        again.table = gm.table
        await again.enter(gm.tokens["GM"])
        assert (await again.log(), len(made)) == (made, 6)
        assert (await again.http.delete(f"/api/tables/{gm.table}")).status_code == 204
        assert again.host.store.last_record(gm.table) is None


@in_a_loop
async def test_an_escaped_form_is_small_even_where_an_upload_may_be_large(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        for address in ("/lab", "/import", f"/t/{gm.table}/join", f"/t/{gm.table}/adventure"):
            assert (await gm.http.post(address, data={"name": "é" * 50_000})).status_code == 413
        as_curl = {"Content-Type": "application/x-www-form-urlencoded"}
        sent = json.dumps(TOWN) + " " * limits.BODY_BYTES
        assert (await gm.http.post("/api/tables", content=sent, headers=as_curl)).is_success
