"""An alert arrives, or else its seat and the GM are told that it did not."""

import json
import time

import pytest

from fracas.alerts import webhooks
from fracas.alerts.dispatcher import Dispatcher
from fracas.engine.model.refusal import Refusal
from fracas.table.seating import replace_gm
from tests.alerts.receivers import DISCORD, FORUM, FORUM_POST, Phone, send_round
from tests.alerts.test_outbox import FIGHT, put, ruth_alerted
from tests.store.hosts import in_a_loop

TEST = "Send a test: In a chat channel"


def warnings(page):
    return " ".join(page.texts(".card .alert:not([hidden])"))


async def told(visitor):
    return " ".join(line for entry in await visitor.log() for line in entry["story"])


@in_a_loop
async def test_a_long_post_goes_on_from_the_piece_that_discord_limited(
    database, service, later, monkeypatch
):
    stopped = time.time()
    monkeypatch.setattr(time, "time", lambda: stopped)
    async with ruth_alerted(database, service) as (gm, _, send):
        page = await gm.open("alerts")
        await page.press("Save: The story, for everyone", address=service.origin + DISCORD)
        long = " ".join(f"{number:03}{'x' * 600}" for number in range(6))
        await gm.play(f"GM: say -- {long}", "Sam: say -- Last")
        for _ in range(7):
            await send()
        assert (len(service.posts), len(service.delivered)) == (6, 5)
        later(3)
        restarted = Dispatcher(gm.host, 0, [service.origin])
        for _ in range(3):
            await send_round(restarted)
        story = " ".join(json.loads(post.body)["text"] for post in service.delivered)
        assert story == f"GM: “{long}” Sam: “Last”"
        assert all(post.path.endswith("?wait=true") for post in service.posts)
        assert "not arriving" not in await told(gm) + (await gm.open("alerts")).reply.text


@in_a_loop
async def test_a_long_post_that_is_struck_halfway_loses_no_later_one(database, service):
    async with ruth_alerted(database, service) as (gm, _, send):
        page = await gm.open("alerts")
        await page.press("Save: The story, for everyone", address=service.origin + DISCORD)
        await gm.play(f"GM: say -- {'word ' * 700}")
        await send()
        await gm.play(f"GM: strike {(await gm.log())[-1]['seq']}", "Sam: say -- Last")
        for _ in range(3):
            await send()
        first, last = (body["text"] for body in service.bodies())
        assert "word" in first and last.endswith("Sam: “Last”") and "word" not in last


@pytest.mark.parametrize(
    ("answer", "why", "is_lost"),
    [
        ((403, {}, ["junk"]), "refused the post (403). Make a new webhook", True),
        pytest.param((400, {}, {"code": 160005}), "Ask a moderator", True, marks=pytest.mark.slow),
        pytest.param(
            (410, {}), "no longer works (410). Make a new webhook", True, marks=pytest.mark.slow
        ),
        ((503, {}), "(503). Fracas is trying again", False),
    ],
)
@in_a_loop
async def test_a_failure_is_shown_to_the_seat_and_the_gm(database, service, answer, why, is_lost):
    service.answers = [answer]
    async with ruth_alerted(database, service) as (gm, ruth, send):
        sam = await gm.other(gm.tokens["Sam"])
        await gm.play(FIGHT)
        before = await sam.log()
        await send()
        for visitor in (gm, ruth):
            page, story = await visitor.open("alerts"), await told(visitor)
            assert why in warnings(page) and (why in story) == is_lost
            assert "/ruth" not in page.reply.text + story
        rows = (await gm.open("alerts")).texts("#players-card .row small")
        assert rows == ["is not getting alerts", "has no alerts"]
        assert await sam.log() == before and not warnings(await sam.open("alerts"))


