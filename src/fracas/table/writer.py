"""Group commit: whatever has queued while the disk was busy goes down in one transaction."""

import asyncio
import threading
from collections.abc import Sequence
from queue import SimpleQueue

from fracas.store.base import Store
from fracas.store.rows import Overtaken, Write

_Queued = tuple[Write, asyncio.Future[None]]


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[_Queued | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._drain, name="fracas-writer", daemon=True)
        self._thread.start()

    async def write(self, write: Write) -> None:
        """Return once the write is on disk."""
        done = self._loop.create_future()
        self._queue.put((write, done))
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
            if group := [each for each in taken if each]:
                faults = self._commit([write for write, _ in group])
                self._loop.call_soon_threadsafe(_tell, group, faults)

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
        try:
            self._store.commit(writes)
        except Exception as fault:  # handed to those who wait, who would otherwise wait for ever
            if isinstance(fault, Overtaken) and len(writes) > 1:
                return [self._commit([write])[0] for write in writes]
            return [fault] * len(writes)
        return [None] * len(writes)


def _tell(group: Sequence[_Queued], faults: Sequence[Exception | None]) -> None:
    for (_, done), fault in zip(group, faults, strict=True):
        if done.cancelled():
            continue
        if fault:
            done.set_exception(fault)
        else:
            done.set_result(None)
