import pytest

from tests.alerts.receivers import Service
from tests.web.conftest import screens

__all__ = ["screens"]


@pytest.fixture
def service():
    with Service() as running:
        yield running