@in_a_loop
async def test_a_nudge_tells_the_truth_and_a_delivery_clears_the_failure(database, service, later):
    service.answers = [(403, {}), (503, {})]
    async with ruth_alerted(database, service, turns_wait=3600) as (gm, ruth, send):
        await gm.play(FIGHT)
        for status in ("403", "503"):
            page = await (await (await gm.open("alerts")).press("Nudge Ruth")).follow()
            outcome, why = page.texts("#players-card .alert")
            assert "not delivered" in outcome and status in why and not page.texts("[role=status]")
        later(2)
        await send()
        assert len(service.delivered) == 1
        assert "not arriving" not in (await ruth.open("alerts")).reply.text
        assert (await gm.open("alerts")).texts("#players-card .row small")[0] == "has alerts on"


@in_a_loop
async def test_a_forums_webhook_asks_for_a_post_and_then_writes_in_it(database, service):
    async with ruth_alerted(database, service) as (_, ruth, _send):
        outcomes = []
        await put(ruth, None)
        for thread in ("", "5", f"https://chat.example/channels/1/{FORUM_POST}"):
            page = await ruth.open("alerts")
            await page.press(
                "Save: In a chat channel", address=service.origin + FORUM, thread=thread
            )
            outcomes.append(await (await ruth.open("alerts")).press(TEST))
        assert "link of a forum post" in outcomes[0].alert
        assert "does not know that thread" in outcomes[1].alert
        assert outcomes[2].reply.status_code == 303 and len(service.delivered) == 1


@pytest.mark.parametrize(
    "link", [" 7 ", "channels/1/7", "channels/1/7/9", "channels/1/2/threads/7"]
)
def test_a_thread_is_read_from_its_id_or_any_link_to_it(link):
    link = link.replace("channels", "https://chat.example/channels")
    assert webhooks.in_thread("https://a.example/b?thread_id=1", link).endswith("/b?thread_id=7")
    with pytest.raises(Refusal, match="Copy Link"):
        webhooks.in_thread("https://a.example/b", f"{link}x")


@in_a_loop
async def test_a_push_wakes_a_phone_and_one_that_has_lapsed_says_so(database, service):
    async with ruth_alerted(database, service) as (gm, ruth, send):
        await put(ruth, None)
        phone, alerts = Phone(), f"/t/{gm.table}/alerts"
        await ruth.http.post(alerts, data=phone.form(f"{service.origin}/phone"))
        await gm.play(FIGHT)
        await send()
        assert "Ruth, it is your move" in phone.read(service.delivered[0].body)
        service.answers = [(410, {})]
        await (await gm.open("alerts")).press("Nudge Ruth")
        await ruth.http.post(alerts, data={"action": "off", "kind": "webhook"})
        page = await ruth.open("alerts")
        assert "Set up notifications again" in warnings(page)
        await page.press("Dismiss the warning: On this device")
        assert not any(seat.receivers for seat in (await gm.host.table(gm.table)).seats)


@in_a_loop
async def test_a_new_link_says_that_the_old_links_alerts_have_stopped(database, service):
    async with ruth_alerted(database, service) as (gm, _, send):
        await gm.http.post(f"/t/{gm.table}/seats", data={"action": "reissue", "who": 0})
        assert "alerts have stopped" in (await gm.log())[-1]["story"][0]
        assert "new link was issued" in warnings(await gm.open("alerts"))
        await gm.play(FIGHT)
        await send()
        assert service.posts == [] and "/ruth" not in str(gm.host.store.load(gm.table).seats)

        page = await gm.open("alerts")
        for card in ("In a chat channel", "The story, for everyone"):
            await page.press(f"Save: {card}", address=f"{service.origin}/gm")
        table = await gm.host.table(gm.table)
        new = table.seat(gm.tokens["GM"])._replace(id="new", receivers=())
        change = replace_gm(table, new, "token")
        (new,) = (seat for seat in change.seats if seat.role == "gm")
        assert "alerts have stopped" in change.entry.summary.text
        assert [each.kind for each in new.active_receivers] == ["story"]
