"""Getting players back in, after the address changes or a table is imported."""

import time
from dataclasses import replace

from tests.store.hosts import in_a_loop
from tests.web.visitors import Page, visiting

TOWN = {"game": "ill-harvest", "title": "Town", "characters": [{"name": "Ruth"}, {"name": "Doc"}]}


def move_to(visitor, address):
    state = visitor.app.state
    state.settings = replace(state.settings, public_url=address, address_changed=time.time())


async def news(visitor):
    return "".join((await visitor.open(f"/t/{visitor.table}")).texts(".seats-news"))


async def get_links(visitor):
    path = f"/t/{visitor.table}/seats"
    reply = await visitor.http.post(path, data={"action": "links"}, follow_redirects=True)
    return Page(visitor, reply)


@in_a_loop
async def test_the_gm_is_told_of_a_new_address_and_gets_every_link(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await ruth.play("Ruth: note Diary privately -- XYZZY")
        assert not await news(gm)
        move_to(gm, "https://new.example")
        assert "The address has changed" in await news(gm)
        assert not await news(ruth)
        assert (await get_links(ruth)).reply.status_code == 403

        page = await get_links(gm)
        tokens = {name: page.link(f"Link of {name}") for name in ("Ruth", "Doc")}
        assert page.html.textarea.text.splitlines() == [
            f"{name}: https://new.example/t/{gm.table}#{token}" for name, token in tokens.items()
        ]
        back = await gm.other(tokens["Ruth"])
        assert await back.moves_for() == await ruth.moves_for() == ["Ruth"]
        assert "XYZZY" in (await back.get()).text
        assert not await news(gm)
        assert (await gm.open("seats")).texts(".link-owner")[:2] == ["Ruth is back", "Doc"]

        head = len(await gm.log())
        assert (await get_links(gm)).link("Link of Ruth") == tokens["Ruth"]
        assert len(await gm.log()) == head
        await gm.http.post(f"/t/{gm.table}/seats", data={"action": "reissue", "who": 0})
        assert not (await back.get()).is_success


@in_a_loop
async def test_a_table_that_is_newer_than_the_address_has_no_news(tmp_path):
    async with visiting(tmp_path, TOWN, address_changed=time.time()) as gm:
        assert not await news(gm)
        assert (await gm.open("seats")).texts("#links summary") == ["Every player’s link"]


@in_a_loop
async def test_exports_are_named_for_their_seat_and_an_import_offers_the_invitation(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        whole, hers = (
            await gm.get("/export"),
            await (await gm.other(gm.tokens["Ruth"])).get("/export"),
        )
        assert '"Town.fracas.json"' in whole.headers["content-disposition"]
        assert '"Town as seen by Ruth.fracas.json"' in hers.headers["content-disposition"]
        file = {"file": ("Town.fracas.json", whole.content)}
        page = Page(gm, await gm.http.post("/import", files=file, follow_redirects=True))
        assert "An export holds no seats" in page.texts(".seats-news")[0]
        assert (await gm.open(page.html.select_one(".seats-news a")["href"])).link(
            "Invitation link"
        )


@in_a_loop
async def test_a_browser_with_no_seat_is_sent_to_the_usual_one_first(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        said = " ".join((await (await gm.other()).open(f"/t/{gm.table}")).texts("main p"))
        assert said.index("your usual browser") < said.index("ask the GM")
