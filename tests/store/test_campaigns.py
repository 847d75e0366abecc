"""A whole campaign is exported, imported and played on."""

from tests.store.hosts import in_a_loop
from tests.table.pictures import photo
from tests.web.visitors import Visitor, visiting

TOWN = {
    "game": "ill-harvest",
    "rules": {"foe-sheets": "veiled"},
    "characters": [{"name": name, "traits": {"Grit": 3}} for name in ("Ruth", "Sam")],
}


async def play_episode(gm, number):
    foe, fight = f"Foe{number}", f"GM: conflict cool Ruth vs Sam vs Foe{number}"
    await gm.play(
        f"GM: episode -- Night {number}",
        f"GM: add {foe} {{npc: true, hidden: true, traits: {{Claws: 2}}, secret: XYZZY}}",
        f"GM: add Spy{number} {{npc: true, hidden: true}}",
        f'GM: prepare Scene{number} {{script: ["{fight}"]}} -- It is dark.',
        f"Ruth: note Clue{number} privately -- A key",
        f"Sam: whisper GM -- Plan {number}",
        "Ruth: throw d20 privately",
    )
    for shade, subject in enumerate((foe, f"page Clue{number}", f"scene Scene{number}")):
        picture = photo((number * 50, shade * 100, 0))
        sent = await gm.http.post(f"/api/tables/{gm.table}/pictures?of={subject}", content=picture)
        assert sent.is_success
    await gm.play(
        f"GM: run Scene{number}",
        "Ruth: bring Grit rolled 6 6 6",
        "Sam: bring Grit rolled 1 1 1",
        f"{foe}: bring Claws rolled 2 2",
        "Ruth: side with Sam",
        "GM: end",
    )


async def imported(visitor):
    export = (await visitor.get("/export")).content
    made = (await visitor.http.post("/api/tables", content=export)).json()
    gm = Visitor(visitor.host, made["id"], made["seats"])
    await gm.enter(made["seats"]["GM"])
    return gm


async def all_that_is_seen(visitor):
    return [(await visitor.get(path)).json() for path in ("", "/log", "/export")]


@in_a_loop
async def test_three_episodes_come_back_whole_for_each_seat_and_play_on(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        for number in (1, 2, 3):
            await play_episode(gm, number)
        again = await imported(gm)
        assert await all_that_is_seen(again) == await all_that_is_seen(gm)
        for name in ("Ruth", "Sam"):
            was, now = [await each.other(each.tokens[name]) for each in (gm, again)]
            assert await all_that_is_seen(now) == await all_that_is_seen(was)
        await play_episode(again, 4)
        assert len(gm.host.store.pictures(again.table)) == 12

        ruths = await imported(await gm.other(gm.tokens["Ruth"]))
        assert list((await ruths.get()).json()["characters"]) == [
            "Ruth",
            "Sam",
            "Foe1",
            "Foe2",
            "Foe3",
        ]
        await play_episode(ruths, 4)
