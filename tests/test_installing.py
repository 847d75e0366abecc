"""Fracas on other computers than the one that tests it."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

from fracas.cli import app
from fracas.lab.simulation import workers
from fracas.web.pages.rendering import static_folders
from tests.servers import Server
from tests.support import ROOT


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.15", True),
        ("darwin", "arm64", "3.13", True),
        ("win32", "AMD64", "3.13", True),
        ("darwin", "x86_64", "3.13", False),
        ("linux", "armv7l", "3.13", False),
        ("win32", "ARM64", "3.15", False),
        ("linux", "x86_64", "3.16", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(system, machine, python, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (numba,) = [each for each in map(Requirement, project["dependencies"]) if each.name == "numba"]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert numba.marker.evaluate(there) == wanted


def test_without_numba_the_solver_agrees_and_says_that_it_is_slower(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    command = [sys.executable, "-m", "fracas", "solve", ROOT / "examples" / "advantage.yaml"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "(7/12)" in done.stdout
    command[-1:] = ["creature", "--seconds", "0"]
    hurried = subprocess.check_output(
        command, env=os.environ | {"PYTHONPATH": path}, encoding="utf-8"
    )
    assert "Numba is not available here, so the solver is slower" in hurried


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(os, "cpu_count", lambda: 128)
        count = workers._cores()
    assert count == 61


@pytest.mark.slow
def test_static_files_keep_their_types_whatever_the_system_says(tmp_path):
    endings = {
        file.suffix
        for file in (f for folder in static_folders().values() for f in folder.rglob("*.*"))
    }
    (tmp_path / "sitecustomize.py").write_text(
        f"import mimetypes\nfor each in {endings}: mimetypes.add_type('text/plain', each)"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    with Server(tmp_path / "fracas.db", env={"PYTHONPATH": path}, afresh=True) as server:
        replies = [
            server.http.get(f"{address}/{file.relative_to(folder).as_posix()}")
            for address, folder in static_folders().items()
            for file in folder.rglob("*.*")
        ]
    served = {reply.headers["content-type"].partition(";")[0] for reply in replies}
    assert served == {"text/css", "text/javascript", "image/png", "image/svg+xml"}


@pytest.mark.parametrize("command", ["", "serve", "run", "new", "tables", "export", "sweep"])
def test_help_shows_no_value_beside_a_flag(command):
    said = CliRunner().invoke(app, [*command.split(), "--help"]).output
    assert "--help" in said
    assert "bool" not in said.lower()


def test_the_styles_need_nothing_that_a_phone_of_2023_lacks():
    styles = "\n".join(
        file.read_text(encoding="utf-8")
        for file in (f for folder in static_folders().values() for f in folder.rglob("*.css"))
    )
    assert "light-dark(" not in styles
    # An older browser drops content that has a spoken form, so the plain form comes first.
    spoken = re.findall(r'(content: "[^"]*"; )?content: ("[^"]*") /', styles)
    assert spoken
    assert all(plain == f"content: {text}; " for plain, text in spoken)
