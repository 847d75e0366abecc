"""Making tables, and who sits at them."""

import asyncio
import time

import pytest

from tests.casts import TOWN
from tests.store.hosts import SCENARIO, in_a_loop
from tests.web.visitors import visiting


async def with_june_free(gm):
    await (await gm.open("seats")).press("Revoke June")
    return await gm.open("seats")


async def joins(gm, button, **typed):
    guest = await gm.other((await gm.open("seats")).link("Invitation link"))
    await (await guest.open("join")).press(button, **typed)
    return guest


@pytest.mark.parametrize(
    ("path", "button", "files"),
    [
        ("/", "Open The campfire", None),
        ("/", "Import", {"file": ("a.yaml", SCENARIO + b"\nscript: ['GM: scene']")}),
        ("/new/turbopulp", "Make the table", None),
        ("cast", "Make the table", None),
    ],
)
@in_a_loop
async def test_a_double_tap_makes_one_table_and_a_fresh_form_another(tmp_path, path, button, files):
    async with visiting(tmp_path) as gm:

        async def form():
            if path != "cast":
                return await gm.open(path)
            cast = {"file": ("cast.csv", b"Name,Traits\nRuth,Stubborn 3")}
            return await (await gm.open("/")).press("Import", cast)

        page = await form()
        taps = await asyncio.gather(*(page.press(button, files) for _ in range(2)))
        taps.append(await page.press(button, files))
        assert len({tap.reply.headers["location"] for tap in taps}) == 1
        assert len(gm.host.store.headings()) == 1
        await (await form()).press(button, files)
        assert len((await gm.open("/")).texts(".mine > li")) == 2


@in_a_loop
async def test_each_form_on_the_front_page_makes_one_table_of_its_own(tmp_path):
    async with visiting(tmp_path) as gm:
        page = await gm.open("/")
        buttons = page.texts("form[method=post]:not([enctype]) button")
        made = [(await page.press(b)).reply.headers["location"] for b in buttons for _ in range(2)]
        assert made[::2] == made[1::2]
        pressed = (page.form(button)[0] for button in buttons)
        starts = {each.get("formaction") or each.find_parent("form")["action"] for each in pressed}
        assert len(set(made)) == len(starts) > 1


@in_a_loop
async def test_the_front_page_says_who_plays_and_when_it_last_moved(tmp_path, monkeypatch):
    async with visiting(tmp_path, TOWN) as gm:
        await with_june_free(gm)
        (card,) = (await gm.open("/")).texts(".mine > li")
        assert "With Ruth and Doc GM" in card
        assert card.endswith("started just now")
        await gm.play("GM: scene")
        later = time.time() + 3.5 * 3600
        monkeypatch.setattr(time, "time", lambda: later)
        assert (await gm.open("/")).texts(".mine > li")[0].endswith("last move 3 hours ago")


@in_a_loop
async def test_a_stale_form_evicts_nobody(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        seated, free = await gm.open("seats"), await with_june_free(gm)
        newcomer = await joins(gm, "Play June")
        stale = [
            (free, "Make a link for June"),
            (seated, "Reissue for June"),
            (seated, "Revoke June"),
        ]
        for page, button in stale:
            assert "Somebody has just taken" in (await page.press(button)).alert
            assert await newcomer.moves_for() == ["June"]


@in_a_loop
async def test_a_reissued_link_outlives_a_double_tap_and_a_reload(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        page = await gm.open("seats")
        taps = [await page.press("Reissue for Ruth") for _ in range(2)]
        (link,) = {(await tap.follow()).link("Link for Ruth") for tap in taps * 2}
        assert await (await gm.other(link)).moves_for() == ["Ruth"]
        assert (await gm.enter(gm.tokens["Ruth"])).status_code == 401
        assert (
            link not in (await (await gm.other(gm.tokens["Doc"])).open("seats?link=0")).reply.text
        )


@pytest.mark.parametrize(
    ("lines", "button"),
    [
        (["GM: retire Newt"], "Revoke the player of Newt"),
        (["GM: undo"], "Revoke the player whose character was undone"),
        (["GM: undo", "GM: add Heir"], "Revoke the player whose character was undone"),
    ],
)
@in_a_loop
async def test_a_player_with_no_character_can_be_revoked(tmp_path, lines, button):
    async with visiting(tmp_path, TOWN) as gm:
        newt = await joins(gm, "Join the table", name="Newt")
        await gm.play(*lines)
        assert (await newt.get()).status_code == 200
        await (await gm.open("seats")).press(button)
        assert (await newt.get()).status_code == 401


@in_a_loop
async def test_one_who_has_just_taken_another_character_is_not_dismissed(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        await gm.play("GM: retire Ruth")
        page, player = await gm.open("seats"), await gm.other(gm.tokens["Ruth"])
        form = await player.open("join")
        for _ in range(2):
            assert (await form.press("Join the table", name="Newt")).reply.status_code == 303
        assert "has a character now" in (await page.press("Revoke the player of Ruth")).alert
        assert await player.moves_for() == ["Newt"]


@in_a_loop
async def test_a_second_link_keeps_the_first_and_gives_its_owner_nothing(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth, doc = gm.tokens["Ruth"], gm.tokens["Doc"]
        both = await gm.other(ruth, doc, doc, ruth)
        assert [entry["story"] for entry in (await gm.log())[1:]] == [
            ["The player of Ruth also plays Doc."]
        ]
        assert await both.moves_for() == ["Ruth", "Doc"]
        assert await (await gm.other(doc)).moves_for() == ["Doc"]
        await (await gm.open("seats")).press("Reissue for Doc")
        assert await both.moves_for() == ["Ruth"]
        assert (await gm.enter(doc)).status_code == 401


@in_a_loop
async def test_of_two_characters_reissue_keeps_both_and_revoke_frees_one(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        await with_june_free(gm)
        await (await (await gm.other(gm.tokens["Ruth"])).open("join")).press("Play June")
        page = await (await (await gm.open("seats")).press("Reissue for Ruth")).follow()
        both = await gm.other(page.link("Link for Ruth"))
        assert await both.moves_for() == ["Ruth", "June"]
        assert "They keep Ruth." in page.form("Revoke June")[0]["data-confirm"]
        await page.press("Revoke June")
        assert await both.moves_for() == ["Ruth"]
        await (await gm.open("seats")).press("Revoke Ruth")
        assert (await both.get()).status_code == 401
