import os
import shutil

import pytest

from tests.support import ROOT


class Site:
    """A folder on PYTHONPATH, where games are installed for the processes that a test starts."""

    def __init__(self, folder):
        self.folder = folder
        self.entry_points = {}
        (folder / "x-1.dist-info").mkdir(parents=True)
        (folder / "x-1.dist-info" / "METADATA").write_text("Name: x\nVersion: 1\n")

    def install(self, name, code, **scenarios):
        package = self.folder / name.replace("-", "_")
        (package / "scenarios").mkdir(parents=True)
        (package / "__init__.py").write_text(code, encoding="utf-8")
        for stem, text in scenarios.items():
            (package / "scenarios" / f"{stem}.yaml").write_text(text, encoding="utf-8")
        self.declare(name)

    def declare(self, name):
        self.entry_points[name] = f"{name} = {name.replace('-', '_')}:GAME"
        self._write()

    def uninstall(self, name):
        del self.entry_points[name]
        self._write()

    def _write(self):
        lines = ["[fracas.games]", *self.entry_points.values()]
        (self.folder / "x-1.dist-info" / "entry_points.txt").write_text("\n".join(lines))


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Standoff is installed, and the test runs outside the checkout."""
    made = Site(tmp_path / "site")
    shutil.copytree(ROOT / "examples" / "standoff" / "standoff", made.folder / "standoff")
    made.declare("standoff")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(made.folder), str(ROOT / "src")]))
    monkeypatch.chdir(tmp_path)
    return made
