"""Group commit: whatever has queued while the disk was busy goes down in one transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fracas.store.base import Store
from fracas.store.rows import Overtaken, Write


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "fracas-writer")
        self._queued: list[tuple[Write, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def write(self, write: Write) -> None:
        """Return once the write is on disk."""
        done = asyncio.get_running_loop().create_future()
        self._queued.append((write, done))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        await done

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queued:
            group, self._queued = self._queued, []
            faults = await loop.run_in_executor(self._thread, self._commit, [w for w, _ in group])
            for (_, done), fault in zip(group, faults, strict=True):
                if done.cancelled():
                    continue
                if fault:
                    done.set_exception(fault)
                else:
                    done.set_result(None)

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
        try:
            self._store.commit(writes)
        except Exception as fault:  # handed to those who wait, who would otherwise wait for ever
            if isinstance(fault, Overtaken) and len(writes) > 1:
                return [self._commit([write])[0] for write in writes]
            return [fault] * len(writes)
        return [None] * len(writes)
