"""Long work on one table, done where it holds up no other table's moves."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from typing import TypeVar
from weakref import WeakKeyDictionary

from fracas.table.table import Table

T = TypeVar("T")

_LARGE_CAST = 30
_FAR_BEHIND = 10  # entries

# A move gives up the GIL at each socket and query, and by default waits 5 ms to have it back.
sys.setswitchinterval(0.0001)

_threads = ThreadPoolExecutor(8, "fracas-aside")
_turns: WeakKeyDictionary[Table, asyncio.Lock] = WeakKeyDictionary()


async def aside(table: Table, work: Callable[[Table], T]) -> T:
    """Work in a thread, on a still copy of the table. A table has one thread at a time."""
    async with _turns.setdefault(table, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_threads, work, _still(table))


def is_long(table: Table, seen: int) -> bool:
    """Whether bringing a reader up to date costs more than handing the work to a thread."""
    return table.log.head - seen > _FAR_BEHIND or len(table.state.characters) > _LARGE_CAST


def _still(table: Table) -> Table:
    """A move replaces a table's other fields, but changes these lists in place."""
    still, log = copy(table), copy(table.log)
    log.records, log.live = log.records[:], log.live[:]
    still.log = log
    return still
