import json
from io import BytesIO

import pytest
from PIL import Image

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.scenario.pictures import WIDE, encode
from fracas.store.copying import copy_tables
from fracas.store.opening import open_store
from fracas.table.pictures.album import add_picture
from fracas.table.seats import TERMINAL
from fracas.table.view import View
from tests.store.hosts import hosting, in_a_loop, new_table
from tests.table.pictures import from_a_phone, photo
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


def test_a_phones_picture_is_made_upright_and_small_and_forgets_where_it_was_taken():
    sent = from_a_phone()
    kept = encode(sent, WIDE)
    opened = Image.open(BytesIO(kept))
    assert (opened.format, opened.size, dict(opened.getexif())) == ("WEBP", (1200, 1600), {})
    assert b"XYZZY" in sent and b"XYZZY" not in kept


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "pixel"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (0, 0, 0, 0)),
        ("PNG", "I;16", 32768, (128, 128, 128)),
        ("JPEG", "CMYK", (0, 0, 0, 0), (255, 255, 255)),
        ("GIF", "P", (0, 0, 255), (0, 0, 255)),
        ("AVIF", "RGB", "black", (0, 0, 0)),
    ],
)
def test_each_kind_keeps_its_colour(kind, mode, colour, pixel):
    kept = Image.open(BytesIO(encode(photo(colour, kind=kind, mode=mode), WIDE)))
    assert kept.getpixel((5, 5)) == pytest.approx(pixel, abs=4)


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (b"", "not a picture"),
        (b"<svg onload='alert(1)'/>", "not a picture"),
        (photo(size=(900, 900))[:2000], "cut off"),
        (photo(0, (9000, 9000), "PNG", "1"), "64 megapixels"),
        (bytes(limits.PICTURE_BYTES + 1), "25 MB"),
    ],
    ids=["empty", "svg", "cut", "pixels", "bytes"],
)
def test_what_is_no_picture_or_too_large_is_refused(sent, why):
    with pytest.raises(Refusal, match=why):
        encode(sent, WIDE)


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
            await add_picture(host, View(await host.table(table), TERMINAL), subject, photo())
        copy_tables(host.store, backup := open_store(str(tmp_path / "backup")))
        assert list(backup.pictures(table).values()) == [encode(photo(), WIDE)]
        await host.delete(table)
        assert host.store.pictures(table) == {}
        backup.close()
