from importlib.metadata import EntryPoint

import pytest

from fracas import plugins
from fracas.web.pages import rendering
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
    by_game = rendering.templates.loader.loaders[-1].mapping["games"].mapping
    monkeypatch.setitem(by_game, "standoff", rendering._templates_of(game))
    load.cache_clear()
    yield
    load.cache_clear()


@pytest.fixture(params=["ill-harvest", "turbopulp", *slow("standoff")])
def game(request):
    if request.param == "standoff":
        request.getfixturevalue("standoff")
    return request.param
