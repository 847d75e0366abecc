"""Group commit: the writes that queue while the disk is busy are saved in one transaction."""

import asyncio
import threading
import time
from collections.abc import Sequence
from queue import SimpleQueue
from typing import NamedTuple

from fracas.store.base import Store
from fracas.store.rows import Locked, Write, WriteConflict


class _Queued(NamedTuple):
    write: Write
    deadline: float
    done: asyncio.Future[None]


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Queued | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._drain, name="fracas-writer", daemon=True)
        self._thread.start()

    async def write(self, write: Write, deadline: float) -> None:
        """Return once the write is on disk. It waits for a lock until the deadline."""
        done = self._loop.create_future()
        self._queue.put(_Queued(write, deadline, done))
        await done

    async def close(self) -> None:
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _drain(self) -> None:
        closing = False
        while not closing:
            taken = [self._queue.get()]
            while not self._queue.empty():
                taken.append(self._queue.get())
            closing = None in taken
            self._commit([each for each in taken if each])

    def _commit(self, group: list[_Queued]) -> None:
        # A write that nobody waits for was reported as failed, and must not be made later.
        while group := [each for each in group if not each.done.cancelled()]:
            soonest = min(each.deadline for each in group)
            try:
                self._store.commit([each.write for each in group], soonest)
            except Locked as fault:
                ended = max(soonest, time.monotonic())
                self._tell([each for each in group if each.deadline <= ended], fault)
                group = [each for each in group if each.deadline > ended]
                continue
            except Exception as fault:  # handed to those who wait, who would else wait for ever
                if isinstance(fault, WriteConflict) and len(group) > 1:
                    for each in group:
                        self._commit([each])
                else:
                    self._tell(group, fault)
            else:
                self._tell(group, None)
            return

    def _tell(self, group: Sequence[_Queued], fault: Exception | None) -> None:
        self._loop.call_soon_threadsafe(_settle, group, fault)


def _settle(group: Sequence[_Queued], fault: Exception | None) -> None:
    for _, _, done in group:
        if done.cancelled():
            continue
        if fault:
            done.set_exception(fault)
        else:
            done.set_result(None)
