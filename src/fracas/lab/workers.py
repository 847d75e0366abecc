"""Playing batches on every core, or on a Dask cluster, with the same results either way."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from fracas.lab.finding import LabError
from fracas.lab.sums import Sums
from fracas.lab.trials import Batch, play_batch


class Workers(NamedTuple):
    processes: int | None = None  # every core, unless given
    scheduler: str | None = None  # a Dask scheduler's address
    progress: Callable[[int], object] = lambda fights: None

    def play(self, batches: Iterable[Batch], total: int) -> Generator[Sums, None, None]:
        """Results come in the batches' order, so that sums never depend on who finished first."""
        count = min(self.processes or _cores(), total)
        if count == 1 and not self.scheduler:
            yield from map(play_batch, batches)
            return
        with _cluster(self.scheduler) if self.scheduler else _processes(count) as (submit, width):
            pending: deque[Any] = deque()
            for batch in batches:
                pending.append(submit(play_batch, batch))
                if len(pending) > 4 * width:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(count: int) -> Iterator[tuple[Callable[..., Any], int]]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
    try:
        # Children inherit this from their first instant, so Ctrl-C reaches the parent alone.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                pool.submit(signal.signal, signal.SIGINT, signal.SIG_IGN)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool.submit, count
    except BrokenExecutor:
        raise LabError(
            "A worker was killed, perhaps for want of memory. Try --workers 1."
        ) from None
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.terminate()
        pool.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    try:
        from distributed import Client
    except ImportError:
        raise LabError('--scheduler needs the Dask extra: pip install ".[dask]"') from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as fault:
        raise LabError(f"No Dask scheduler answers at {address}: {fault}") from None
    with client:
        # Dask would look inside a tuple for tasks of its own.
        yield (
            (lambda work, batch: client.submit(lambda: work(batch), pure=False)),
            max(1, sum(client.nthreads().values())),
        )
