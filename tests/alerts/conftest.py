import time

import pytest

from tests.alerts.receivers import Service
from tests.web.conftest import screens

__all__ = ["screens"]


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
