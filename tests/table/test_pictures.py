import json
from io import BytesIO

import pytest

from fracas.engine import limits
from fracas.store.copying import copy_tables
from fracas.store.opening import open_store
from fracas.table.pictures.album import add_picture
from fracas.table.seats import TERMINAL
from fracas.table.view import View
from tests.store.hosts import hosting, in_a_loop, new_table
from tests.table.pictures import kept, photo
from tests.web.visitors import visiting

TOWN = {
    "game": "ill-harvest",
    "characters": [{"name": "Ruth"}, {"name": "Sam"}, {"name": "Owl", "npc": True, "hidden": True}],
    "notebook": [{"title": "Map", "text": "North", "private": True}],
    "scenes": [{"title": "Barn", "text": "Dark."}],
}


async def send(visitor, subject, data):
    address = f"/api/tables/{visitor.table}/pictures"
    return await visitor.http.post(address, params={"of": subject}, content=data)


@pytest.mark.parametrize(
    ("subject", "showing"),
    [("Owl", "GM: reveal Owl"), ("page Map", "GM: share Map"), ("scene Barn", "GM: run Barn")],
)
@in_a_loop
async def test_a_picture_is_seen_by_those_who_see_its_subject(tmp_path, subject, showing):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        assert (await send(gm, subject, photo())).is_success
        (picture,) = gm.host.store.pictures(gm.table)

        async def reaches_ruth():
            texts = [(await ruth.get(path)).text for path in ("", "/export")]
            file = await ruth.get(f"/pictures/{picture}")
            return {file.is_success, *(picture in text for text in texts)}

        assert await reaches_ruth() == {False}
        assert [entry["kind"] for entry in await ruth.log()] == ["opening"]
        await gm.play(showing)
        assert await reaches_ruth() == {True}
        await gm.play("GM: undo")
        assert await reaches_ruth() == {False}


@in_a_loop
async def test_a_player_changes_only_their_own_and_can_use_one_again(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        for subject, status in (("Sam", 403), ("the table", 403), ("Owl", 422), ("Nobody", 422)):
            assert (await send(ruth, subject, photo())).status_code == status
        page = await ruth.open("pictures")
        refused = await page.press("Save the picture", files={"file": ("<b>.jpg", b"text")})
        assert "not a picture" in refused.alert
        await page.press("Save the picture", files={"file": ("me.jpg", photo())})
        picture = (await gm.sheet("Ruth"))["picture"]
        assert (await gm.screen())["figures"][0]["picture"] == picture
        await (await ruth.open("pictures")).press("Remove the picture of Ruth")
        assert "picture" not in await gm.sheet("Ruth")
        await (await ruth.open("pictures")).press("Use it again")
        assert (await gm.sheet("Ruth"))["picture"] == picture
        assert (await ruth.get(f"/pictures/{picture}")).headers["content-type"] == "image/webp"


@in_a_loop
async def test_a_full_table_and_a_damaged_export_are_refused(tmp_path, monkeypatch):
    async with visiting(tmp_path, TOWN) as gm:
        await send(gm, "Ruth", photo())
        monkeypatch.setattr(limits, "PICTURES", 1)
        assert (await send(gm, "Sam", photo("blue"))).json()["error"]["code"] == "table-full"
        export = (await gm.get("/export")).json()
        export["pictures"] = dict.fromkeys(export["pictures"], "PHN2Zz4=")
        reply = await gm.http.post("/api/tables", content=json.dumps(export))
        assert "damaged picture" in reply.json()["error"]["message"]


@in_a_loop
async def test_a_backup_holds_the_pictures_and_a_deletion_erases_them(database, tmp_path):
    async with hosting(database) as host:
        table = await new_table(host)
        for subject in ("Ruth", "the table"):  # the same file twice
            await add_picture(
                host, View(await host.table(table), TERMINAL), subject, BytesIO(photo())
            )
        copy_tables(host.store, backup := open_store(str(tmp_path / "backup")))
        assert list(backup.pictures(table).values()) == [kept(photo())]
        await host.delete(table)
        assert host.store.pictures(table) == {}
        backup.close()
