"""Who is alerted, when, and with what. The dispatcher runs in this process, round by round."""

import json
from contextlib import asynccontextmanager
from functools import partial

import pytest

from fracas.alerts import allowed_addresses, webhooks
from fracas.alerts.dispatcher import Dispatcher
from fracas.engine.model.refusal import Refusal
from tests.alerts.receivers import send_round
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting

TOWN = {
    "game": "ill-harvest",
    "title": "Town",
    "characters": [
        *({"name": name, "traits": {"Grit": 2}} for name in ("Ruth", "Sam")),
        {"name": "XYZZY", "npc": True, "hidden": True},
    ],
}
FIGHT = "GM: conflict cool Ruth vs Sam -- Who blinks?"


@asynccontextmanager
async def ruth_alerted(database, service, **dispatcher):
    async with visiting(database, TOWN, alert_origins=(service.origin,)) as gm:
        ruth = await gm.other(gm.tokens["Ruth"])
        assert (await put(ruth, {"webhook": f"{service.origin}/ruth"})).status_code == 200
        dispatcher = Dispatcher(
            gm.host, **{"turns_wait": 0, "allowed": [service.origin]} | dispatcher
        )
        gm.app.state.dispatcher = dispatcher
        yield gm, ruth, partial(send_round, dispatcher)


async def put(visitor, body):
    return await visitor.http.put(
        f"/api/tables/{visitor.table}/alerts",
        content=json.dumps(body),
        headers={"content-type": "application/json"},
    )


@in_a_loop
async def test_one_alert_for_one_wait_with_what_is_asked_and_a_link(database, service, later):
    async with ruth_alerted(database, service, turns_wait=60) as (gm, ruth, send):
        await gm.play(FIGHT)
        await send()
        assert service.posts == []
        later(61)
        for line in ("Sam: bring Grit", "Ruth: say -- Hm", "GM: whisper Ruth -- XYZZY"):
            await gm.play(line)
            await send()
            later(61)
        (body,) = service.bodies()
        assert body["text"].startswith("Town: Ruth, it is your move. ") and "Trait" in body["text"]
        assert body["text"].endswith(f"\nhttp://localhost/t/{gm.table}")
        await ruth.play("Ruth: bring Grit")
        later(61)
        await send()
        assert len(service.posts) == 2
        assert "XYZZY" not in str(service.bodies())


@pytest.mark.parametrize(
    "then", ["Ruth: bring Grit", "GM: undo", "pause", "stop", "null", "revoke"]
)
@in_a_loop
async def test_none_once_the_wait_is_over(database, service, then):
    async with ruth_alerted(database, service) as (gm, ruth, send):
        await gm.play(FIGHT)
        if then == "pause":
            await gm.http.post(f"/api/tables/{gm.table}/pause", json={"paused": True})
        elif then in ("stop", "null"):
            assert (await put(ruth, {"webhook": None} if then == "stop" else None)).is_success
        elif then == "revoke":
            await gm.http.post(f"/t/{gm.table}/seats", data={"action": "revoke", "who": 0})
        else:
            await gm.play(then)
        await send()
        assert (service.posts, gm.host.store.outbox.due(2**40, 0)) == ([], [])


@in_a_loop
async def test_it_waits_while_the_seat_is_looking(database, service, later):
    looking = [True]
    async with ruth_alerted(database, service, is_looking=lambda _: looking[0]) as (gm, _, send):
        await gm.play(FIGHT)
        await send()
        assert service.posts == []
        looking[0] = False
        later(10)
        await send()
        assert len(service.posts) == 1


@in_a_loop
async def test_a_reminder_and_a_nudge(database, service, later):
    async with ruth_alerted(database, service) as (gm, _, send):
        await gm.play(FIGHT, "GM: rule remind-after 2")
        for hours in (0, 1, 1.1, 50):
            later(hours * 3600)
            await send()
        await (await gm.open("alerts")).press("Nudge Ruth")
        await send()
        openings = [body["text"].split("Ruth, it")[0] for body in service.bodies()]
        assert openings == [
            "Town: ",
            "Town: The table is still waiting. ",
            "Town: The GM nudges you. ",
        ]


