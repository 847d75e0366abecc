"""The recap's pictures, Previously and the mending of lines, as each seat is given them."""

from base64 import b64encode

from tests.casts import RUTH, TALL_MAN
from tests.store.hosts import in_a_loop
from tests.table.pictures import photo
from tests.web.visitors import visiting

TOWN = {"game": "ill-harvest", "title": "Town", "characters": [RUTH, TALL_MAN, {"name": "Doc"}]}


async def post(visitor, path, **fields):
    return await visitor.http.post(f"/t/{visitor.table}/{path}", json=fields)


@in_a_loop
async def test_a_scenes_picture_stays_in_a_players_recap_until_the_scene_is_undone(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await gm.play("GM: prepare Dusk -- Dark.", "GM: prepare Dawn -- Light.")
        sending = {"params": {"of": "scene Dusk"}, "content": photo()}
        await gm.http.post(f"/api/tables/{gm.table}/pictures", **sending)
        await gm.play("GM: run Dusk", "GM: run Dawn")
        page = await ruth.open("recap")
        assert [each.name for each in page.html.select(".book > :is(h3, img, .prose)")] == [
            *("h3", "img", "p", "h3", "p")
        ]
        assert page.texts(".contents a") == ["Episode 1", "Dusk", "Dawn"]
        picture = await ruth.http.get(address := page.html.select_one(".book > img")["src"])
        assert b64encode(picture.content).decode() in (await ruth.open("recap.md")).reply.text
        await gm.play("GM: undo 2")
        assert (await ruth.http.get(address)).status_code == 404


@in_a_loop
async def test_previously_is_sent_until_it_is_seen_and_the_next_is_the_gms_alone(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        await gm.play("GM: begin The co-op -- New bread.")
        assert (await gm.open("previously?ahead=true")).texts("textarea") == [
            "The co-op: New bread."
        ]
        await post(gm, "previously", text="The co-op: <b>Bread</b>", ahead=True)
        assert "Bread" not in (await ruth.open("previously?ahead=true")).reply.text
        assert (await ruth.open("previously?seen=0")).reply.status_code == 204
        await gm.play("GM: episode")
        page = await ruth.open("previously?seen=0")
        assert page.texts(".recalled p") == ["The co-op <b>Bread</b>"]
        occasion = page.html.dialog["data-occasion"]
        assert (await ruth.open(f"previously?seen={occasion}")).reply.status_code == 204
        assert (await ruth.open("previously")).reply.text == page.reply.text


@in_a_loop
async def test_a_line_is_given_to_and_changed_by_its_author_and_the_gm_alone(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth, doc, stranger = [
            await gm.other(*t) for t in ([gm.tokens["Ruth"]], [gm.tokens["Doc"]], [])
        ]
        await ruth.play("Ruth: say -- Helo.")
        assert (await stranger.open("lines/1")).reply.status_code == 401
        assert (await doc.open("lines/1")).reply.json() == []
        for other in (doc, stranger):
            assert (await post(other, "lines/1", words="Mine.")).is_client_error
        assert (await post(gm, "lines/1?as=player:Ruth", words="Mine.")).is_client_error
        await post(ruth, "lines/1", words="Hello.")
        assert (await ruth.open("lines/1")).reply.json() == [
            {"part": 0, "words": "Hello.", "before": "Helo."}
        ]
        update = (await doc.open("update?after=1")).reply.json()
        assert [each.get("narration") for each in update["entries"]] == ["Hello.", None]
        await post(gm, "lines/1", words="")
        found = await doc.http.post(f"/t/{gm.table}/search", data={"words": "hel"})
        read = [found, await ruth.get("/log"), (await ruth.open("lines/1")).reply]
        assert ["Hel" in each.text for each in read] == [False] * 3
        assert [len((await v.open("recap")).texts(".struck")) for v in (gm, ruth, doc)] == [1, 1, 0]
