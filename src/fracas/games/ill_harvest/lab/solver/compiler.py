"""Getting the compiled search without waiting for it. Some computers cannot have Numba at all."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from tempfile import mkdtemp
from typing import Any

_COMPILED = "fracas.games.ill_harvest.lab.solver.compiled"


class _NotCached(Exception):
    """Numba was about to compile."""


def compiled_search(load: bool = True) -> Callable[..., bool] | None:
    """None without Numba, and while another process is compiling it. To load it takes a second."""
    compiler = load and _COMPILED not in sys.modules and _has_numba() and _load_or_compile()
    if compiler and compiler.poll() == 0:
        _load()
    return getattr(sys.modules.get(_COMPILED), "run", None)


def caveats(exact: bool) -> list[str]:
    """Why another computer, or this one a little later, might not have had to estimate."""
    if exact:
        return []
    if not _has_numba():
        return [
            "Numba is not available here, so the solver is slower, and must estimate more often."
        ]
    compiler = _load_or_compile.cache_info().currsize and _load_or_compile()
    if compiler and compiler.poll() is None:
        return ["The solver is being compiled, once. In a minute it will get much further."]
    return []


@cache
def _has_numba() -> bool:
    try:
        return bool(import_module("numba"))
    except (ImportError, OSError):  # the second, when its own library will not load
        return False


@cache
def _load_or_compile() -> subprocess.Popen[bytes] | None:
    """The process that is filling the cache, if it was empty. It may outlive this one."""
    try:
        if _load():
            return None
    except (RuntimeError, OSError):  # there is nowhere to keep a cache
        os.environ["NUMBA_CACHE_DIR"] = mkdtemp(prefix="fracas-")
        import_module("numba.core.config").reload_config()
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-P", "-c", f"import {_COMPILED}"]
    return subprocess.Popen(command, start_new_session=True, **streams)


def _load() -> bool:
    from numba.core.event import Listener, install_listener

    class Refusing(Listener):
        def on_start(self, event: object) -> None:
            raise _NotCached

        on_end = on_start

    try:
        with install_listener("numba:compile", Refusing()):
            return bool(import_module(_COMPILED))
    except _NotCached:
        return False
