from importlib.metadata import EntryPoint

import pytest

from fracas import plugins
from tests.sizes import slow
from tests.support import ROOT


@pytest.fixture
def standoff(monkeypatch):
    """The example game, installed in this process for one test."""
    monkeypatch.syspath_prepend(ROOT / "examples" / "standoff")
    entry = EntryPoint("standoff", "standoff:GAME", "fracas.games")
    game, load = entry.load(), plugins._installed
    monkeypatch.setitem(plugins.games(), "standoff", game)
    monkeypatch.setitem(plugins._entry_points(), "standoff", entry)
    load.cache_clear()
    yield
    load.cache_clear()


@pytest.fixture(params=["ill-harvest", "turbopulp", *slow("standoff")])
def game(request):
    if request.param == "standoff":
        request.getfixturevalue("standoff")
    return request.param
