"""What `launching.py` loads once, so that each of its processes starts with it."""

import gc
from importlib import import_module

from fracas.lab.kits import kit_of
from fracas.plugins import games
from fracas.scenario.bundled import bundled
from fracas.web.pages.rendering import templates

for name in (
    "alembic.command",
    "fracas.cli",
    "fracas.cli.terminal.session",
    "fracas.games.ill_harvest.lab.solver.compiled",
    "fracas.lab.reports.plots",
    "fracas.store.opening",
    "fracas.web.server",
):
    import_module(name)
for name in templates.list_templates(["html"]):
    templates.get_template(name)
for name in games():
    kit_of(name)
bundled()
gc.freeze()
