"""Starting a table, from a scenario or from a log that already exists."""

import asyncio
from typing import NamedTuple

from fracas.scenario.playing import Run, play_script
from fracas.scenario.reading import Scenario
from fracas.table.host import Host
from fracas.table.seats import issue, link_seats
from fracas.table.table import DICE, Table


class Founded(NamedTuple):
    table: Table
    tokens: dict[str, str]  # by `GM` or a character's name


async def found(host: Host, start: Scenario | Run, seat_everyone: bool = False) -> Founded:
    """Make a table and the GM's seat. Players take theirs by invitation, or are all seated."""
    if isinstance(start, Scenario):
        # A live table ignores the seed.
        start = (await asyncio.to_thread(play_script, start, DICE)).whole()
    issued = {"GM": issue("gm")}
    if seat_everyone:
        players = (each for each in start.log.state.cast if not each.npc)
        issued |= {each.name: issue("player", (each.id,)) for each in players}
    seats = [each.seat for each in issued.values()] + link_seats(issued["GM"].token)
    table = await host.create(start.log, start.secrets, seats)
    return Founded(table, {name: each.token for name, each in issued.items()})
