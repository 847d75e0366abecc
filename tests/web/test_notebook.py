"""Open pages, links, callouts, the search and typed throws, as the pages offer them."""

import json

from fracas.engine import limits
from fracas.engine.papers.links import Links
from tests.casts import DOC, RUTH, TALL_MAN, TOWN
from tests.store.hosts import in_a_loop
from tests.web.test_campaign_pages import do, page_called, search
from tests.web.visitors import visiting

HIDING = TOWN | {"characters": [RUTH, DOC, TALL_MAN | {"hidden": True, "secret": "Fears salt."}]}


def with_pages(**texts):
    pages = [{"title": title.replace("_", " "), "text": text} for title, text in texts.items()]
    return HIDING | {"notebook": pages}


async def links_on(visitor, title):
    """Each link's words, and the page or the sheet that it opens."""
    found = []
    for link in (await page_called(visitor, title)).html.select(".markdown a"):
        page = "data-page" in link.attrs and await visitor.open(f"notebook/{link['data-page']}")
        found.append((link.text, page.html.h2.text if page else link["data-sheet"]))
    return found


@in_a_loop
async def test_an_edit_is_merged_even_if_the_page_was_renamed_meanwhile(tmp_path):
    async with visiting(tmp_path, HIDING) as gm:
        ruth, doc = await gm.other(gm.tokens["Ruth"]), await gm.other(gm.tokens["Doc"])
        await do(gm, "write", title="Clues", text="Mud\nAsh", open=True)
        was = (await page_called(ruth, "Clues")).html.article
        began = {"key": was["data-key"], "version": was["data-version"], "title": "Clues"}
        await do(gm, "edit", text="Mud\nAsh", **began | {"title": "Leads"})
        assert "notice" not in (await do(ruth, "edit", text="Red mud\nAsh", **began)).json()
        await do(ruth, "jot", key=began["key"], text="A hat")
        assert "both wordings" in (await do(doc, "edit", text="Wet mud\nAsh", **began)).text
        (page,) = (await doc.get()).json()["notebook"]
        assert (page["title"], page["text"]) == ("Leads", "Red mud\nWet mud\nAsh\n\n- A hat")
        assert "Save again to add" in (await do(doc, "write", title="leads", text="Mine")).text
        await do(gm, "close", key=began["key"])
        assert "is not open" in (await do(doc, "edit", text="Late", **began)).text


@in_a_loop
async def test_nothing_says_who_wrote_in_an_open_page(tmp_path, monkeypatch):
    lines = {"title": "Lines", "text": "Not at this table:", "open": True}
    async with visiting(tmp_path, HIDING | {"notebook": [lines]}) as gm:
        ruth, doc = await gm.other(gm.tokens["Ruth"]), await gm.other(gm.tokens["Doc"])
        for each in (ruth, doc, gm):
            await each.play("jot Lines -- Spiders")
        table = await gm.host.table(gm.table)
        stored = table.log.records[-3:]
        alike = [json.loads(each) | {"seq": 0, "at": 0, "events": 0} for each in stored]
        assert alike[0] == alike[1] == alike[2]
        assert not any(word in "".join(stored) for word in ("Ruth", "Doc"))
        for each in (gm, ruth):
            export = json.loads((await each.get("/export")).text)
            made = (await gm.http.post("/api/tables", json=export)).json()
            (page,) = (await gm.host.table(made["id"])).log.papers.notebook
            assert page.open and page.text.count("Spiders") == 3

        monkeypatch.setattr(limits, "LOG_BYTES", table.log.size * 2)
        assert "open pages’ share" in (await ruth.move("jot Lines -- More")).text
        await ruth.play("say -- I can still speak.")
        await gm.play("jot Lines -- More")


@in_a_loop
async def test_links_are_read_as_obsidian_reads_them(tmp_path):
    index = (
        "[[the MILL]] [[The mill|there]] [[Places/The mill.md#Loft]] [[ruth]] [[Room #2]]\n\n"
        "| Who | Where |\n| - | - |\n| [[Ruth\\|her]] | [[The mill|here]] |\n\n"
        "`[[The mill|code]]` [[Nowhere]] [[Old place]]"
    )
    mill = "---\naliases:\n  - Old place\n---\nFlour.\n# Loft\nOwls.\n# Pond\nEels."
    scenario = with_pages(Index=index, The_mill=mill, **{"Room #2": "![[The mill#Loft]]"})
    async with visiting(tmp_path, scenario) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        assert await links_on(ruth, "Index") == [
            ("the MILL", "The mill"),
            ("there", "The mill"),
            ("The mill › Loft", "The mill"),
            ("ruth", "Ruth"),
            ("Room #2", "Room #2"),
            ("her", "Ruth"),
            ("here", "The mill"),
        ]
        assert (await links_on(gm, "Index"))[-1] == ("Old place", "The mill")
        page = await page_called(ruth, "Index")
        assert (page.texts("td"), page.texts("code")) == (["her", "here"], ["[[The mill|code]]"])
        assert (await page_called(ruth, "Room #2")).texts(".embed p") == ["Owls."]


