"""A lock that lets one connection at a time write to a SQLite file, or checkpoint it.

SQLite's own lock lets a checkpoint overlap another connection's commit. Before 3.51.3 (and the
backports 3.44.6 and 3.50.7), that can lose the commit: https://sqlite.org/wal.html#walresetbug.
The lock is taken under every version, since two programs that share a file may not share one.

Its file stays open, so that a commit costs two more system calls. Locking libraries open it anew.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_RETRY_SECONDS = 0.001

if sys.platform == "win32":
    import msvcrt

    _HELD_ELSEWHERE = PermissionError

    def _set_lock(file: int, held: bool) -> None:
        msvcrt.locking(file, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    _HELD_ELSEWHERE = BlockingIOError

    def _set_lock(file: int, held: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


class WriteLock:
    """A lock between threads and between processes. The system frees it if a process dies."""

    def __init__(self, database: Path) -> None:
        self.path = Path(f"{os.path.realpath(database)}-lock")
        self._threads = threading.Lock()
        self._file: int | None = None

    @contextmanager
    def held(self, deadline: float) -> Iterator[None]:
        """Raises `TimeoutError` at the deadline, or another `OSError` if its file is unusable."""
        if not self._threads.acquire(timeout=max(0, deadline - time.monotonic())):
            raise TimeoutError
        try:
            file = self._lock_file(deadline)
            try:
                yield
            finally:
                _set_lock(file, False)
        finally:
            self._threads.release()

    def close(self) -> None:
        with self._threads:
            if self._file is not None:
                os.close(self._file)
                self._file = None

    def _lock_file(self, deadline: float) -> int:
        if self._file is None:
            # Reading is enough, so a file that `sudo fracas` made does not shut out the server.
            self._file = os.open(self.path, os.O_RDONLY | os.O_CREAT, 0o644)
        while True:
            try:
                _set_lock(self._file, True)
                return self._file
            except _HELD_ELSEWHERE:
                if time.monotonic() >= deadline:
                    raise TimeoutError from None
                time.sleep(_RETRY_SECONDS)
