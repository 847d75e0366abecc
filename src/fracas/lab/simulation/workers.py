"""Playing batches on every core, or on a Dask cluster, with the same results either way."""

import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from pebble import ProcessExpired, ProcessPool

from fracas.game_faults import blaming
from fracas.lab.reports.finding import LabError
from fracas.lab.simulation.sums import Sums
from fracas.lab.simulation.trials import Batch, play_batch
from fracas.plugins import GameFile, files, use_files

_MOST_ON_WINDOWS = 61  # processes in a pool
_LOOK_SECONDS = 1  # between looks at whether a cluster has workers
_EMPTY_SECONDS = 30  # that a cluster may have none
_LOADING = threading.Lock()  # a Dask worker has several threads

logger = logging.getLogger("fracas")


class _Pool(NamedTuple):
    submit: Callable[[Batch], Any]
    result: Callable[[Any], Sums]  # waits for what was submitted
    width: int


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
        with _cluster(self.scheduler) if self.scheduler else _processes(count) as pool:
            pending: deque[Any] = deque()
            for batch in batches:
                pending.append(pool.submit(batch))
                if len(pending) > 4 * pool.width:
                    yield pool.result(pending.popleft())
            while pending:
                yield pool.result(pending.popleft())


def _job(batch: Batch) -> Callable[[], Sums]:
    """A batch for another process. It stays packed until the designer's files are loaded there."""
    return partial(_play_packed, files(), pickle.dumps(batch))


def _play_packed(game_files: tuple[GameFile, ...], batch: bytes) -> Sums:
    with _LOADING:
        use_files(game_files)
    with blaming():
        return play_batch(pickle.loads(batch))


def start_pool(count: int, prepare: Callable[[], None] | None = None) -> ProcessPool:
    """Make a pool whose workers end with this process. Each calls `prepare` first."""
    context: Any = multiprocessing.get_context("spawn")
    return ProcessPool(count, 0, _start_worker, [prepare], context)


def stop_pool(pool: ProcessPool) -> None:
    """Kill its workers, whatever they are doing, and wait until they are gone."""
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()


def _start_worker(prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # compiled code would hold up Pebble's handler
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """Wait for the parent to end, since one that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _cores() -> int:
    if sys.platform == "win32":
        return min(os.cpu_count() or 1, _MOST_ON_WINDOWS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(count: int) -> Iterator[_Pool]:
    pool = start_pool(count)
    try:
        # Children inherit this from their first instant, so Ctrl-C reaches the parent alone.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            pool.schedule(int)  # the first job starts them
        finally:
            signal.signal(signal.SIGINT, handler)
        yield _Pool(lambda batch: pool.schedule(_job(batch)), Future.result, count)
    except (ProcessExpired, BrokenExecutor):
        raise LabError(
            "A worker was killed, perhaps for want of memory. Try --workers 1."
        ) from None
    finally:
        stop_pool(pool)


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise LabError('--scheduler needs the Dask extra: pip install ".[dask]"') from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as fault:
        raise LabError(f"No Dask scheduler answers at {address}: {fault}") from None

    def submit(batch: Batch) -> Any:
        job = _job(batch)
        # Dask would look inside a partial's arguments for tasks of its own.
        return client.submit(lambda: job(), pure=False)

    def result(future: Any) -> Sums:
        empty = 0
        while empty < _EMPTY_SECONDS:
            with suppress(TimeoutError):
                sums: Sums = future.result(_LOOK_SECONDS)
                return sums
            empty = 0 if client.nthreads() else empty + _LOOK_SECONDS
            if empty == _LOOK_SECONDS:
                logger.warning(
                    "The Dask cluster has no workers. Waiting %d seconds.", _EMPTY_SECONDS
                )
        raise LabError(
            f"The Dask cluster has no workers. Start one with `dask worker {address}`, "
            "or leave out --scheduler."
        )

    with client:
        try:
            yield _Pool(submit, result, max(1, sum(client.nthreads().values())))
        except (CancelledError, KilledWorker, OSError) as fault:
            raise LabError(f"The Dask cluster at {address} lost the work: {fault}") from None
