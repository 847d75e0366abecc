"""What `launching.py` loads once, so that each of its processes starts with it."""

from fracas.cli import main
from fracas.web import server
from fracas.web.pages.rendering import templates

for name in templates.list_templates(["html"]):
    templates.get_template(name)

__all__ = ["main", "server"]
