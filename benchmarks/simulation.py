"""Time and memory of `fracas simulate`, as the fights grow tenfold. Linux and macOS.

python benchmarks/simulation.py
"""

import subprocess
import sys
import time
from contextlib import suppress

import psutil


def run(flags: str) -> tuple[float, float]:
    """Seconds from start to exit, and the peak megabytes of all its processes together."""
    command = [sys.executable, "-m", "fracas", "simulate", "campfire", *flags.split()]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            time.sleep(0.1)
    if process.returncode:
        sys.exit("The simulation failed.")
    return time.perf_counter() - start, peak / 2**20


def main() -> None:
    base, base_memory = run("-n 10000 --bot cautious")
    print(
        f"baseline: 10,000 fights, cautious bots, every core  {base:5.1f} s  {base_memory:.0f} MB"
    )
    for label, flags in (
        ("no flags", ""),
        ("reckless bots", "-n 10000 --bot reckless"),
        ("one core", "-n 10000 --bot cautious --workers 1"),
        ("100,000 fights", "-n 100000 --bot cautious"),
    ):
        seconds, memory = run(flags)
        print(
            f"{label:<51} {seconds:5.1f} s  {memory:.0f} MB"
            f"  ({seconds / base:.2f} times the time, {memory / base_memory:.2f} the memory)"
        )


if __name__ == "__main__":
    main()
