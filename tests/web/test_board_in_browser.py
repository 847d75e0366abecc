"""The board that the browser draws."""

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, PULP
from tests.servers import Server
from tests.web.test_campaign_pages import LURKING

NAMES = ["Ruth", "Sam", "Doc", "June", "Earl", "Owl", "Crow", "Hare", "Fox", "Moth"]
POST = """([path, body]) => fetch(path, {
  method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
})"""


def fight(*sides):
    names = [name for side in sides for name in side]
    return {
        "game": "ill-harvest",
        "characters": [{"name": name, "traits": {"Grit": 4}} for name in names],
        "script": [
            f"GM: conflict blood {' vs '.join(map(', '.join, sides))} -- Who gets the last well?",
            *(f"{name}: bring Grit rolled 6 5 4 3" for name in names),
        ],
    }


def is_uncovered(figure):
    return figure.evaluate("""row => {
      const { x, top, bottom } = row.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) => row.contains(document.elementFromPoint(x + 15, y)));
    }""")


def test_your_own_row_is_above_your_card_and_your_target_keeps_you_there(screens, shared_server):
    table = shared_server.table(fight(NAMES[:2], NAMES[2:4], NAMES[4:5]))
    ruth = screens(shared_server, size={"width": 360, "height": 640}).sit(table, "Ruth")
    expect(ruth.prepare("Ruth", "Challenge", dice=[6]).locator(".commit")).to_be_enabled()
    assert is_uncovered(ruth.figure("Ruth"))
    for _ in range(2):
        ruth.wait()
        ruth.figure("June").get_by_role("button").click()
        expect(ruth.figure("June")).to_have_attribute("data-js-target", "")
    expect(ruth.page.locator("#table")).to_have_attribute("data-tab", "stage")


def test_a_challenge_is_not_left_under_your_own_row(screens, shared_server):
    table = shared_server.table(fight(NAMES[4:], NAMES[:1]))
    ruth = screens(shared_server, size={"width": 360, "height": 640}).sit(table, "Ruth")
    ruth.sees(table.play("Earl: challenge Ruth with 6")["seq"])
    ruth.page.evaluate("new Promise(requestAnimationFrame)")
    assert is_uncovered(ruth.page.locator(".challenge .die"))
    assert is_uncovered(ruth.figure("Ruth"))


def test_a_heros_row_and_sheet_show_all_their_harm(screens, shared_server):
    table = shared_server.table(PULP | {"rules": {"stress": True, "split-stress": True}})
    table.play("GM: threat Baron", "GM: threat Guard", "GM: set Mara nonlethal-stress 1")
    table.play("GM: set Mara scars Flair", "GM: set Mara exile-threat 2")
    mara = screens(shared_server, size={"width": 360, "height": 640}).sit(table, "Mara")
    expect(mara.prepare("Mara", "Roll", "Daring").locator(".commit")).to_be_enabled()
    assert is_uncovered(mara.figure("Mara"))
    expect(mara.figure("Mara")).to_contain_text("Non-lethal 1/")
    expect(mara.figure("Mara")).to_contain_text("Scars 1")
    expect(mara.page.locator(".pools")).to_contain_text("Mara’s Exile 2")

    # The invitation draws the sheets that can be taken in the same way.
    table.play("GM: add Zed {scars: [Flair], luck: 2, traits: [Bold], conditions: [hurt]}")
    zed = mara.page.locator(".sheet", has_text="Zed")

    def sheets():
        expect(zed).to_be_attached()
        return ["".join(x.split()) for x in zed.locator("h3, dl, ul").all_text_contents()]

    at_the_table = sheets()
    mara.page.goto(f"/t/{table.id}/join")
    assert sheets() == at_the_table
    assert "Scar−1" in "".join(at_the_table)


