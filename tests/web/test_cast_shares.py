"""No player can fill the cast."""

from fracas.engine import limits
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting


def town(players=0, foes=0):
    cast = [{"name": f"Hand {n}"} for n in range(players)]
    cast += [{"name": f"Crow {n}", "npc": True} for n in range(foes)]
    return {"game": "ill-harvest", "characters": cast}


async def invited(gm):
    page = await gm.open("seats")
    return await gm.other(page.link("Invitation link"))


async def makes(player, name):
    reply = await player.http.post(f"/t/{player.table}/join", data={"name": name})
    return reply.status_code == 303


@in_a_loop
async def test_one_player_makes_five_and_leaves_room_for_the_next(tmp_path):
    async with visiting(tmp_path, town()) as gm:
        ada = await invited(gm)
        assert [await makes(ada, f"Ada {n}") for n in range(6)] == [True] * 5 + [False]
        assert "has 5 characters" in (await ada.open("join")).texts("#no-room")[0]
        assert await makes(await invited(gm), "Bo")

        await gm.play("GM: retire Ada 0")
        assert await makes(ada, "Ada 5")
        await gm.play("GM: add Cy")
        await (await ada.open("join")).press("Play Cy")
        assert "Cy" in await ada.moves_for()


@in_a_loop
async def test_the_invitation_stops_at_thirty_however_many_seats_it_gives(tmp_path):
    async with visiting(tmp_path, town(players=limits.PLAYER_CHARACTERS - 1)) as gm:
        late = await invited(gm)
        form = await late.open("join")
        assert await makes(await invited(gm), "Ada")
        refused = await form.press("Join the table", name="Bo")
        assert "once there are 30" in refused.alert
        assert refused.html.find(id="field-name")["value"] == "Bo"

        await gm.play("GM: retire Ada")
        assert await makes(late, "Bo")
        await gm.play("GM: add Cy")


@in_a_loop
async def test_the_last_places_are_the_gms(tmp_path):
    async with visiting(tmp_path, town(foes=limits.CHARACTERS - limits.GM_PLACES - 1)) as gm:
        ada = await invited(gm)
        assert [await makes(ada, name) for name in ("Ada", "Bo")] == [True, False]
        await gm.play("GM: add Bo")
