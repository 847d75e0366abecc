"""How long hints take: a new install's first beside later ones, and in the bundled fights.

python benchmarks/hints.py
"""

import argparse
import compileall
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from fracas.engine.model.ids import GM
from fracas.lab.at_table import hint
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.settings import LabSettings
from fracas.scenario.bundled import bundled
from fracas.scenario.playing import play_script

SOURCE = Path(__file__).parent.parent / "src"
READING = 4  # seconds between a table's opening and its player's first tap
TABLE = {
    "game": "ill-harvest",
    "rules": {"hints": True, "foe-sheets": "open"},
    "characters": [
        {"name": "Ruth", "traits": {"Roads": 3, "Stubborn": 3, "Mail": 2, "Iron": 2}},
        {"name": "Tall Man", "npc": True, "traits": {"Patient": 4, "Knows": 4}},
    ],
    "script": """GM: conflict cool Ruth vs Tall Man
        Ruth: bring Roads, Stubborn rolled 6 4 3 3 2 1
        Tall Man: bring Patient, Knows rolled 6 6 5 5 4 3 2 1""",
}


def fracas(source, *arguments):
    command = [sys.executable, "-m", "fracas", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)


def on_a_new_install():
    """The seconds that a server's first hint takes, and the median of five more just like it."""
    with TemporaryDirectory() as folder, socket.socket() as free:
        copy = shutil.copytree(
            SOURCE, f"{folder}/src", ignore=shutil.ignore_patterns("__pycache__")
        )
        compileall.compile_dir(copy, quiet=1)  # as pip does
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        server = fracas(copy, "serve", "--port", port, "--db", f"{folder}/db")
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as http:
                return _hints(http)
        finally:
            server.terminate()
            server.wait()


def _hints(http):
    for _ in range(300):
        with suppress(httpx.ConnectError):
            made = http.post("/api/tables", json=TABLE).raise_for_status().json()
            break
        time.sleep(0.2)
    time.sleep(READING)
    ruth, times = {"Authorization": f"Bearer {made['seats']['Ruth']}"}, []
    for _ in range(6):
        start = time.perf_counter()
        http.get(f"/api/tables/{made['id']}/hint", headers=ruth).raise_for_status()
        times.append(time.perf_counter() - start)
    return times[0], median(times[1:])


def bundled_fights():
    """Each scenario's own fight, and those of its quest or its prepared scenes."""
    for each in bundled().values():
        scenario = each.scenario.with_party().seeded(0)
        log = play_script(scenario).log
        state = log.state
        scripts = [[line.text for line in f.script] for f in getattr(scenario.solo, "fights", ())]
        scripts += [[f'GM: run "{scene.title}"'] for scene in log.papers.prepared]
        for lines in [[]] if scenario.game.due(state) else scripts:
            yield kit_of(scenario.game.name), log, lines


def hint_times(deals):
    """Processor time for each choice of each character, by game."""
    times = {}
    for kit, log, lines in bundled_fights():
        for seed in range(deals):
            bots = {GM: kit.bot("cautious", LabSettings())}
            fight = Fight(kit, log.state, bots, Random(seed), papers=log.papers)
            for line in lines:
                fight.do(kit.game.read(fight.state, line))
            fight.states = [fight.state]
            fight.play_out()
            for each in fight.states:
                if who := [who for who in kit.game.due(each) if who != GM]:
                    start = time.process_time()
                    hint(kit.game.name, each, who[0])
                    times.setdefault(kit.game.title, []).append(time.process_time() - start)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2)
    deals = parser.parse_args().deals
    first, later = on_a_new_install()
    print(f"The first hint {first:.2f} s, later ones {later:.2f} s, ratio {first / later:.1f}")
    for game, times in hint_times(deals).items():
        times.sort()
        middle, most = median(times), times[int(0.95 * len(times))]
        print(f"{game}: {len(times)} hints, p50 {middle:.2f} p95 {most:.2f} max {times[-1]:.2f} s")


if __name__ == "__main__":
    main()
