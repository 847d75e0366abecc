"""Links and open pages send a player the same bytes, whatever unseen things lie behind them."""

from types import SimpleNamespace

from fracas.table import table as tables
from tests.secrecy.listening import everything, serving
from tests.secrecy.test_twins import Twins
from tests.store.hosts import in_a_loop
from tests.web.test_campaign_pages import page_called
from tests.web.visitors import Visitor

LINKS = "[[Lurker]] [[The plot|it]] [[The plot#End]] ![[The plot]] ![[Doc.png]] [[Killer]] [[Doc]]"
CAST = [{"name": "Ruth"}, {"name": "Doc"}]
PLAIN = {
    "game": "ill-harvest",
    "characters": CAST,
    "notebook": [{"title": "Clues", "text": f"{LINKS}\n- Mud"}, {"title": "Voss", "text": "Mayor"}],
}
SECRETIVE = PLAIN | {
    "characters": [{"name": "Lurker", "npc": True, "hidden": True, "secret": "Mud"}, *CAST],
    "notebook": [
        {"title": "The plot", "text": "# End\nLurker did it.", "private": True},
        {"title": "Clues", "text": f"---\na: b\n---\n{LINKS}%%[[Voss]]%%\n- Mud<!-- his -->"},
        {"title": "Doc", "text": "A fraud.", "private": True},
        {"title": "Voss", "text": "---\naliases: [Killer]\n---\nMayor"},
        {"title": "Voss did it", "text": "A letter.", "private": True},
    ],
    "scenes": [{"title": "Mud", "text": "Lurker"}],
}


@in_a_loop
async def test_a_link_to_the_unseen_is_a_link_to_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "time", SimpleNamespace(time=lambda: 1_000_000_000))
    async with serving(tmp_path, monkeypatch, PLAIN) as gm:
        made = (await gm.http.post("/api/tables", json=SECRETIVE)).json()
        twin = Visitor(gm.host, made["id"], made["seats"])
        await twin.enter(made["seats"]["GM"])
        twins = Twins([gm, twin], monkeypatch)
        ruths = [await each.other(each.tokens["Ruth"]) for each in twins.gms]
        await twins.play("GM: open Clues")
        key = (await page_called(ruths[0], "Clues")).html.article["data-key"]

        async def pages(ruth):
            drawn = (await ruth.open(f"notebook/{key}")).reply.text
            return {"page": drawn, "version": (await ruth.screen())["notebook"]}

        await twins.check(ruths, pages)
        assert len((await page_called(twin, "Clues")).html.select("a.unseen")) == 5
        for ruth in ruths:
            (began, _) = (await ruth.get()).json()["notebook"]
            await ruth.play("jot Clues -- Perhaps [[Voss did it]]")
            await ruth.play(f"edit Clues from {began['version']} -- {LINKS}\n- Red mud")
        await twin.play("set Lurker name Shade", "rename The plot as Plan", "rename Doc as Fraud")
        await twin.play("rename Voss did it as Letter")
        await twins.play("GM: set Doc name Eli")
        await twins.check(ruths, lambda ruth: everything(ruth, ["Mud", "Shade", "Killer"], [key]))

        # A guess at a private title does not come true when its page is shown under another.
        await gm.play("note Letter privately -- A letter.")
        await twins.play("GM: share Letter")
        await twins.check(ruths, pages)
