"""Starting `fracas` in a process of its own.

Imports are most of a start, so it is forked from a process that has made them. With another
PYTHONPATH it imports again all that can know of a plug-in. A test that changes anything else that
imports may depend on, such as the locale, gets a new interpreter.
"""

import multiprocessing
import os
import re
import subprocess
import sys
from contextlib import chdir
from functools import cache
from importlib import import_module
from multiprocessing import forkserver
from multiprocessing.reduction import DupFd
from pathlib import Path
from unittest.mock import patch

FRACAS = [sys.executable, "-m", "fracas"]
SOLVER = "fracas.games.ill_harvest.lab.solver.compiled"

_ROOT = Path(__file__).parent.parent  # importing `support` would bring pytest into every fork
# The import contracts keep these from knowing which games are installed.
_NEEDS_NO_PLUGINS = re.compile(r"fracas\.(engine|games\.\w+\.rules)\b")

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.warmed"])


def _but_for_settings(env):
    settings = ("FRACAS_", "PYTEST_", "PATH", "PYTHONPATH")
    return {name: value for name, value in env.items() if not name.startswith(settings)}


_AT_FIRST = dict(os.environ)


def launch(words, stdin, stdout, stderr, env, afresh=False):
    """It leads a new session. The three streams are open files."""
    words, streams = list(map(str, words)), (stdin, stdout, stderr)
    if afresh or _but_for_settings(env) != _but_for_settings(_AT_FIRST):
        files = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        return subprocess.Popen([*FRACAS, *words], env=env, start_new_session=True, **files)
    _start_as_usual()
    return _Fork(words, [_Passed(each.fileno()) for each in streams], dict(env))


@cache
def _start_as_usual():
    """The process that forks must not take the folder or the path of the first test to need it."""
    with patch.dict(os.environ, _AT_FIRST, clear=True), chdir(_ROOT):
        forkserver.ensure_running()


class _Passed:
    """A file descriptor that arrives in the new process as a `DupFd`."""

    def __init__(self, number):
        self._number = number

    def __reduce__(self):
        return (_same, (DupFd(self._number),))


def _same(value):
    return value


def _run(words, streams, env):
    os.setsid()
    for number, passed in enumerate(streams):
        os.dup2(received := passed.detach(), number)
        os.close(received)
    if env.get("PYTHONPATH") != os.environ.get("PYTHONPATH"):
        _forget_fracas(env.get("PYTHONPATH", ""))
    os.environ.clear()
    os.environ.update(env)
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, buffering=1, encoding="utf-8") for number, mode in enumerate("rww")
    )
    sys.argv = ["fracas", *words]
    import_module("fracas.cli").main()


def _forget_fracas(path):
    folders = path.split(os.pathsep)
    sys.path[:0] = folders
    is_same_source = str(_ROOT / "src") in folders
    for name in [name for name in sys.modules if name.partition(".")[0] == "fracas"]:
        if not (is_same_source and _NEEDS_NO_PLUGINS.match(name)):
            del sys.modules[name]


class _Fork:
    """As much of `Popen` as tests use."""

    def __init__(self, *arguments):
        self._process = _forks.Process(target=_run, args=arguments)
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def wait(self, seconds=None):
        self._process.join(seconds)
        assert self.returncode is not None, "it has not ended"
        return self.returncode
