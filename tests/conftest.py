import gc
import os
import signal
import subprocess
import sys
import uuid
from functools import cache
from io import BytesIO
from unittest.mock import patch

import pytest

from fracas import plugins
from fracas.table.pictures import album
from tests import sizes
from tests.chromium import WHOLE_BROWSERS, Chromium
from tests.launching import SOLVER
from tests.postgres import Cluster, find_programs
from tests.servers import Server

# A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


def pytest_configure(config):
    sizes.is_slow_run = config.getoption("markexpr") == "slow"
    if config.getoption("numprocesses"):
        # Numba fills its cache while the workers collect. Else each of them would compile.
        compiling = subprocess.Popen([sys.executable, "-c", f"import {SOLVER}"])
        config.add_cleanup(compiling.wait)


def pytest_itemcollected(item):
    if sizes.is_slow_run and getattr(item.module, "sized", None) is sizes.sized:
        item.add_marker("slow")


def pytest_collection_finish():
    """Spare the garbage collector from walking every library again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish():
    """And from walking all that the tests left, which pytest would have it do five times."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the tables of whoever runs it, nor start their bot."""
    monkeypatch.delenv("FRACAS_DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("FRACAS_DB", str(tmp_path_factory.getbasetemp() / f"{uuid.uuid4()}.db"))


@pytest.fixture(autouse=True)
def no_game_file_stays():
    """A game that one test loads by its path would be on the next one's front page."""
    yield
    plugins.use_files(())


@pytest.fixture
def server(tmp_path):
    """A server of this test's own, which it may stop and start."""
    with Server(tmp_path / "fracas.db") as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "fracas.db") as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    with Chromium() as shared:
        yield shared


@pytest.fixture
def browser(chromium):
    """The headless shell if there is one, since it does the same work sooner."""
    with chromium.lent("chromium-headless-shell", *WHOLE_BROWSERS) as running:
        yield running


@pytest.fixture
def whole_browser(chromium):
    """For what the headless shell lacks, such as notifications."""
    with chromium.lent(*WHOLE_BROWSERS) as running:
        yield running


@pytest.fixture(scope="session")
def cluster():
    if not (programs := find_programs()):
        pytest.skip("PostgreSQL's initdb is not on PATH, nor under /usr/lib/postgresql.")
    with Cluster(programs) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """A new, empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "fracas.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(scope="session", autouse=True)
def _encode_each_picture_once():
    """Each encoding starts a process, and many tests upload the same few pictures."""
    encode = album.encode
    once = cache(lambda data, side: encode(BytesIO(data), side))
    with patch.object(album, "encode", lambda sent, side: once(sent.read(), side)):
        yield
