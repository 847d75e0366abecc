"""A browser's one cookie, and the seats that the database keeps for it."""

import asyncio
import re

from fracas.engine import limits
from fracas.store.copying import copy_tables
from fracas.store.opening import open_store
from tests.casts import TOWN
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting


async def is_gm(visitor):
    return "XYZZY" in (await visitor.get()).text


@in_a_loop
async def test_windows_that_race_for_a_first_cookie_lose_no_seat(tmp_path):
    async with visiting(tmp_path) as browser:
        http = browser.http
        made = [(await http.post("/api/tables", json=TOWN)).json() for _ in range(3)]
        entered = await asyncio.gather(
            *(http.post(f"/t/{t['id']}/enter", data={"token": t["seats"]["GM"]}) for t in made)
        )
        assert not any("cookie" in reply.request.headers for reply in entered)
        for table in made:
            browser.table = table["id"]
            assert await is_gm(browser)
        assert len((await browser.open("/")).texts(".mine > li")) == 3


@in_a_loop
async def test_moves_do_not_look_their_seat_up_but_a_new_or_revoked_one_counts(
    tmp_path, monkeypatch
):
    async with visiting(tmp_path, TOWN) as gm:
        ruth, doc = [await gm.other(gm.tokens[name]) for name in ("Ruth", "Doc")]
        assert (await ruth.moves_for(), await doc.moves_for()) == (["Ruth"], ["Doc"])
        with monkeypatch.context() as patch:
            patch.delattr(gm.host.store, "browsers")
            await ruth.play("Ruth: say -- Dusk.")
        await gm.http.post(f"/t/{gm.table}/seats", data={"action": "revoke", "who": 0})
        assert (await ruth.move("Ruth: say -- Dawn.")).status_code == 401
        await doc.enter(gm.tokens["GM"])
        assert await is_gm(doc)


@in_a_loop
async def test_a_backup_keeps_a_browsers_seats_and_holds_nothing_that_opens_one(tmp_path):
    (tmp_path / "copy").mkdir()
    async with visiting(tmp_path, TOWN) as gm:
        backup = open_store(str(tmp_path / "copy" / "db"))
        copy_tables(gm.host.store, backup)
        backup.close()
    (cookie,) = gm.http.cookies.values()
    stored = (tmp_path / "copy" / "db").read_bytes()
    for secret in (gm.tokens["GM"], cookie.partition(".")[0]):
        assert secret.encode() not in stored
    async with visiting(tmp_path / "copy") as restored:
        restored.table, restored.http.cookies = gm.table, gm.http.cookies
        assert await is_gm(restored)
        await restored.http.post(f"/t/{gm.table}/delete", data={"sure": "on"})
        assert restored.host.store.browsers.seats(None) == []


@in_a_loop
async def test_a_link_opened_again_and_again_takes_bounded_room(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BROWSERS_A_SEAT", 2)
    async with visiting(tmp_path, TOWN) as gm:
        browsers = [await gm.other(gm.tokens["Ruth"]) for _ in range(4)]
        assert [(await each.get()).status_code for each in browsers] == [401, 401, 200, 200]
        assert await is_gm(gm)


@in_a_loop
async def test_over_tls_no_seat_is_kept_under_a_cookie_that_another_site_could_plant(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        planted = {"Cookie": f"fracas-browser-00000000={'x' * 32}.00000000"}
        visitor, here = await gm.other(), f"https://localhost/t/{gm.table}"
        token = {"token": gm.tokens["GM"]}
        entered = await visitor.http.post(f"{here}/enter", data=token, headers=planted)
        assert re.search("__Host-fracas-browser-[^,]*Secure", entered.headers["set-cookie"])
        assert (await visitor.http.get(f"{here}/seats")).status_code == 200
        assert (await visitor.http.get(f"{here}/seats", headers=planted)).status_code == 401