@pytest.mark.slow
def test_the_big_screen_fits_ten_and_follows_the_invitation_and_the_title(screens, tmp_path):
    with Server(tmp_path / "db", env={"FRACAS_PUBLIC_URL": "http://table.local"}) as server:
        table = server.table(fight(NAMES[:5], NAMES[5:]))
        table.play("Ruth: challenge Owl with 6")
        tv = screens(server, size={"width": 1280, "height": 720}).sit(table, "GM")
        tv.page.goto(f"/t/{table.id}/screen")
        for name in NAMES:
            expect(tv.figure(name)).to_be_in_viewport(ratio=0.99)
        code = tv.page.locator(".qr").get_attribute("src")
        table.page("/seats", form={"action": "renew"})
        expect(tv.page.locator(".qr")).not_to_have_attribute("src", code)
        table.page("/options", form={"table-name": "The Last Well"})
        expect(tv.page.locator("h1")).to_have_text("The Last Well")


def test_the_big_screens_picture_makes_room_for_the_words(screens, shared_server):
    tv = screens(shared_server, size={"width": 1280, "height": 800}).open("Open Harlan Crossing")
    table_id = tv.page.url.split("/t/")[1][:12]
    for line in ("add Ruth {traits: {Grit: 2}}", "run The co-op", "Deputy: bring Shotgun"):
        tv.page.evaluate(POST, [f"/api/tables/{table_id}/moves", {"line": line}])
    tv.page.goto(f"/t/{table_id}/screen?invite=false")
    expect(tv.page.locator("#backdrop img")).to_be_in_viewport()
    expect(tv.page.locator(".lately .latest")).to_be_in_viewport(ratio=0.95)


def test_the_table_shows_a_scenes_text_once_and_nothing_of_the_last(screens, shared_server):
    script = ["GM: scene", "GM: conflict cool Tall Man vs Ruth -- Her name?"]
    scenes = [{"title": "Gate", "text": "A hat.", "script": script}]
    table, gm = shared_server.table(LURKING | {"scenes": scenes}), screens(shared_server)
    page = gm.sit(table, "GM").page
    expect(page.locator(".present b")).to_have_text(["Ruth", "Doc"])
    table.play("GM: say -- Old news.", "GM: scene -- Dusk.")
    expect(
        page.locator(".masthead, .pane").get_by_text("Dusk.").filter(visible=True)
    ).to_have_count(1)
    table.play("GM: run Gate")
    expect(page.locator(".stakes, .said")).to_have_text(["Her name?", "A hat."])
    expect(page.locator(".played summary")).to_have_text("Gate played")

    gm.sit(table := shared_server.table(PULP), "GM")
    table.play("GM: threat Flood", "GM: threat Wind", "Mara: roll Ferocity rolled 1 1")
    expect(page.locator(".roll .verdict")).to_have_text("Strong Hit")
    table.play("GM: end won", "GM: scene", "GM: threat Fire")
    expect(page.locator(".roll")).to_have_count(0)


def test_markup_in_anyones_words_is_drawn_as_text(screens, shared_server):
    evil = "<x-evil a='b'>"
    sheet = {"name": evil, "traits": {evil: 1}, "notes": evil, "secret": evil, "npc": True}
    written = {"title": evil, "characters": [sheet], "scenes": [{"title": evil, "text": evil}]}
    table = shared_server.table({"game": "ill-harvest", **written})
    table.play(f'GM: begin "{evil}" with "{evil}" -- {evil}', f"GM: say -- {evil}!")
    page = screens(shared_server).sit(table, "GM").page
    for part in ("h1", "#scene", "#board", "#log", "#sheets", "#scenes", ".secret"):
        expect(page.locator(part)).to_contain_text(evil)
    expect(page.locator("x-evil")).to_have_count(0)


def test_a_page_that_is_out_of_sight_says_so_and_still_follows(screens, shared_server):
    table, sent = shared_server.table(CHALLENGED), []
    doc = screens(shared_server)
    doc.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    doc.sit(table, "Doc").sees(table.play("GM: say -- Dusk.")["seq"])
    while not sent:
        doc.page.wait_for_timeout(20)
    doc.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    doc.sees(table.play("GM: say -- Night.")["seq"])
    assert sent == ["shown", "hidden"]
