"""The manual's examples run, and its links and figures hold."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from textwrap import dedent

import pytest

from docs import tables
from fracas.engine import limits
from fracas.engine.model.dice import TypedDice
from fracas.engine.model.game import told_to_gm
from fracas.lab.simulation.sweep import read_grid
from tests.games.ill_harvest.positions import duel
from tests.servers import Server, fracas
from tests.sizes import slow
from tests.support import ROOT
from tests.web.routes import routes

PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
POSTGRES = "postgresql://fracas@localhost/fracas"
BY_BOTS = {"simulate": "Simulation: ", "compare": "Comparison: ", "sweep": "Sweep: "}
FIGHTS = 2
LINK = r"http://127.0.0.1:8000/t/\w+#[\w-]{32}"
# What the pages lead a reader to expect of every other command, as a pattern.
SAYS = {
    "audit examples/overflow.yaml": "Of the 210 combinations.* 17 deal two or more",
    "audit examples/overflow.yaml --rule follow-up=true": " 17 deal .*changes none of these",
    "backup fracas-backup.db": "Copied 1 table to fracas-backup.db",
    f"backup {POSTGRES} --db fracas-backup.db": "Copied 1 table to .*/test_",
    "export 'A duel' duel.json": "Wrote duel.json",
    "import examples/duel.yaml": f"Imported A duel .*{LINK}",
    "link 'A duel'": LINK,
    "new ill-harvest my-story.yaml": "Wrote my-story.yaml",
    "odds examples/duel.yaml": "55.24%.*That is exact",
    "odds examples/reserve.yaml --no-exhaust": "If nobody ever Exhausts.* 53.99%",
    "odds examples/reserve.yaml": "97.61%.*That is exact",
    "odds sky-reliquary --skill Daring": r"The heroes win [\d.]+% .*Heroes roll Daring",
    "play --resume 'A new story'": "^A new story.*The story begins.*Saved",
    "play campfire": "^The campfire.*Waiting for Creature.*Saved",
    "play my-story.yaml": "^A new story.*The story begins.*Saved",
    "review duel.json --html duel.html": "^Review of A duel.*It turned at move.*The spotlight",
    "solve examples/advantage.yaml": r"The best move is “Ruth: answer 6”.*\(7/12\)",
    "solve examples/bid-high.yaml": "The best move is “[^”]* with 6 6”. The next.*is 100%",
    "solve examples/bid-low.yaml": "The best move is “[^”]* with 1”. The next.*is 100%",
    "tables": r"^\w+ .* A duel \(ill-harvest\)\n$",
}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(markdown, language):
    return re.findall(rf"```{language}\n(.*?)```", markdown, re.DOTALL)


def commands(name):
    script = "".join(blocks(text(name), "sh"))
    lines = (shlex.split(line, comments=True) for line in script.split("\n"))
    return [words[1:] for words in lines if words[:1] == ["fracas"]]


def values_of(flag, words):
    return [value for before, value in pairwise(words) if before == flag]


def grid_of(words):
    return read_grid(values_of("--vary", words)) if "--vary" in words else []


def check_bots(words, said):
    """A few fights give no figure worth checking, but must be the fights that were asked for."""
    varied = grid_of(words)
    if "--json" in words:
        assert [row["n"] for row in json.loads(said)["rows"]] == [FIGHTS] * len(varied)
        return
    assert said.startswith(BY_BOTS[words[0]])
    assert f"{FIGHTS} {'campaigns' if '--campaign' in words else 'fights'}" in said
    for bot in values_of("--bot", words):
        assert f"by {bot} bots" in said
    if words[0] == "compare":
        assert re.search("^With |never came into play|has no effect", said, re.MULTILINE)
    # The report words each value in the game's own way, so a sweep's rows are only counted.
    assert len(re.findall(r"^ .*\d%", said, re.MULTILINE)) >= len(varied)


LONG = ["findings.md", "lab.md", "hosting.md"]  # many runs of the lab; a server of two processes


@pytest.mark.parametrize("name", [n for n in PAGES if commands(n) and n not in LONG] + slow(*LONG))
def test_each_pages_commands_run_in_order(name, tmp_path, monkeypatch, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    postgres = POSTGRES in text(name) and request.getfixturevalue("cluster").new_database()
    for words in commands(name):
        command, *flags = (postgres if word == POSTGRES else word for word in words)
        if command == "serve":
            with Server(os.environ["FRACAS_DB"], *flags) as server:
                assert server.http.get("/health").json() == {"status": "ok"}
        elif command in BY_BOTS:
            check_bots(words, fracas(command, *flags, "-n", FIGHTS, "--workers", 1))
        else:
            assert re.search(SAYS[shlex.join(words)], fracas(command, *flags), re.DOTALL), words
        for file in values_of("--html", words):
            assert re.search("<img |<svg ", (tmp_path / file).read_text(encoding="utf-8"))
        for file in values_of("--csv", words):
            _, *rows = (tmp_path / file).read_text(encoding="utf-8").splitlines()
            assert len(rows) == len(grid_of(words))


def test_the_python_examples_run_as_do_those_of_earlier_releases(server):
    examples = blocks(text("api.md"), "python")
    released = blocks((ROOT / "tests/released_examples.md").read_text(encoding="utf-8"), "python")
    assert len(examples) == len(released) == 2
    for example in {*examples, *released}:
        environment = os.environ | {"FRACAS_URL": server.url}
        subprocess.run([sys.executable, "-c", example], cwd=ROOT, env=environment, check=True)


def test_the_architectures_new_verb_plays():
    written = {}
    exec(dedent(blocks(text("architecture.md"), "python")[0]), written)
    base = duel().play("GM: set Ann pain 2")
    game = replace(base.game, verbs=[*base.game.verbs, written["brace"]])
    play = game.decide(base.state, game.read(base.state, "Ann: brace"), TypedDice(()))
    assert [beat.text for beat in told_to_gm(play.steps)] == ["Ann braced, and shed all Pain."]
    assert game.as_json(play.state)["characters"]["Ann"]["pain"] == 0


@pytest.mark.parametrize(
    "words", [words for words in commands("findings.md") if words[0] == "odds"]
)
def test_the_exact_findings_are_the_labs(words, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert f"{json.loads(fracas(*words, '--json'))['value']:.2%}" in text("findings.md")


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", [w for w in commands("findings.md") if w[0] == "compare" and "--campaign" in w]
)
def test_the_house_rules_for_heroes_have_the_labs_figures(words, monkeypatch):
    monkeypatch.chdir(ROOT)
    styles = json.loads(fracas(*words, "--json"))["styles"]

    def row(key):
        changes = (styles[each][key].values() for each in ("sound", "cautious", "reckless"))
        cells = ("{:+z.0f} ({:+z.0f} to {:+z.0f})".format(*(100 * x for x in c)) for c in changes)
        return " | ".join(cells).replace("-", "−").replace("+0", "0")

    wanted = f"alive at the end | {row('alive')} |", f"the heroes win | {row('players_won')} |"
    assert any(each in text("findings.md") for each in wanted), wanted


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md"])
def test_each_path_in_the_source_is_there(name):
    source = ROOT / "src" / "fracas"
    roots = ROOT, source, source / "games" / "ill_harvest"
    paths = re.findall(r"`([\w./-]+(?:/|\.py|\.js|\.html))`", text(name))
    real = [path for path in paths if not re.search("NAME|bracing", path)]
    assert real
    assert [path for path in real if not any((root / path).exists() for root in roots)] == []


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", text("README.md"))) == set(PAGES) - {
        "README.md"
    }


@pytest.mark.parametrize("name", PAGES)
def test_the_drawn_tables_are_up_to_date(name):
    assert text(name) == tables.redrawn(text(name)), "Run `make docs`."


def test_nginx_waits_for_the_labs_queue():
    seconds = int(re.search(r"proxy_read_timeout (\d+)s", text("hosting.md"))[1])
    assert seconds > limits.LAB_JOBS * limits.LAB_SECONDS


def test_the_api_page_has_every_route_of_the_api():
    listed = set(re.findall(r"^\| `([A-Z]+ /\S*)`", text("api.md"), re.MULTILINE))
    assert listed == {route for route in routes() if "/api/" in route} | {"GET /health"}
