import os
import shutil
import signal

import pytest

from tests.postgres import Cluster, find_programs
from tests.servers import Server

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")

# A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test may touch the tables of whoever runs it, nor start their bot."""
    monkeypatch.delenv("FRACAS_DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("FRACAS_DB", str(tmp_path / "default.db"))


@pytest.fixture
def server(tmp_path):
    """A server of this test's own, which it may stop and start."""
    with Server(tmp_path / "fracas.db") as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "fracas.db") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    found = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), None
    )
    if not found:
        pytest.skip("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # table.local stands for a home network: plain HTTP, and not localhost.
        rules = "--host-resolver-rules=MAP table.local 127.0.0.1"
        yield playwright.chromium.launch(executable_path=found, args=[rules, "--no-proxy-server"])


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
