"""No marker in a secret reaches Discord, a webhook or a phone that may not know it."""

import json
from dataclasses import replace

import pytest

from fracas.alerts.delivery import Sender
from fracas.alerts.dispatcher import Dispatcher
from fracas.discord import poster
from fracas.table.seats import TERMINAL
from fracas.table.view import View
from tests.alerts.receivers import Phone, send_round
from tests.discord.guilds import in_discord, labels
from tests.secrecy.listening import _all_it_was_given, serving
from tests.secrecy.planting import STEM, Campaign
from tests.sizes import slow
from tests.store.hosts import in_a_loop

ORIGIN = "https://service.invalid"
PHONE = f"{ORIGIN}/phone"
FIGHTS = {
    "ill-harvest": "GM: conflict blood Tall Man vs Ruth, Doc",
    "turbopulp": "GM: threat Tall Man",
    "standoff": "GM: standoff",
}


class Alerts:
    """All that the dispatcher would send. It is taken at the last step, and nothing leaves."""

    def __init__(self, campaign, monkeypatch):
        self.campaign, self.requests, self.heard = campaign, [], set()
        self._phone = Phone()

        async def send(_, receiver, request):
            self.requests.append(request)

        monkeypatch.setattr(Sender, "send", send)

    async def turn_on(self, gm):
        self._dispatcher, ruth = Dispatcher(gm.host, 0, [ORIGIN]), self.campaign.seats["Ruth"]
        gm.app.state.settings = replace(gm.app.state.settings, alert_origins=(ORIGIN,))
        for visitor, form in [
            (gm, {"action": "on", "kind": "story", "address": f"{ORIGIN}/story"}),
            (gm, {"action": "on", "kind": "webhook", "address": f"{ORIGIN}/gm"}),
            (ruth, {"action": "on", "kind": "webhook", "address": f"{ORIGIN}/ruth"}),
            (ruth, self._phone.form(PHONE)),
        ]:
            assert (await visitor.http.post(f"/t/{gm.table}/alerts", data=form)).status_code == 303

    async def sent(self):
        """Each text, after the seat that may know it. Anyone may be reading a webhook's channel."""
        await send_round(self._dispatcher)
        while self.requests:
            request = self.requests.pop()
            self.heard.add(request.url.path.split("/")[-1])
            if request.url == PHONE:
                yield "Ruth", self._phone.read(request.content)
            else:
                yield "spectator", request.content.decode()


async def discord_sent(guild, campaign, looks):
    await guild.settle()
    yield "spectator", json.dumps([(each.content, each.components) for each in guild.posts])
    yield "Ruth", guild.ann.direct
    for seat, member in [("Ruth", guild.ann), ("spectator", guild.bob)] * looks:
        for command in ("sheet", "hint", "whispers", "join", "move"):
            yield seat, await member.run(command)
        for label in ("More options", "Other moves"):
            if label in labels(member.private[-1]):
                yield seat, await member.tap(label)
        yield seat, await member.tap("Sheets", guild.call)
        yield seat, await member.run("play", line=f"whisper {STEM}100y -- psst")
        for name in [f"{STEM}100y", "Tall Man"]:
            yield seat, await member.run("sheet", name=name)
        for command, option, typed in [("sheet", "name", ""), ("play", "line", "")]:
            yield seat, " ".join(await member.complete(command, option, typed))


async def leaks_in(campaign, tmp_path, monkeypatch, steps):
    alerts = Alerts(campaign, monkeypatch)
    lab = type("Lab", (), {"run": staticmethod(_all_it_was_given)})
    async with (
        serving(tmp_path, monkeypatch, campaign.scenario) as gm,
        in_discord(gm.host, lab=lab) as guild,
    ):
        await campaign.seat(gm)
        await alerts.turn_on(gm)
        for member, seat in ((guild.gm, "GM"), (guild.ann, "Ruth")):
            await member.run("tie", link=f"/t/{gm.table}#{gm.tokens[seat]}")
        await gm.play(FIGHTS[campaign.game])
        for step in range(1, steps + 1):
            await campaign.step()
            for sent in (alerts.sent(), discord_sent(guild, campaign, step % 20 == 0)):
                async for seat, text in sent:
                    if leaked := campaign.leaks(seat, text):
                        return seat, leaked, text
        assert campaign.leaks("Ruth", await guild.gm.run("sheet")), "no secret was left to keep"
        assert alerts.heard >= {"story", "ruth", "phone"}  # a GM may never be awaited
        assert STEM in guild.story
    return None


@in_a_loop
async def test_no_secret_is_sent_by_post(game, tmp_path, monkeypatch):
    campaign = Campaign(game, 1, monkeypatch)
    assert await leaks_in(campaign, tmp_path, monkeypatch, 40) is None, campaign.lines


BREAKAGES = {
    "the channel": (poster, "public_view", lambda table: View(table, TERMINAL)),
    "direct messages": (poster, "View", lambda table, seat: View(table, seat._replace(role="gm"))),
    "alerts": (View, "as_spectator", lambda self: self),
}


@pytest.mark.parametrize("broken", ["the channel", "alerts", *slow("direct messages")])
@in_a_loop
async def test_a_broken_filter_is_caught(broken, tmp_path, monkeypatch):
    monkeypatch.setattr(*BREAKAGES[broken])
    assert await leaks_in(Campaign("turbopulp", 1, monkeypatch), tmp_path, monkeypatch, 200)
