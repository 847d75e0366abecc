"""Starting a table, from a scenario or an export."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import SEEK_END
from typing import BinaryIO, NamedTuple

from fracas.scenario.files import as_file
from fracas.scenario.playing import Run, play_script
from fracas.scenario.reading import Scenario, parse_scenario
from fracas.scenario.solo.guide import players_own
from fracas.scenario.solo.starting import guide_of, start_alone
from fracas.slices import in_slices
from fracas.table.export.files import is_export, read_in_steps
from fracas.table.host import Host
from fracas.table.seats import derived_id, issue, link_seats, link_token
from fracas.table.table import DICE, Table

# YAML cannot be read in slices. Each thread takes one job at a time, so that they cannot pile up in
# memory. There are three, so that a lesson or a small file never waits for a large one.
READING = ThreadPoolExecutor(1, "fracas-reading")
_QUICK_READING = ThreadPoolExecutor(1, "fracas-quick-reading")
_QUICK_STARTING = ThreadPoolExecutor(1, "fracas-quick-starting")
_SHORT_BYTES = 50_000
_SHORT_MOVES = 1_000
_ALONE = ""  # among the tokens, since no character has this name


class NewTable(NamedTuple):
    table: Table
    tokens: dict[str, str]  # by `GM` or a character's name

    @property
    def own_token(self) -> str:
        """The token of whoever started the table: the GM's, unless they play alone."""
        return self.tokens.get(_ALONE) or self.tokens["GM"]


async def read_source(
    source: bytes | BinaryIO, name: str = "", content_type: str = "", game: str = ""
) -> Scenario | BinaryIO:
    """Read a scenario in a thread. An export is returned unread, for `create_table`."""
    if is_export(file := as_file(source)):
        return file
    threads = _QUICK_READING if file.seek(0, SEEK_END) <= _SHORT_BYTES else READING
    read = partial(parse_scenario, file, name, content_type, game=game)
    return await asyncio.get_running_loop().run_in_executor(threads, read)


async def create_table(
    host: Host,
    source: Scenario | bytes | BinaryIO,
    seat_everyone: bool = False,
    gm_token: str = "",
    game: str = "",
) -> NewTable:
    """Make a table and the GM's seat. Players take theirs by invitation, or are all seated.

    The table's id follows from the GM's token, so one token never makes a second table. An
    export goes on as `game`, if that is a variant of its own.
    """
    issued = {"GM": issue("gm", token=gm_token)}
    table_id = derived_id(issued["GM"].token, "table")
    if isinstance(source, Scenario):
        threads = _QUICK_STARTING if len(source.script) <= _SHORT_MOVES else READING
        start = await asyncio.get_running_loop().run_in_executor(threads, _start, source)
    else:
        (start,) = await in_slices(table_id, read_in_steps(source, game))
    if seat_everyone:
        players = (each for each in start.log.state.cast if not each.npc)
        issued |= {each.name: issue("player", (each.id,)) for each in players}
    elif guide_of(start.log[0]):
        own = players_own(start.log.state_after(0))
        issued[_ALONE] = issue("player", own, link_token(issued["GM"].token, "alone"))
    seats = [each.seat for each in issued.values()] + link_seats(issued["GM"].token)
    table = await host.create(table_id, start.log, start.secrets, seats, start.pictures)
    return NewTable(table, {name: each.token for name, each in issued.items()})


def _start(source: Scenario) -> Run:
    # A live table ignores the seed.
    return start_alone(source, DICE) if source.solo else play_script(source, DICE).whole()