@in_a_loop
async def test_embeds_stop(tmp_path):
    async with visiting(tmp_path, with_pages(Loop="![[Loop]] " * 30)) as gm:
        assert len((await page_called(gm, "Loop")).html.select(".embed")) == limits.EMBEDS


@in_a_loop
async def test_links_follow_renames_and_not_the_next_to_take_the_name(tmp_path):
    scenario = with_pages(Index="[[Mill]] [[Mill|it]] [[Doc]] [[Tall Man]]", Mill="Flour.")
    async with visiting(tmp_path, scenario) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await gm.play("rename Mill as Barn", "rename Barn as Ruin", "note Mill -- A new [[Mill]].")
        await gm.play("set Doc name Eli", "set Tall Man name Voss")
        table = await gm.host.table(gm.table)
        links, index = Links(table.state, table.log.papers), table.log.papers.notebook[0]
        assert links.followed(index) == "[[Ruin]] [[Ruin|it]] [[Eli]] [[Voss|Tall Man]]"
        before = (await ruth.screen())["notebook"]
        await gm.play("reveal Voss")
        assert (await ruth.screen())["notebook"] != before
        assert await links_on(ruth, "Index") == [
            ("Ruin", "Ruin"),
            ("it", "Ruin"),
            ("Eli", "Eli"),
            ("Voss", "Voss"),
        ]
        assert await links_on(ruth, "Mill") == [("Mill", "Mill")]
        export = json.loads((await ruth.get("/export")).text)
        made = (await gm.http.post("/api/tables", json=export)).json()
        kept = (await gm.host.table(made["id"])).log.papers.notebook[0]
        assert kept.text == "[[Ruin]] [[Ruin|it]] [[Eli]] [[Voss]]"
        await gm.play("undo 3")
        assert (await links_on(ruth, "Index"))[2:] == [("Doc", "Doc")]


@in_a_loop
async def test_callouts_are_drawn(tmp_path):
    text = "> [!Warning] Mind *it*\n> Deep.\n> > [!tip]- More\n> > Dive.\n\n> [!note]+\n\n> Said."
    async with visiting(tmp_path, with_pages(Pond=text)) as gm:
        page = await page_called(gm, "Pond")
    drawn = [(c.name, c["data-kind"], c.has_attr("open")) for c in page.html.select(".callout")]
    assert drawn == [
        ("div", "warning", False),
        ("details", "tip", False),
        ("details", "note", True),
    ]
    assert page.texts(".callout-title") == ["Mind it", "More", "Note"]
    assert (page.texts("div details > p"), page.texts("blockquote")) == (["Dive."], ["Said."])


@in_a_loop
async def test_the_gm_finds_scenes_and_secrets_and_players_only_notes(tmp_path):
    async with visiting(tmp_path, HIDING) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await gm.play("prepare Cellar -- Sacks of salt.", "set Doc notes Sells salt")
        await gm.play("set Ruth secret Stole the salt")
        found = await search(gm, "SALT")
        assert [each["data-sheet"] for each in found.html.select("[data-sheet]")] == [
            "Ruth",
            "Doc",
            "Tall Man",
        ]
        assert "Fears salt." in found.texts(".excerpt")
        assert (await gm.open(found.html.a["href"])).texts("#text") == ["Sacks of salt."]
        assert (await search(ruth, "salt")).texts(".contents li") == ["Doc Sells salt"]


@in_a_loop
async def test_the_composer_throws_what_is_typed(tmp_path):
    async with visiting(tmp_path, HIDING) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await do(gm, "throw", who="Doc", text="/r 2d20kh1 - 1d4 Aim: high rolled 4 17 3")
        assert (await ruth.get()).json()["last_throw"] == {"faces": [4, 17, 3], "total": 14}
        assert "2d20kh1-d4 (Aim: high)" in (await ruth.log())[-1]["story"][0]
        await do(gm, "throw", who="Doc", text="d20 privately")
        assert "keep it private" in (await do(gm, "throw", who="Doc", text="d6 secretly")).text
        assert "no-real-dice" in (await do(ruth, "throw", who="Ruth", text="d6 rolled 6")).text
        assert (await ruth.get()).json()["last_throw"]["total"] == 14


@in_a_loop
async def test_a_page_that_would_be_far_larger_drawn_is_shown_as_typed(tmp_path):
    costly = {
        "Short_rows": "|a" * 500 + "\n" + "|-" * 500 + "\n" + "<b>\n" * 500,
        "One_address": f"[a]: https://example.com/{'x' * 2000}\n\n" + "[a] " * 500 + "<b>",
        "Brackets": "[*" * 9000 + "<b>",
    }
    d100 = "|Roll|What|Where|\n|-|-|-|\n" + "|1|*Mud*|[North][map]|\n" * 100
    scenario = with_pages(**costly, Table=f"{d100}\n[map]: https://example.com/{'x' * 200}")
    async with visiting(tmp_path, scenario) as gm:
        for title, text in costly.items():
            page = await page_called(gm, title.replace("_", " "))
            notice, typed = page.html.select(".markdown > *")
            assert "too much Markdown" in notice.text
            assert list(typed.strings) == list(filter(None, text.splitlines()))
        assert len((await page_called(gm, "Table")).html.select("td a")) == 100