@in_a_loop
async def test_a_429_is_waited_out_and_a_404_ends_it_for_good(database, service, later):
    service.answers = [(429, {"Retry-After": "100"}), (404, {})]
    async with ruth_alerted(database, service) as (gm, ruth, send):
        await gm.play(FIGHT)
        tried = []
        for seconds in (0, 50, 51, 5000):
            later(seconds)
            await send()
            tried.append(len(service.posts))
        assert tried == [1, 1, 2, 2]
        assert "no longer works" in (await ruth.log())[-1]["story"][0]
        assert service.origin not in (await ruth.open("alerts")).reply.text


@in_a_loop
async def test_retries_end(database, service, later):
    service.answers = [(503, {})] * 100
    async with ruth_alerted(database, service) as (gm, _, send):
        await gm.play(FIGHT)
        for _ in range(25):
            await send()
            later(3601)
        assert (len(service.posts), gm.host.store.outbox.due(2**40, 0)) == (23, [])


@in_a_loop
async def test_a_redirect_is_not_followed_and_a_test_says_so(database, service):
    service.answers = [(307, {"Location": f"{service.origin}/elsewhere"})]
    async with ruth_alerted(database, service) as (_, ruth, _send):
        page = await ruth.open("alerts")
        assert "redirect" in (await page.press("Send a test: In a chat channel")).alert
        assert (await page.press("Send a test: In a chat channel")).reply.status_code == 303
        assert [post.path for post in service.posts] == ["/ruth", "/ruth"]


@in_a_loop
async def test_an_address_is_in_no_log_export_or_page(database, service):
    async with ruth_alerted(database, service) as (gm, ruth, _):
        for visitor in (gm, ruth):
            replies = [await visitor.get(path) for path in ("", "/log", "/export")]
            replies += [(await visitor.open(path)).reply for path in ("alerts", "seats")]
            assert not any("/ruth" in reply.text for reply in replies)


@in_a_loop
async def test_the_public_story_is_posted_in_order_and_whole(database, service, later):
    service.answers = [(500, {})]
    async with ruth_alerted(database, service) as (gm, _, send):
        page = await gm.open("alerts")
        await page.press("Save: The story, for everyone", address=f"{service.origin}/story")
        long = " ".join(f"*{number}*" for number in range(600))
        await gm.play("Sam: say -- @everyone", "Sam: whisper GM -- XYZZY", f"GM: say -- {long}")
        await gm.play("GM: set XYZZY cool 1", "Sam: say -- Last")
        for _ in range(10):
            await send()
            later(2)
        posts = service.bodies("/story")[1:]
        assert (
            " ".join(each["text"] for each in posts) == f"Sam: “@everyone” GM: “{long}” Sam: “Last”"
        )
        assert max(len(each["content"]) for each in posts) <= 2000


def test_peoples_words_cannot_ping_or_format():
    body = json.loads(
        webhooks.request(
            "https://chat.example/x", "@everyone <!here> **a** [b](https://c)\n# d"
        ).content
    )
    assert body["content"] == "\\@everyone \\<!here\\> \\*\\*a\\*\\* \\[b\\](https:\\//c)\n\\# d"
    assert (body["allowed_mentions"], body["mrkdwn"]) == ({"parse": []}, False)
    assert "&lt;!here&gt;" in body["text"]


# These are only read, never called.
@pytest.mark.parametrize(
    ("kind", "address", "is_allowed"),
    [
        ("webhook", "https://discord.com/api/webhooks/1/a", True),
        ("webhook", "HTTPS://Hooks.Slack.com:443/services/a", True),
        ("webhook", "https://chat.example:8443/a", True),
        ("push", "https://web.push.apple.com/a", True),
        ("push", "https://jmt17.google.com/fcm/send/a", True),
        ("push", "https://www.google.com/fcm/send/a", False),
        ("webhook", "https://web.push.apple.com/a", False),
        ("push", "https://push.apple.com.example/a", False),
        ("webhook", "https://discord.com/channels/1/2", False),
        ("webhook", "http://discord.com/a", False),
        ("webhook", "https://discord.com:444/a", False),
        ("webhook", "https://discord.com.example/a", False),
        ("webhook", "https://discord.com@chat.example/a", False),
        ("webhook", "https://chat.example/a", False),
        ("webhook", "https://chat.example:84430/a", False),
        ("webhook", "https://[/", False),
        ("webhook", "", False),
    ],
)
def test_which_addresses_are_allowed(kind, address, is_allowed):
    if is_allowed:
        assert allowed_addresses.check(kind, address, ["https://chat.example:8443"]) is None
    else:
        with pytest.raises(Refusal):
            allowed_addresses.check(kind, address, ["https://chat.example:8443"])
