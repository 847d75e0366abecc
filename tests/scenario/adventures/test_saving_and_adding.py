"""Saving a table's adventure, and adding one to a table."""

import json

import pytest

from fracas.engine import limits
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import parse_scenario
from tests.scenario.adventures.packing import FILES, on_disk, state_of, unpacked, zipped
from tests.servers import fracas
from tests.store.hosts import in_a_loop
from tests.table.pictures import photo
from tests.web.visitors import visiting

PARTY = {"game": "ill-harvest", "characters": ["Ruth Amsel", "Doc"]}


async def add(gm, data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return await gm.http.post(f"/api/tables/{gm.table}/adventure", content=data)


async def saved(gm):
    return (await gm.get("/adventure")).content


async def all_that_is_seen(visitor):
    state, log = (await visitor.get()).json(), await visitor.log()
    return state, [each | {"at": None} for each in log]


@in_a_loop
async def test_play_leaves_no_mark_on_a_saved_adventure(tmp_path):
    async with visiting(tmp_path, PARTY) as gm:
        await add(gm, zipped(FILES))
        before, ruth = await saved(gm), await gm.other(gm.tokens["Ruth Amsel"])
        await ruth.play("note Diary privately -- XYZZY", "note Song -- XYZZY", "say -- XYZZY")
        await ruth.play("jot Clues -- XYZZY")
        await ruth.http.post(f"/api/tables/{gm.table}/pictures?of=Ruth", content=photo("pink"))
        await gm.play("run At the elevator", "end")
        await gm.play("set Tall Man blood 1", "set Tall Man pain 2")
        await gm.play("set Voss status dead", "retire Voss", "retire Doc")
        assert await saved(gm) == before


@in_a_loop
async def test_it_has_the_gms_rewrites_and_runs_with_another_party(tmp_path):
    async with visiting(tmp_path, PARTY) as gm:
        await add(gm, zipped(FILES))
        await gm.play("reveal Tall Man", "set Tall Man {blood: 2/5, secret: He lies.}")
        await gm.play("set Tall Man trait Hat 2", "set Tall Man name The Buyer")
        await gm.play(
            "set Voss cool 9", "undo", "add Slip {npc: true, hidden: true}", "retire Slip"
        )
        await gm.play('prepare Dog {script: ["GM: add Rex {npc: true}"]}', "run Dog")
        data, pictures = await saved(gm), parse_scenario(zipped(FILES)).pictures
    async with visiting(tmp_path) as gm:
        made = (await gm.http.post("/api/tables", content=data)).json()
        gm.table = made["id"]
        await gm.enter(made["seats"]["GM"])
        state = (await gm.get()).json()
        assert (list(made["seats"]), list(state["characters"])) == (
            ["GM"],
            ["The Buyer", "Mrs Voss"],
        )
        buyer = state["characters"]["The Buyer"]
        assert (buyer["hidden"], buyer["blood"], buyer["secret"]) == (True, 5, "He lies.")
        assert parse_scenario(data).characters[0]["traits"] == {"Patient": "4", "Hat": "2"}
        assert state["characters"]["Mrs Voss"]["cool"] == 3
        assert "[[The Buyer" in state["notebook"][0]["text"]
        assert (await gm.get(f"/pictures/{buyer['picture']}")).content == pictures[buyer["picture"]]
        await gm.play("add Ada", "add Bo", "run Dog", "run At the elevator")
        assert (await gm.get()).json()["sides"] == [["The Buyer"], ["Ada", "Bo"]]


@pytest.mark.parametrize(
    ("move", "kept"),
    [
        (
            "GM: conflict cool Owl vs Ruth, Doc -- Well?",
            "GM: conflict cool Owl vs the players -- Well?",
        ),
        ("GM: conflict cool Doc, Cat and Ruth vs Owl", "GM: conflict cool the players, Cat vs Owl"),
        (
            "(2 players) GM: conflict cool Owl vs Doc",
            "(2 players) GM: conflict cool Owl vs the players",
        ),
        ("GM: conflict cool Ruth vs Owl, Doc", None),
        ("GM: conflict cool Ruth vs the players", None),
        ("GM: set Ruth cool 1", None),
        ("GM: leave Doc", None),
        ("Ruth: say -- Hello.", None),
        ("GM: share Song", None),
    ],
)
@in_a_loop
async def test_a_scene_names_none_of_the_first_party(tmp_path, move, kept):
    cast = [*PARTY["characters"], {"name": "Owl", "npc": True}, {"name": "Cat", "npc": True}]
    scenes = [{"title": "Barn", "text": "Ruth is late.", "cast": ["Doc", "Owl"], "script": [move]}]
    notebook = [{"title": "Song", "text": "La.", "author": "Doc"}]
    async with visiting(
        tmp_path, PARTY | {"characters": cast, "scenes": scenes, "notebook": notebook}
    ) as gm:
        await gm.play("retire Doc")
        (scene,) = state_of(await saved(gm))["scenes"]
        assert (scene["cast"], scene["script"]) == (["the players", "Owl"], [kept] if kept else [])
        changed, named = (await gm.open("adventure")).texts("#saving li")
        assert ("now says “the players”" if kept else "is left out") in changed
        assert named == "The scene “Barn” names Ruth, whom another group will not know."


@in_a_loop
async def test_a_saved_cast_has_nothing_that_a_player_kept_private(tmp_path):
    async with visiting(tmp_path, PARTY) as gm:
        await gm.play("Doc: note Diary privately -- XYZZY", "Doc: note Song -- La. %% XYZZY %%")
        cast = (await gm.open("cast.yaml")).reply.content
        assert [(p["title"], p["text"]) for p in state_of(cast)["notebook"]] == [("Song", "La.")]


@in_a_loop
async def test_clashes_are_numbered_and_scenes_and_links_follow(tmp_path):
    async with visiting(tmp_path, PARTY) as gm:
        first = (await add(gm, zipped(FILES))).json()
        assert (first["added"], first["warnings"]) == ("2 characters, 2 pages and 1 scene", [])
        ruth = await gm.other(gm.tokens["Ruth Amsel"])
        seen = await all_that_is_seen(ruth)
        assert list(seen[0]["characters"]) == ["Ruth Amsel", "Doc", "Mrs Voss"]
        assert not any(word in str(seen) for word in ("Tall", "Letter", "elevator"))

        second = (await add(gm, zipped(FILES))).json()
        assert len(second["warnings"]) == 5
        assert await all_that_is_seen(ruth) == seen
        assert second["notebook"][:2] + second["scenes"][:1] == first["notebook"] + first["scenes"]
        assert second["notebook"][2]["text"] == "Ask [[The Tall Man 2|The Tall Man]]."
        await gm.play("run At the elevator 2")
        state = (await ruth.get()).json()
        assert state["sides"] == [["The Tall Man 2"], ["Ruth Amsel", "Doc"]]
        assert [page["title"] for page in state["notebook"]] == ["Clues", "Letter 2"]
        assert "Mrs Voss 2" in state["this_scene"]["present"]


@in_a_loop
async def test_a_page_that_an_added_scene_writes_replaces_none(tmp_path):
    script = ["(2+ players) GM: note old map privately -- South.", "GM: share Old map"]
    coming = {"game": "ill-harvest", "scenes": [{"title": "Attic", "script": script}]}
    own = {"title": "Old map", "text": "North.", "private": True}
    async with visiting(tmp_path, PARTY | {"notebook": [own]}) as gm:
        assert "“old map 2”" in (await add(gm, coming)).json()["warnings"][0]
        await gm.play("run Attic")
        written = {"title": "old map 2", "text": "South.", "private": False}
        assert (await gm.get()).json()["notebook"] == [own, written]


@in_a_loop
async def test_players_get_no_picture_of_what_is_hidden(tmp_path):
    async with visiting(tmp_path, PARTY) as gm:
        await add(gm, zipped(FILES))
        doc, kept = await gm.other(gm.tokens["Doc"]), (await gm.get("/pictures")).json()["pictures"]
        assert len(kept) == 3
        assert {(await doc.get(f"/pictures/{each['id']}")).status_code for each in kept} == {404}


@pytest.mark.parametrize(
    ("limit", "why"), [("SCENES", "Nothing was added"), ("PICTURES", "A table keeps at most")]
)
@in_a_loop
async def test_nothing_is_half_added(tmp_path, monkeypatch, limit, why):
    scenes = [{"title": f"Scene {n}", "text": "Dusk."} for n in range(4)]
    async with visiting(tmp_path, PARTY | {"scenes": scenes}) as gm:
        for colour in ("pink", "grey"):
            await gm.http.post(f"/api/tables/{gm.table}/pictures?of=Doc", content=photo(colour))
        before = (await gm.get("/export")).content
        monkeypatch.setattr(limits, limit, 4)
        assert why in (await add(gm, zipped(FILES))).json()["error"]["message"]
        assert "is for TurboPulp" in (await add(gm, {"game": "turbopulp"})).text
        assert "nothing to add" in (await add(gm, PARTY)).text
        assert "whole table’s export" in (await add(gm, before)).text
        assert (await gm.get("/export")).content == before


@in_a_loop
async def test_the_page_takes_a_picked_folder_once(tmp_path):
    vault = {"Vault/Inn.md": b"![[inn.png]] Warm.", "Vault/art/inn.png": photo()}
    files = [("folder", each) for each in vault.items()]
    async with visiting(tmp_path, PARTY) as gm:
        page = await gm.open("adventure")
        assert "Choose a file" in (await page.press("Add")).alert
        for said in ("Added 1 page", "Added nothing more"):
            assert (await page.press("Add", files)).texts("#added h2") == [said]
        (inn,) = (await gm.get()).json()["notebook"]
        assert (inn["title"], inn["text"], inn["private"]) == ("Inn", "Warm.", True)
        assert (await gm.get(f"/pictures/{inn['picture']}")).is_success


@in_a_loop
async def test_the_scene_form_picks_handouts_a_picture_a_cast_and_the_players(tmp_path):
    foe = {"name": "Owl", "npc": True}
    alone = {
        "game": "ill-harvest",
        "characters": [foe],
        "notebook": [{"title": "Map", "private": True}],
    }
    picks = {"0.kind": "Cool", "0.side": "Owl", "0.others": "the players"}
    async with visiting(tmp_path, alone) as gm:
        form = await gm.open("scene")
        assert [box["value"] for box in form.html.select("[name='0.others']")] == [
            "the players",
            "Owl",
        ]
        typed = {"title": "The trap", "name": "The barn", "cast": "Owl", "handouts": "Map"}
        bad = await form.press("Save the scene", {"file": ("a.png", b"?")}, **typed, **picks)
        assert "not a picture" in bad.alert
        await form.press("Save the scene", {"file": ("a.png", photo())}, **typed, **picks)
        (scene,) = (await gm.get()).json()["scenes"]
        assert scene["script"] == ["GM: share Map", "GM: conflict cool Owl vs the players"]
        assert (scene["name"], scene["cast"]) == ("The barn", ["Owl"])
        assert (await gm.get(f"/pictures/{scene['picture']}")).is_success
        form = await gm.open("scene?key=0")
        assert form.texts("#before") == [""]
        await form.press("Save the scene", text="Hay.")
        assert (await gm.get()).json()["scenes"] == [scene | {"text": "Hay."}]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["harlan-crossing", "sky-reliquary"])
