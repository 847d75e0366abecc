"""A process of its own for the lab's work, so that none of it can slow or sink a table."""

import asyncio
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.lab.reports.finding import LabError
from fracas.lab.simulation.workers import end_with_parent
from fracas.plugins import GameFile, blame, files, use_files
from fracas.scenario.files import ScenarioError

IDLE_SECONDS = 600  # before the process gives its memory back

T = TypeVar("T")


class Interrupted(LabError):
    """A job was stopped from outside, through no fault of the question."""

    def __init__(self) -> None:
        super().__init__("The lab was stopped before it could answer. Ask again in a moment.")


class LabProcess:
    """Runs one job at a time. The process stays between jobs, since the solver is slow to load."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._lock = asyncio.Lock()
        self._waiting = 0
        self._worker: tuple[BaseProcess, Any] | None = None
        self._idle: asyncio.TimerHandle | None = None

    @property
    def is_started(self) -> bool:
        return self._worker is not None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._waiting >= limits.LAB_JOBS:
            raise Refusal("busy", "The lab is busy with other questions. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._lock:
                answer: T | Exception = await self._ask(job, arguments)
        finally:
            self._waiting -= 1
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._worker:
            self._worker[0].kill()
            self._worker = None

    async def _ask(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if self._idle:
            self._idle.cancel()
        try:
            answer = await asyncio.to_thread(self._exchange, *self._started(), job, arguments)
        except BaseException as fault:
            self.close()  # its answer, if one came, would be taken for the next job's
            if isinstance(fault, OSError | EOFError):
                raise LabError(
                    f"That is too much for a shared server, which allows {self._seconds:.0f} "
                    "seconds. Ask for less, or use the lab’s commands in a terminal."
                ) from None
            raise
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        return answer

    def _started(self) -> tuple[BaseProcess, Any]:
        if not (self._worker and self._worker[0].is_alive()):
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, files()), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        return self._worker

    def _exchange(
        self, process: BaseProcess, pipe: Any, job: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Any:
        try:
            pipe.send((job, arguments))
            if pipe.poll(self._seconds):
                return pipe.recv()
        except (OSError, EOFError):
            process.join(1)
            if process.exitcode == -signal.SIGTERM:
                raise Interrupted from None
            raise
        raise TimeoutError


def _work(pipe: Connection, game_files: tuple[GameFile, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        import resource

        os.nice(19)
        with suppress(ValueError, OSError):  # macOS has no such cap
            resource.setrlimit(resource.RLIMIT_AS, (limits.LAB_BYTES, limits.LAB_BYTES))
    use_files(game_files)
    with suppress(EOFError, OSError, MemoryError):
        while True:
            job, arguments = pipe.recv()
            try:
                answer = job(*arguments)
            except ScenarioError as fault:
                answer = ScenarioError(fault.message, fault.line)
            except (LabError, Refusal) as fault:
                answer = LabError(str(fault))
            except MemoryError:
                raise
            except Exception as fault:
                blamed = blame(fault)
                answer = LabError(blamed) if blamed else RuntimeError(traceback.format_exc())
            pipe.send(answer)
