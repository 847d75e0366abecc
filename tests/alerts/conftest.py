import pytest

from tests.alerts.receivers import Service


@pytest.fixture
def service():
    with Service() as running:
        yield running
