"""Long work, done on the event loop a slice at a time, so that moves get in between.

A thread would not do: a move gives up the GIL at each socket and query, and would wait 5 ms each
time to have it back.
"""

import asyncio
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_SLICE = 0.001  # seconds, while moves are being made
_QUIET_SLICE = 0.005  # otherwise, so that less time goes in rests
_QUIET_AFTER = 1  # second without a move
_LEAST_SHARE = 0.25  # of the time that others took since the last slice

_locks: WeakValueDictionary[tuple[object, str | None], asyncio.Lock] = WeakValueDictionary()
_quiet_from = 0.0


def make_way() -> None:
    """Keep slices short for a while, since a move is under way."""
    global _quiet_from
    _quiet_from = perf_counter() + _QUIET_AFTER


def lock_of(queue: str | None) -> asyncio.Lock:
    """The lock that a queue's jobs take in turn. It lasts only while one holds or awaits it."""
    return _locks.setdefault((asyncio.get_running_loop(), queue), asyncio.Lock())


async def in_slices(queue: str, steps: Iterable[T | None]) -> list[T]:
    """List what `steps` yields. It may be paused at any yield, and yields None for only that.

    A queue, such as a table's id, runs one job at a time. Queues take turns at the loop.
    Moves are made meanwhile, so `steps` should read a snapshot of any log.
    """
    found: list[T] = []
    remaining, owed = iter(steps), 0.0
    async with lock_of(queue):
        while True:
            async with lock_of(None):
                start = perf_counter()
                seconds = max(owed, _SLICE if start < _quiet_from else _QUIET_SLICE)
                for step in remaining:
                    if step is not None:
                        found.append(step)
                    if perf_counter() - start > seconds:
                        break
                else:
                    return found
                # A true rest, in which the writer's thread can have the GIL.
                end = perf_counter()
                await asyncio.sleep(max(_SLICE, end - start - seconds))
                owed = _LEAST_SHARE * (perf_counter() - end)


async def in_turn(queue: str, work: Callable[[], T]) -> T:
    """For work of a few milliseconds that cannot be cut, and that many may ask for at once.

    It does not wait for the queue's long jobs. It always rests, or a caller in a loop would never
    let a move in.
    """
    async with lock_of(f"{queue}, in turn"), lock_of(None):
        start = perf_counter()
        done = work()
        await asyncio.sleep(max(_SLICE, perf_counter() - start - _SLICE))
    return done


async def in_thread(work: Callable[[], T]) -> T:
    """Run work that is too long for a slice and cannot be cut, one job at a time.

    Many at once would take every thread, and leave none for the database.
    """
    async with lock_of("work in a thread"):
        return await asyncio.to_thread(work)
