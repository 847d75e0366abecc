"""The Alerts page and the front page, as the GM and a player use them."""

import pytest
from playwright.sync_api import expect

from tests.alerts.test_outbox import FIGHT, TOWN, ruth_alerted
from tests.alerts.test_servers import serving
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting


@in_a_loop
async def test_a_nudge_says_whether_it_reached_anyone(database, service):
    async with ruth_alerted(database, service) as (gm, ruth, _):
        assert (await gm.open("alerts")).texts("#players-card .row") == [
            "Ruth has alerts on",
            "Sam has no alerts",
        ]
        assert not (await ruth.open("alerts")).texts("#players-card, #reminder-card, #story-card")
        await gm.play(FIGHT)
        page = await gm.open("alerts")
        for button, news in (("Nudge Ruth", "by their alerts"), ("Nudge Sam", "no alerts")):
            after = await (await page.press(button)).follow()
            assert news in after.texts("#players-card [role=status]")[0]
        await gm.play("Sam: bring Grit")
        assert "not waiting" in (await page.press("Nudge Sam")).alert


@in_a_loop
async def test_the_gm_sets_the_reminder(database, service):
    async with ruth_alerted(database, service) as (gm, ruth, _):
        await gm.play(FIGHT, "GM: rule remind-after 5")
        page = await gm.open("alerts")
        assert page.texts("option[selected]") == ["after 5 hours"]
        assert "720" in (await page.press("Save: the reminder", hours="721")).alert
        await page.press("Save: the reminder", hours="24")
        assert "again after 24 hours" in (await ruth.open("alerts")).reply.text


@in_a_loop
async def test_a_tab_that_is_out_of_sight_is_not_looking(database, service):
    async with ruth_alerted(database, service) as (gm, ruth, _):
        (seat,) = (each for each in (await gm.host.table(gm.table)).seats if each.receivers)
        await ruth.open("update?after=0&in_sight=false")
        await ruth.open("update?after=0&as=spectator")  # as a big screen asks
        assert not gm.app.state.streams.presence.is_looking(seat)
        await ruth.open("update?after=0")
        assert gm.app.state.streams.presence.is_looking(seat)


@in_a_loop
async def test_the_front_page_lists_first_the_tables_that_await_you(tmp_path):
    async with visiting(tmp_path, TOWN) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        newer = (await gm.http.post("/api/tables", json=TOWN | {"title": "Farm"})).json()
        await ruth.http.post(f"/t/{newer['id']}/enter", data={"token": newer["seats"]["Ruth"]})
        await gm.play(FIGHT)
        page = await ruth.open("/")
        assert page.texts(".mine a") == ["Town", "Farm"]
        assert page.texts(".awaits .asked") == ["Ruth: Bring up to 2 Traits."]
        await gm.play("Ruth: bring Grit")
        page = await ruth.open("/")
        assert (page.texts(".mine a"), page.texts(".awaits")) == (["Farm", "Town"], [])


@pytest.mark.slow
def test_on_a_phone_each_answer_is_in_sight_and_a_turn_buzzes(tmp_path, service, screens):
    with serving(tmp_path / "db", service) as server:
        table, gm = server.table(TOWN), screens(server)
        gm.context.add_init_script("navigator.vibrate = () => (window.buzzed = true);")
        gm.sit(table, "GM").page.goto(f"/t/{table.id}/alerts")
        story = gm.page.locator("#story-card")
        for address, role in (("my-channel", "alert"), (f"{service.origin}/story", "status")):
            story.get_by_label("webhook address").fill(address)
            story.get_by_role("button", name="Save").click()
            expect(story.get_by_role(role)).to_be_in_viewport()
        story.get_by_role("button", name="Send a test").click()
        expect(story.get_by_role("status")).to_contain_text("Sent")
        assert "The story will come here" in service.bodies()[0]["text"]
        gm.check()

        gm.page.get_by_label("Buzz").check()
        gm.page.get_by_role("link", name="Town").click()
        expect(gm.page.locator("#stage")).to_be_visible()
        assert not gm.page.evaluate("window.buzzed")
        table.play("GM: conflict cool XYZZY vs Ruth")
        gm.page.wait_for_function("() => window.buzzed")
