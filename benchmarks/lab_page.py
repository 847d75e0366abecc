"""How long each question on the lab page takes as it first stands, from a cold start.

python benchmarks/lab_page.py [--baseline SRC]

With the `src` folder of another checkout, it also times a default `simulate` in both.
"""

import argparse
import asyncio
import os
import subprocess
import sys
from pathlib import Path
from time import monotonic

from fracas.lab.menu import menus
from fracas.lab.process import LabProcess
from fracas.scenario.bundled import bundled
from fracas.web.pages.lab import controls, playtest

ALLOWED = 15  # seconds
SOURCE = Path(__file__).parents[1] / "src"
SIMULATED = ("campfire", "creature", "tiger-express")


async def timed(scenario: str, analysis: str) -> float:
    form = controls.defaults() | {"scenario": bundled()[scenario].text, "analysis": analysis}
    process, began = LabProcess(seconds=90), monotonic()
    try:
        answer = await process.run(playtest.answer_form, form)
    finally:
        process.close()
    seconds, fights = monotonic() - began, answer.finding.json
    played = fights["rows"][0]["n"] if analysis == "sweep" else fights.get("n", "")
    print(f"{scenario:<16}{analysis:<10}{seconds:5.1f} s {played:>6}", flush=True)
    return seconds


async def slowest_question() -> float:
    times = [
        await timed(menu.example, analysis)
        for menu in menus()
        if menu.example
        for analysis in ("simulate", "compare", "sweep", "review", *menu.analyses)
    ]
    return max(times)


def simulated(source: Path, scenario: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time in the command and its workers."""
    command = [sys.executable, "-P", "-m", "fracas", "simulate", scenario]
    began, used = monotonic(), sum(os.times()[2:4])
    subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(source)}, capture_output=True, check=True
    )
    return monotonic() - began, sum(os.times()[2:4]) - used


def ratio(baseline: Path, scenario: str) -> float:
    (was, was_used), (now, used) = simulated(baseline, scenario), simulated(SOURCE, scenario)
    times = f"{now:5.1f} s against {was:.1f} s; processor {used:.1f} s against {was_used:.1f} s"
    print(f"{scenario:<16}{'default':<10}{times}", flush=True)
    return now / was


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, metavar="SRC")
    baseline, faults = parser.parse_args().baseline, []
    if baseline and not (baseline / "fracas").is_dir():
        parser.error(f"{baseline} has no folder named fracas. Give a checkout's src folder.")
    if asyncio.run(slowest_question()) > ALLOWED:
        faults.append(f"The slowest question took over {ALLOWED} seconds.")
    if baseline and max([ratio(baseline.resolve(), each) for each in SIMULATED]) > 1:
        faults.append("A default simulation took longer than the baseline's.")
    sys.exit(" ".join(faults) or 0)
