import time

import pytest

from tests.alerts.receivers import Service
from tests.sizes import slow
from tests.web.conftest import screens

__all__ = ["screens"]


@pytest.fixture(params=["sqlite", *slow("postgresql")])
def database(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "fracas.db")
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
def service():
    with Service() as running:
        yield running


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on."""

    def by(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return by
