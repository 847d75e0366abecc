"""How long each question on the lab page takes as it first stands, from a cold start.

python benchmarks/lab_page.py
"""

import asyncio
import sys
from time import monotonic

from fracas.lab.menu import menus
from fracas.lab.process import LabProcess
from fracas.scenario.bundled import bundled
from fracas.web.pages.lab import controls, playtest

ALLOWED = 15  # seconds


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


if __name__ == "__main__":
    if asyncio.run(slowest_question()) > ALLOWED:
        sys.exit(f"The slowest question took over {ALLOWED} seconds.")
