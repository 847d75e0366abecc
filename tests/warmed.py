"""What `launching.py` loads once, so that each of its processes starts with it."""

import gc
from importlib import import_module

from fracas.lab.kits import kit_of
from fracas.plugins import games
from fracas.scenario.bundled import bundled, lessons
from fracas.web.pages.rendering import templates
from tests.launching import SOLVER

for name in (
    SOLVER,
    "alembic.command",
    "alembic.config",
    "fracas.cli",
    "fracas.cli.terminal.session",
    "fracas.lab.reports.plots",
    "fracas.store.opening",
    "fracas.web.server",
    "sqlalchemy.dialects.sqlite",
    "uvicorn.loops.uvloop",
    "uvicorn.protocols.http.httptools_impl",
):
    import_module(name)
for name in templates.list_templates(["html"]):
    templates.get_template(name)
for name, game in games().items():
    kit_of(name)
    lessons(game)
bundled()
gc.freeze()
