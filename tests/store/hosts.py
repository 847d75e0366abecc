"""Hosts in the test's own process, each with its own connections, as two servers would have."""

import asyncio
import tempfile
from functools import cache, wraps
from pathlib import Path

from fracas.hosting.new_table import create_table
from fracas.scenario.reading import parse_scenario
from fracas.scenario.solo.starting import guide_of
from fracas.store.opening import open_store
from fracas.table.host import Host
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit

SCENARIO = b"game: ill-harvest\ncharacters: [{name: Ruth, traits: {Stubborn: 3}}]"


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


@cache
def _empty_database():
    """Migrating takes longer than most tests do."""
    with tempfile.TemporaryDirectory() as folder:
        open_store(f"{folder}/db").close()
        return Path(folder, "db").read_bytes()


def hosting(database):
    if "://" not in str(database) and not Path(database).exists():
        Path(database).write_bytes(_empty_database())
    return Host(open_store(str(database)), guide_of).running()


async def new_table(host):
    return (await create_table(host, parse_scenario(SCENARIO))).table.id


async def say(host, table_id, words):
    return (await submit(host, table_id, TERMINAL, f"GM: say -- {words}")).view


async def said(host, table_id):
    log = (await host.table(table_id)).log
    return [log[seq].narration for seq in range(1, log.head + 1)]
