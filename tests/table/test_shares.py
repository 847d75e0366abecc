"""What is a seat's stays that seat's, and no seat can take all of a table's room."""

from fracas.engine import limits
from fracas.table import seating
from tests.secrecy.listening import invited
from tests.store.hosts import in_a_loop
from tests.table.pictures import kept, photo
from tests.table.test_pictures import TOWN, send
from tests.web.visitors import visiting


async def everything_read(visitor):
    return "".join([(await visitor.get(path)).text for path in ("", "/log", "/export")])


async def taking(gm, who):
    """A new player, who takes this character."""
    guest = await invited(gm, "guest")
    await (await guest.open("join")).press(f"Play {who}")
    assert await guest.moves_for() == [who]
    return guest


@in_a_loop
async def test_a_spares_next_player_reads_nothing_of_the_last_ones(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ada = await gm.other(gm.tokens["Sam"], gm.tokens["Ruth"])
        written = {"action": "write", "title": "Diary", "text": "XYZZY1", "private": True}
        assert (await ada.http.post(f"/t/{gm.table}/do", json=written)).is_success
        await ada.play("Ruth: note Plan privately -- XYZZY2", "Sam: whisper GM -- XYZZY3")
        await gm.play("GM: whisper Sam -- XYZZY4")
        await ada.play("Sam: throw d20 privately")
        await gm.host.change(gm.table, lambda table: seating.revoke(table, 1))
        stranger = await taking(gm, "Sam")
        await gm.play("GM: undo 4", "GM: redo")

        assert "XYZZY" not in await everything_read(stranger)
        assert (await stranger.get()).json()["last_throw"] is None
        assert "whispers" not in await everything_read(stranger)
        read = await everything_read(ada)
        assert all(f"XYZZY{number}" in read for number in (1, 2, 3, 4))

        await gm.play("GM: whisper Sam -- PLUGH")
        await stranger.play("Sam: note Diary privately -- PLUGH")
        assert "PLUGH" not in await everything_read(ada)

        made = (await gm.http.post("/api/tables", content=(await gm.get("/export")).content)).json()
        gm.table = made["id"]
        assert "XYZZY" not in await everything_read(await gm.other(made["seats"]["Sam"]))
        assert "XYZZY1" in await everything_read(await gm.other(made["seats"]["Ruth"]))


@in_a_loop
async def test_a_page_stays_with_its_seat_when_its_character_is_undone_or_retired(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ada = await invited(gm, "guest")
        await ada.http.post(f"/t/{gm.table}/join", data={"name": "Eli"})
        await ada.play("Eli: note Diary privately -- XYZZY")
        await gm.play("GM: undo", "GM: redo")
        assert await ada.moves_for() == ["Eli"]
        await gm.play("GM: retire Eli")
        assert "XYZZY" in (await ada.get()).text
        await gm.play("GM: undo 3", "GM: add Cy")
        assert "XYZZY" in (await ada.get()).text
        assert "XYZZY" not in await everything_read(await taking(gm, "Cy"))


@in_a_loop
async def test_one_seat_cannot_fill_the_log_and_the_gm_can_mend_a_full_one(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 120_000)
    async with visiting(tmp_path, TOWN) as gm:
        ruth, sam = [await gm.other(gm.tokens[name]) for name in ("Ruth", "Sam")]
        replies = [await ruth.move(f"Ruth: chat -- {'a' * 4000}") for _ in range(4)]
        assert [each.is_success for each in replies] == [True, True, True, False]
        assert "Your seat’s share" in replies[-1].text
        await sam.play("Sam: say -- Still room.")
        await gm.play("Ruth: say -- The GM moves for her.")
        monkeypatch.setattr(limits, "LOG_BYTES", 1)
        assert "Save the cast" in (await gm.move("GM: say -- More")).text
        await gm.play("GM: undo", "GM: redo", "GM: set Ruth cool 1")


@in_a_loop
async def test_the_room_of_replaced_pictures_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", 3)
    async with visiting(tmp_path, TOWN) as gm:
        for colour in ("red", "green", "blue"):
            await send(gm, "page Map", photo(colour))
        assert "Erase unused ones" in (await send(gm, "page Map", photo("pink"))).text
        room = (await gm.get("/pictures")).json()
        assert sorted(each["in_use"] for each in room["pictures"]) == [False, False, True]
        assert room["used"] == sum(map(len, gm.host.store.pictures(gm.table).values()))
        used = next(each["id"] for each in room["pictures"] if each["in_use"])
        assert not (await gm.move(f"GM: erase {used}")).is_success

        page = await gm.open("pictures")
        await page.press(page.texts("#room button")[0])
        assert list(gm.host.store.pictures(gm.table)) == [used]
        assert list((await gm.get("/export")).json()["pictures"]) == [used]
        await gm.play("GM: restore Map")
        assert "picture" not in (await gm.get()).json()["notebook"][0]
        assert (await send(gm, "page Map", photo("pink"))).is_success


@in_a_loop
async def test_one_seat_cannot_take_all_the_room_for_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_BYTES", len(kept(photo())) * 18)
    async with visiting(tmp_path, TOWN) as gm:
        ruth, sam = [await gm.other(gm.tokens[name]) for name in ("Ruth", "Sam")]
        assert (await send(ruth, "Ruth", photo())).is_success
        assert "Your seat’s share" in (await send(ruth, "Ruth", photo("blue"))).text
        assert (await send(sam, "Sam", photo("green"))).is_success
        await ruth.play("Ruth: picture Ruth as none")
        assert not (await sam.move("Sam: erase unused")).is_success
        await ruth.play("Ruth: erase unused")
        assert (await send(ruth, "Ruth", photo("blue"))).is_success


@in_a_loop
async def test_no_scene_and_no_undo_takes_a_picture_away(tmp_path):
    async def shown():
        state = (await gm.get()).json()
        return state.get("picture"), state["characters"]["Ruth"].get("picture")

    async with visiting(tmp_path, TOWN) as gm:
        await gm.play("GM: say -- Dusk.", "GM: prepare Yard -- Wet.")
        await send(gm, "the table", photo())
        await send(gm, "Ruth", photo("green"))
        own = await shown()
        barn = (await send(gm, "scene Barn", photo("blue"))).json()["scenes"][0]["picture"]
        await gm.play("GM: run Barn")
        assert await shown() == (barn, own[1])
        for line in ("GM: run Yard", "GM: undo 3"):
            await gm.play(line)
            assert await shown() == own and all(own)
