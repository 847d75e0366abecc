"""The manual's examples run, and its links and figures hold."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from fracas.engine import limits
from tests.servers import Server, fracas
from tests.support import ROOT
from tests.web.routes import routes

PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
POSTGRES = "postgresql://fracas@localhost/fracas"
BY_BOTS = ("simulate", "compare", "sweep")


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(markdown, language):
    return re.findall(rf"```{language}\n(.*?)```", markdown, re.DOTALL)


def commands(name):
    script = "".join(blocks(text(name), "sh"))
    lines = (shlex.split(line, comments=True) for line in script.split("\n"))
    return [words[1:] for words in lines if words[:1] == ["fracas"]]


@pytest.mark.parametrize("name", [name for name in PAGES if commands(name)])
def test_each_pages_commands_run_in_order(name, tmp_path, monkeypatch, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    postgres = POSTGRES in text(name) and request.getfixturevalue("cluster").new_database()
    for words in commands(name):
        command, *flags = (postgres if word == POSTGRES else word for word in words)
        if command == "serve":
            with Server(os.environ["FRACAS_DB"], *flags) as server:
                assert server.http.get("/health").is_success
        else:
            assert fracas(command, *flags, *["-n", "5"] * (command in BY_BOTS))


def test_the_python_examples_run_as_do_those_of_earlier_releases(server):
    examples = blocks(text("api.md"), "python")
    released = blocks((ROOT / "tests/released_examples.md").read_text(encoding="utf-8"), "python")
    assert len(examples) == len(released) == 2
    for example in {*examples, *released}:
        environment = os.environ | {"FRACAS_URL": server.url}
        subprocess.run([sys.executable, "-c", example], cwd=ROOT, env=environment, check=True)


@pytest.mark.parametrize(
    "words", [words for words in commands("findings.md") if words[0] == "odds"]
)
def test_the_exact_findings_are_the_labs(words, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert f"{json.loads(fracas(*words, '--json'))['value']:.2%}" in text("findings.md")


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", text("README.md"))) == set(PAGES) - {
        "README.md"
    }


def test_the_limits_are_the_codes():
    rows = re.findall(r"^\| `([A-Z_]+)`.*\| ([\d,]+) \|$", text("hosting.md"), re.MULTILINE)
    assert rows
    assert rows == [(name, f"{getattr(limits, name):,}") for name, _ in rows]


def test_nginx_waits_for_the_labs_queue():
    seconds = int(re.search(r"proxy_read_timeout (\d+)s", text("hosting.md"))[1])
    assert seconds > limits.LAB_JOBS * limits.LAB_SECONDS


def test_the_api_page_has_every_route_of_the_api():
    listed = set(re.findall(r"^\| `([A-Z]+ /\S*)`", text("api.md"), re.MULTILINE))
    assert listed == {route for route in routes() if "/api/" in route} | {"GET /health"}
