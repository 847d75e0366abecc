"""One way in, one way out, and one filter."""

import asyncio

import pytest

from fracas.engine import limits
from fracas.engine.campaign.talk import say
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.hosting.bots import Bots
from fracas.hosting.new_table import create_table
from fracas.scenario.reading import parse_scenario
from fracas.store.rows import Seat
from fracas.table.permissions import checked_move
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit
from fracas.table.table import Change, Table
from fracas.table.view import View
from fracas.web.api.serializers import entries_json, state_json
from fracas.web.live.updates import PageUpdates
from tests.store.hosts import hosting, in_a_loop, new_table
from tests.support import start

DUEL = b"""
game: ill-harvest
characters: [{name: Bot, traits: {Tin: 2}}, {name: Owl, npc: true, bot: cautious, traits: {Old: 2}}]
"""


@in_a_loop
async def test_a_move_that_is_no_line_is_played_once_for_its_request(tmp_path):
    async with hosting(tmp_path / "db") as host:
        table, move = await new_table(host), Move(GM, say, narration="Dusk")
        assert [(await submit(host, table, TERMINAL, move, "a")).seq for _ in range(2)] == [1, 1]
        with pytest.raises(Refusal, match="another move"):
            await submit(host, table, TERMINAL, move._replace(narration="Dawn"), "a")


@in_a_loop
async def test_the_terminal_waits_for_its_pace_where_a_seat_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOVE_BURST", 1)
    monkeypatch.setattr(limits, "MOVES_A_SECOND", 2)
    async with hosting(tmp_path / "db") as host:
        table, tokens = await create_table(host, parse_scenario(DUEL))

        async def twice(seat):
            moves = (submit(host, table.id, seat, "say -- Hm") for _ in range(2))
            made = await asyncio.gather(*moves, return_exceptions=True)
            return [getattr(each, "code", "made") for each in made]

        assert await twice(table.seat(tokens["GM"])) == ["made", "too-fast"]
        assert await twice(TERMINAL) == ["made", "made"]


@in_a_loop
async def test_a_character_called_bot_is_no_bot(tmp_path):
    async with hosting(tmp_path / "db") as host:
        table, tokens = await create_table(host, parse_scenario(DUEL), seat_everyone=True)
        seat, bots = table.seat(tokens["Bot"]), Bots(host)
        with host.subscribed(bots):
            await submit(host, table.id, TERMINAL, "conflict cool Owl vs Bot")
            await bots.finished()
            await submit(host, table.id, seat, "say -- Beep")
            await submit(host, table.id, seat, "undo")
        moves = [(each.speaker, each.by_bot) for each in View(table, seat).log.between(0, 9)]
        assert moves == [("GM", False), ("Owl", True), ("Bot", False), ("Bot", False)]


@in_a_loop
async def test_every_subscriber_hears_even_if_one_fails(tmp_path):
    async with hosting(tmp_path / "db") as host:
        table, other, heard = await new_table(host), await new_table(host), []
        with (
            host.subscribed(lambda _: 1 / 0, table),
            host.subscribed(lambda each: heard.append(("one", each.id)), table),
            host.subscribed(lambda each: heard.append(("all", each.id))),
        ):
            for each in (table, other):
                await submit(host, each, TERMINAL, "say -- Hm")
        await submit(host, table, TERMINAL, "say -- Unheard")
        assert heard == [("one", table), ("all", table), ("all", other)]


def test_a_seat_is_sent_only_its_view_and_the_entries_for_it():
    game = start(
        "ill-harvest", ["name: Ruth", "name: Doc", "{name: XYZZY, npc: true, hidden: true}"]
    )
    table = Table("t", game.log)
    for words, audience in (("XYZZY", ()), ("Aloud", None), ("For Doc", (1,)), ("Again", None)):
        entry = table.play(Move(GM, say, narration=words)).entry
        table.take(Change(entry.but(audience=audience)))
    gm, ruth, doc = (
        View(table, s) for s in (TERMINAL, *(Seat("", "player", (n,), "") for n in (0, 1)))
    )

    def sent(view):
        return state_json(view).decode() + PageUpdates().update(0, view)[0]

    def told(view):
        return [(each["seq"], each["narration"]) for each in entries_json(view, 0, 9)]

    assert ["XYZZY" in sent(view) for view in (gm, ruth, doc)] == [True, False, False]
    assert ["For Doc" in sent(view) for view in (gm, ruth, doc)] == [True, False, True]
    assert told(ruth) == [(1, "Aloud"), (2, "Again")]
    assert told(doc) == [(1, "Aloud"), (2, "For Doc"), (3, "Again")]
    with pytest.raises(Refusal, match="no character"):
        checked_move(ruth, "XYZZY: say -- Boo")
