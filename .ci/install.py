"""Install Fracas as a user would, from a wheel and from a git URL, and use each install.

python .ci/install.py
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
GAMES = CHECKOUT / "src" / "fracas" / "games"
DUEL = (CHECKOUT / "examples" / "advantage.yaml").read_text(encoding="utf-8")
EXTRAS = "dask,discord,postgresql"
IN_EXTRAS = "dask.distributed, fracas.discord.commands, fracas.store.postgres"
STANDOFF = """GM: undo
GM: standoff rolled 6 5 3 1
aim rolled 4
aim rolled 2
fire at The Marshal with 6 5 4 rolled 1
"""


def install(programs: Path, *wanted: str) -> None:
    pip = [programs / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", CHECKOUT / "constraints.txt", *wanted], check=True)


def play_a_fight(programs: Path, folder: Path) -> None:
    """The case checks how its own fight ends."""
    case = shutil.copy(CHECKOUT / "tests" / "cases" / "ih-campfire.yaml", folder)
    subprocess.run([programs / "fracas", "run", case], cwd=folder, check=True, capture_output=True)


def use(programs: Path, folder: Path, plugged_in: bool) -> None:
    """Play, solve and serve, from a folder that is far from the checkout."""
    settings = {"cwd": folder, "env": os.environ | {"FRACAS_DB": str(folder / "fracas.db")}}

    def fracas(*words: str, typed: str = "") -> str:
        command = [programs / "fracas", *words]
        return subprocess.check_output(command, input=typed, encoding="utf-8", **settings)

    (folder / "duel.yaml").write_text(DUEL, encoding="utf-8")
    assert "Sam brought" in fracas("play", "campfire", typed="Sam: bring Strappin\n")
    solved = fracas("solve", "duel.yaml", "--json", "--html", "report.html")
    assert json.loads(solved)["fractions"] == {"value": "7/12"}
    assert "<img" in (folder / "report.html").read_text(encoding="utf-8")

    if plugged_in:
        assert "Josie wins." in fracas("play", "standoff", typed=STANDOFF)
        bots = ("--bot", "best", "--npc-bot", "random")
        rates = json.loads(fracas("simulate", "standoff", *bots, "-n", "40", "--json"))["rates"]
        assert rates["players_won"]["low"] > rates["npcs_won"]["high"]

    serve = [programs / "fracas", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **settings) as server:
        try:
            browse(re.findall(r"http://[^/]+", server.stdout.readline())[0], plugged_in)
        finally:
            server.terminate()


def browse(address: str, plugged_in: bool) -> None:
    handlers = (urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({}))
    browser = urllib.request.build_opener(*handlers)

    def fetch(path: str, form: bytes | None = None) -> bytes:
        return browser.open(address + path, form, timeout=60).read()

    def page(path: str, form: bytes | None = None) -> str:
        return fetch(path, form).decode()

    scenarios = re.findall(r'action="(/open/[^"]+)"', page("/"))
    quests = re.findall(r'href="(/alone/[^"]+)"', page("/"))
    files = [*GAMES.glob("*/scenarios/*.yaml"), *GAMES.glob("*/scenarios/*/adventure.yaml")]
    assert len(scenarios + quests) == len(files) + plugged_in
    for scenario in scenarios:
        table = page(scenario, b"")
        assert '"sheets":[{"name"' in table
    static = CHECKOUT / "src" / "fracas" / "web" / "static"
    root = re.findall(r"/static/\w+/", table)[0]
    places = {f"games/{f.parent.name.replace('_', '-')}/": f for f in GAMES.glob("*/static")}
    assert places
    assert b"WebSocket" in fetch(f"{root}table.js")
    for place, folder in (places | {"": static}).items():
        for file in folder.rglob("*.*"):
            assert fetch(root + place + file.relative_to(folder).as_posix())


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        wheels = Path(scratch, "wheels")
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", wheels]
        subprocess.run([*build, CHECKOUT], check=True)
        standoff = shutil.copytree(CHECKOUT / "examples" / "standoff", Path(scratch, "standoff"))
        wheel = next(wheels.iterdir()).as_uri()
        # Beside a list of extras, pip wants the URL to name a host.
        git = CHECKOUT.as_uri().replace("file://", "git+file://localhost")
        sources = {
            "a wheel, with a plug-in": [wheel, str(standoff)],
            "a git URL": [git],
        }
        for number, (name, wanted) in enumerate(sources.items()):
            folder = Path(scratch, str(number))
            venv.create(folder / "environment", with_pip=True)
            programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
            install(programs, *wanted)
            use(programs, folder, len(wanted) > 1)
            play_a_fight(programs, folder)
            install(programs, f"fracas[{EXTRAS}] @ {wanted[0]}")
            subprocess.run([programs / "python", "-c", f"import {IN_EXTRAS}"], check=True)
            play_a_fight(programs, folder)
            print(f"Installed from {name}: it plays, solves and serves, and takes the extras.")


if __name__ == "__main__":
    main()
