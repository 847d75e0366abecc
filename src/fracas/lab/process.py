"""A process of its own for the lab's work, so that none of it can slow or sink a table."""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.game_faults import blame
from fracas.lab.reports.finding import LabError
from fracas.lab.simulation.workers import start_pool, stop_pool
from fracas.plugins import GameFile, files, use_files
from fracas.scenario.files import ScenarioError

IDLE_SECONDS = 600  # before the process gives its memory back

T = TypeVar("T")


class Interrupted(LabError):
    """A job was stopped from outside, through no fault of the question."""

    def __init__(self) -> None:
        super().__init__("The lab was stopped before it could answer. Ask again in a moment.")


class LabProcess:
    """Runs one job at a time. The process stays between jobs, since the solver is slow to load.

    A job whose asker leaves runs to its end, unless `kill_abandoned` is set. That suits long jobs,
    since the next must then wait for a new process.
    """

    def __init__(self, seconds: float, kill_abandoned: bool = False) -> None:
        self._seconds = seconds
        self._kill_abandoned = kill_abandoned
        self._lock = asyncio.Lock()
        self._waiting = 0
        self._pool: ProcessPool | None = None
        self._job: asyncio.Future[Any] | None = None
        self._idle: asyncio.TimerHandle | None = None

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._waiting >= limits.LAB_JOBS:
            raise Refusal("busy", "The lab is busy with other questions. Try again in a moment.")
        self._waiting += 1
        try:
            # Jobs wait here, since Pebble would start one that was cancelled, and then kill it.
            async with self._lock:
                answer: T = await self._ask(job, arguments)
                return answer
        except (TimeoutError, MemoryError, ProcessExpired, BrokenExecutor) as fault:
            self._retire()
            if isinstance(fault, BrokenExecutor) or vars(fault).get("exitcode") == -signal.SIGTERM:
                raise Interrupted from None
            raise LabError(
                f"That is too much for a shared server, which allows {self._seconds:.0f} "
                "seconds. Ask for less, or use the lab’s commands in a terminal."
            ) from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._pool:
            stop_pool(self._pool)
            self._pool = None

    def _retire(self) -> None:
        """Close the pool in a thread, since that takes a moment."""
        if self._pool:
            asyncio.get_running_loop().run_in_executor(None, stop_pool, self._pool)
            self._pool = None

    async def _ask(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if self._job:
            await asyncio.wait([self._job])
        if not (self._pool and self._pool.active):
            self._retire()
            self._pool = start_pool(1, partial(_prepare, files()))
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._retire)
        self._job = asyncio.wrap_future(self._pool.submit(_answer, self._seconds, job, arguments))
        # Otherwise asyncio would log the fault of a job that nobody awaits any more.
        self._job.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await (self._job if self._kill_abandoned else asyncio.shield(self._job))


def _prepare(game_files: tuple[GameFile, ...]) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        import resource

        os.nice(19)
        with suppress(ValueError, OSError):  # macOS has no such cap
            resource.setrlimit(resource.RLIMIT_AS, (limits.LAB_BYTES, limits.LAB_BYTES))
    use_files(game_files)


def _answer(job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    """Run a job, and raise only faults that the server's process can unpickle."""
    try:
        return job(*arguments)
    except ScenarioError as fault:
        raise ScenarioError(fault.message, fault.line) from None
    except (LabError, Refusal) as fault:
        raise LabError(str(fault)) from None
    except MemoryError:
        raise
    except Exception as fault:
        if cause := blame(fault):
            raise LabError(cause) from None
        raise RuntimeError(traceback.format_exc()) from None
