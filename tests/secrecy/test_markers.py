"""No marker in a secret reaches a player or a spectator, on any route."""

from collections import Counter

import pytest

from fracas.engine.log.audiences import Audiences
from fracas.engine.papers.papers import Papers
from fracas.engine.secrecy import player_state
from fracas.view.seen_log import SeenLog
from tests.secrecy import listening
from tests.secrecy.listening import everything, news, page_keys, serving
from tests.secrecy.planting import STEM, Campaign
from tests.sizes import slow
from tests.store.hosts import in_a_loop

SEEDS = {"veiled": 1, "open": 2}
# The start of every marker, and a near miss for the first, which is a hidden character's name.
WORDS = [STEM, f"{STEM}100y"]


async def leaks_in(campaign, tmp_path, monkeypatch, rounds, moves):
    """Play until something leaks."""
    async with serving(tmp_path, monkeypatch, campaign.scenario) as gm:
        await campaign.seat(gm)
        for number in range(rounds):
            for _ in range(moves):
                seat = campaign.random.choice(list(campaign.seats))
                seen = (await campaign.seats[seat].get()).json()["seq"]
                await campaign.step()
                heard = _leaks(campaign, seat, await news(campaign.seats[seat], seen))
                while campaign.replies:
                    mover, line, reply = campaign.replies.pop()
                    heard += _leaks(campaign, mover, {line: reply})
                if heard:
                    return heard
            await campaign.join()
            seats = campaign.seats
            for seat in ("Ruth", ["spectator", list(seats)[-1]][number % 2]):
                visitor = seats[seat]
                sent = await everything(
                    visitor, WORDS, page_keys(campaign.table), campaign.pictures
                )
                heard += _leaks(campaign, seat, sent)
            if heard:
                return heard
        assert campaign.leaks("Ruth", (await gm.get("/export")).text), "no secret was left to keep"
    return []


def _leaks(campaign, seat, sent):
    found = ((asked, campaign.leaks(seat, text)) for asked, text in sent.items())
    return [(seat, asked, sorted(markers)) for asked, markers in found if markers]


@pytest.mark.parametrize("sheets", ["veiled", *slow("open")])
@in_a_loop
async def test_no_secret_is_sent_to_a_seat_that_may_not_know_it(
    game, sheets, tmp_path, monkeypatch
):
    campaign = Campaign(game, SEEDS[sheets], monkeypatch, sheets)
    rounds = 2 if sheets == "veiled" else 1
    assert await leaks_in(campaign, tmp_path, monkeypatch, rounds, 40) == [], campaign.lines
    if sheets == "veiled":
        assert campaign.made >= Counter(["set", "note", "prepare", "undo"])
        assert campaign.made["reveal"] + campaign.made["hide"]


BREAKAGES = {
    "hidden characters": (player_state, "_hide", lambda sheet: sheet),
    "veiled sheets": (player_state, "_THROUGH_EVERY_VEIL", ("name", "skills")),
    "private pages": (Papers, "seen_by", lambda self, viewer: self),
    "private entries": (Audiences, "is_for", lambda self, viewer, seq: True),
    "the export": (SeenLog, "records", property(lambda self: self._log.records)),
}


@pytest.mark.parametrize("broken", BREAKAGES)
@in_a_loop
async def test_a_broken_filter_is_caught(broken, tmp_path, monkeypatch):
    monkeypatch.setattr(*BREAKAGES[broken])
    campaign = Campaign("turbopulp", SEEDS["veiled"], monkeypatch)
    assert await leaks_in(campaign, tmp_path, monkeypatch, 20, 8)


@in_a_loop
async def test_a_request_that_is_turned_away_does_not_pass_for_silence(tmp_path, monkeypatch):
    monkeypatch.setattr(listening, "_well_formed", lambda visitor, view: {})
    campaign = Campaign("turbopulp", SEEDS["veiled"], monkeypatch)
    with pytest.raises(AssertionError, match="moves was not heard"):
        await leaks_in(campaign, tmp_path, monkeypatch, 1, 0)
