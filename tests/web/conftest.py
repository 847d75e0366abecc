import pytest

from tests.web.screens import Screen


@pytest.fixture
def screens(browser):
    """Opens separate browsers, and fails the test on a script error or an outside request."""
    opened = []

    def open_screen(server, **options):
        opened.append(Screen(browser, server, **options))
        return opened[-1]

    yield open_screen
    for screen in opened:
        screen.close()