@in_a_loop
async def test_a_bundled_evening_is_saved_and_imported_unchanged(tmp_path, name):
    async with visiting(tmp_path) as gm:
        gm.table = (await gm.http.post(f"/open/{name}")).headers["location"].split("/")[2]
        data, state = await saved(gm), (await gm.get()).json()
        made = await gm.http.post("/import", files={"file": ("evening.zip", data)})
        gm.table = made.headers["location"].split("/")[2]
        assert (await gm.get()).json() == state
        assert parse_scenario(data).pictures == bundled()[name].scenario.pictures


@pytest.mark.slow
def test_the_commands(tmp_path):
    folder, db = on_disk(tmp_path / "elevator", FILES), ("--db", tmp_path / "db")
    assert json.loads(fracas("run", folder, "--json"))["title"] == "The elevator"
    fracas("import", folder, *db)
    fracas("save", "elevator", tmp_path / "saved.zip", *db)
    assert sorted(unpacked((tmp_path / "saved.zip").read_bytes()))[:2] == [
        "adventure.yaml",
        "art/at-the-elevator.webp",
    ]
    assert "“Letter” is “Letter 2”" in fracas("add", "elevator", tmp_path / "saved.zip", *db)
    vault = on_disk(tmp_path / "vault", {"Inn.md": "Warm."})
    assert "Added 1 page" in fracas("add", "elevator", vault, *db)
    assert "no scenario file" in fracas("run", vault, status=2)
