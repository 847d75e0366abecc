"""Moves a second and latency, beside boardgame.io, on loopback. It needs Node and npm.

python benchmarks/load.py [SECONDS FOR EACH PHASE] [PART OF A SERVER'S NAME]
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

SCRIPTS = Path(__file__).parent / "load"
BASELINE = "boardgame.io, file store"


def servers(port: int, folder: str) -> dict[str, tuple[str, list[str]]]:
    """Each server's command, and the kind of client that it takes."""
    peer = ["node", "peer.js", str(port)]
    fracas = [sys.executable, "-m", "fracas", "serve", "--port", str(port), "--db", f"{folder}/db"]
    return {
        BASELINE: ("peer", [*peer, folder]),
        "boardgame.io, in memory": ("peer", peer),
        "Fracas, API streams": ("api", fracas),
        "Fracas, page streams": ("pages", fracas),
    }


def measure(name: str, seconds: str) -> dict[str, float]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        kind, command = servers(port, folder)[name]
        with psutil.Popen(command, cwd=SCRIPTS, stdout=subprocess.DEVNULL) as server:
            try:
                wait_for(port)
                driving = ["node", "clients.js", kind, str(port), seconds]
                with subprocess.Popen(driving, cwd=SCRIPTS, stdout=subprocess.PIPE) as clients:
                    peak = 0
                    while clients.poll() is None:
                        peak = max(peak, server.memory_info().rss)
                        time.sleep(0.25)
                    return json.loads(clients.communicate()[0]) | {"memory": peak / 2**20}
            finally:
                server.kill()


def wait_for(port: int) -> None:
    for _ in range(300):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    sys.exit("The server did not start.")


def main(seconds: str = "15", only: str = "") -> None:
    if not (SCRIPTS / "node_modules").exists():
        install = [shutil.which("npm") or "npm", "install", "--no-package-lock", "--silent"]
        subprocess.run(install, cwd=SCRIPTS, check=True)
    print("100 tables of 5 seats. Latency is at 100 moves a second. Ratios are to the first row.")
    print(f"{'':<26}{'moves a second':>18}{'p50 ms':>18}{'p99 ms':>18}{'peak MB':>18}")
    first: dict[str, float] = {}
    for name in servers(0, ""):
        if only in name:
            found = measure(name, seconds)
            first = first or found
            keys = ("rate", "p50", "p99", "memory")
            cells = (f"{found[key]:.1f} ({found[key] / first[key]:.2f})" for key in keys)
            print(f"{name:<26}" + "".join(f"{cell:>18}" for cell in cells), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
