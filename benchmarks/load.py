"""Moves a second and latency, beside boardgame.io, on loopback. It needs Node and npm.

python benchmarks/load.py --seconds 15 --runs 3 [--json]
"""

import argparse
import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

SCRIPTS = Path(__file__).parent / "load"
NAMES = {
    "file_store": "boardgame.io, file store",
    "memory": "boardgame.io, in memory",
    "api": "Fracas, the API",
    "pages": "Fracas, the pages",
}
COLUMNS = {"rate": "moves a second", "p50": "p50 ms", "p99": "p99 ms", "memory": "peak MB"}
COLUMNS["cpu"] = "CPU ms a move"


def command_for(name: str, port: int, folder: str) -> list[str]:
    if name in ("api", "pages"):
        return [
            sys.executable,
            "-m",
            "fracas",
            "serve",
            "--port",
            str(port),
            "--db",
            f"{folder}/db",
        ]
    return ["node", "peer.js", str(port), *([folder] if name == "file_store" else [])]


def measure(name: str, seconds: float, command: Callable[..., list[str]] = command_for) -> dict:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kind = name if name in ("api", "pages") else "peer"
    driving = ["node", "clients.js", kind, str(port), str(seconds)]
    with (
        tempfile.TemporaryDirectory() as folder,
        psutil.Popen(command(name, port, folder), cwd=SCRIPTS, stdout=subprocess.DEVNULL) as server,
    ):
        try:
            wait_for(port)
            peak, idle = 0, cpu_seconds(server)
            with subprocess.Popen(driving, cwd=SCRIPTS, stdout=subprocess.PIPE) as clients:
                while clients.poll() is None:
                    peak = max(peak, sum(each.memory_info().rss for each in family(server)))
                    time.sleep(0.25)
                found = json.loads(clients.communicate()[0])
            cpu = 1000 * (cpu_seconds(server) - idle) / found["moves"]
            return found | {"memory": peak / 2**20, "cpu": cpu}
        finally:
            server.terminate()


def family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in family(server))


def wait_for(port: int) -> None:
    for _ in range(300):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    sys.exit("The server did not start.")


def install() -> None:
    if not (SCRIPTS / "node_modules").exists():
        command = [shutil.which("npm") or "npm", "install", "--no-package-lock", "--silent"]
        subprocess.run(command, cwd=SCRIPTS, check=True, stdout=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of each of the two phases")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--json", action="store_true", help="`pages` and `api` are the ratios")
    asked = parser.parse_args()
    install()
    runs = [{name: measure(name, asked.seconds) for name in NAMES} for _ in range(asked.runs)]

    def ratio(name: str, key: str) -> float:
        return median(run[name][key] / run["file_store"][key] for run in runs)

    if asked.json:
        print(
            json.dumps({"pages": ratio("pages", "rate"), "api": ratio("api", "rate"), "runs": runs})
        )
        return
    print("100 tables of 5 seats. Latency is at 100 moves a second. Ratios are to the first row.")
    print(f"{'':<28}" + "".join(f"{heading:>17}" for heading in COLUMNS.values()))
    for name, label in NAMES.items():
        cells = (f"{median(r[name][k] for r in runs):.1f} ({ratio(name, k):.2f})" for k in COLUMNS)
        print(f"{label:<28}" + "".join(f"{cell:>17}" for cell in cells))
    below = sum(run["pages"]["p99"] < run["file_store"]["p99"] for run in runs)
    print(f"The pages' p99 was below the file store's in {below} of {len(runs)} runs.")


if __name__ == "__main__":
    main()
