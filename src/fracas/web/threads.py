"""Long work on one table, done where it holds up no other table's moves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from fracas.table.view import View

T = TypeVar("T")

_LARGE_CAST = 30
_FAR_BEHIND = 10  # entries

_threads = ThreadPoolExecutor(8, "fracas-long-work")
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def in_thread(view: View, work: Callable[[View], T]) -> T:
    """Work in a thread, on a still copy of the table. A table has one thread at a time."""
    async with _turns.setdefault(view.id, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_threads, work, view.still())


def is_long(view: View, seen: int) -> bool:
    """Whether bringing a reader up to date costs more than handing the work to a thread."""
    return view.log.head - seen > _FAR_BEHIND or len(view.state.characters) > _LARGE_CAST
