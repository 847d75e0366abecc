"""What one table's heaviest requests cost the others: a small table's moves, alone and beside each.

python benchmarks/neighbours.py
"""

import asyncio
import multiprocessing
import tempfile
import time
from collections.abc import Callable
from multiprocessing.synchronize import Event
from statistics import quantiles
from typing import NamedTuple

import httpx
from long_table import long_game, serving

from fracas.engine import limits

MOVES = 10_000  # in the long log
SECONDS = 2  # beside each load
PAUSE = 0.004  # between the small tables' moves
SMALL_TABLES = 8  # so that no seat goes over its pace


class Load(NamedTuple):
    table: str
    path: str
    clients: int = 1
    line: str = ""  # a move to post


LOADS = {
    "Save the cast": Load("large", "/t/ID/cast.yaml"),
    "the lab's form": Load("large", "/t/ID/lab"),
    "the sheets": Load("large", "/t/ID/sheets"),
    "the table's page": Load("large", "/t/ID"),
    "the state": Load("large", "/api/tables/ID"),
    "the prompts": Load("large", "/api/tables/ID/prompts"),
    "moves": Load("large", "/api/tables/ID/moves", line="GM: say -- Dusk."),
    "50 streams catching up": Load("long", "/api/tables/ID/events?after=0", 50),
    "pages of the log": Load("long", "/api/tables/ID/log"),
    "the export": Load("long", "/api/tables/ID/export"),
    "the recap": Load("long", "/t/ID/recap"),
    "the recap, as Markdown": Load("long", "/t/ID/recap.md"),
}


def large_cast() -> dict:
    """As many characters as a cast may have, with as many Traits as one file can give them."""
    traits = {f"Trait {n}": 2 for n in range(limits.VALUES // limits.CHARACTERS // 2 - 10)}
    sheet = {"traits": traits, "notes": "corn " * 700, "secret": "owls " * 700}
    cast = [sheet | {"name": f"Extra {n}"} for n in range(limits.CHARACTERS)]
    return {"game": "ill-harvest", "characters": cast}


def as_gm(made: dict) -> dict[str, str]:
    return {"Authorization": f"Bearer {made['seats']['GM']}"}


def keep_asking(address: str, made: dict, load: Load, started: Event) -> None:
    """Runs in a process of its own, so that reading the replies does not delay the timed moves."""

    async def ask(http: httpx.AsyncClient) -> None:
        method, body = ("POST", {"line": load.line}) if load.line else ("GET", None)
        while True:
            async with http.stream(method, load.path.replace("ID", made["id"]), json=body) as reply:
                if reply.status_code != 429:
                    reply.raise_for_status()
                async for _ in reply.aiter_raw():
                    pass

    async def crowd() -> None:
        options = {"headers": as_gm(made), "timeout": None, "trust_env": False}
        async with httpx.AsyncClient(base_url=address, **options) as http:
            started.set()
            asking = asyncio.gather(*(ask(http) for _ in range(load.clients)))
            await asyncio.wait_for(asking, 30)

    asyncio.run(crowd())


def timed(move: Callable[[int], httpx.Response], seconds: float) -> list[float]:
    times: list[float] = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end or len(times) < 2:
        move(len(times)).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(PAUSE)
    return times


def p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[98]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(f"{folder}/db") as http:

        def make(**body: object) -> dict:
            return http.post("/api/tables", **body).raise_for_status().json()

        heavy = {"large": make(json=large_cast()), "long": make(content=long_game(MOVES))}
        scenario = {"game": "ill-harvest", "characters": [{"name": "Ruth"}]}
        small = [make(json=scenario) for _ in range(SMALL_TABLES)]

        def move(turn: int) -> httpx.Response:
            made, body = small[turn % SMALL_TABLES], {"line": "GM: say -- Dusk."}
            return http.post(f"/api/tables/{made['id']}/moves", json=body, headers=as_gm(made))

        alone, beside = timed(move, SECONDS), {}
        for name, load in LOADS.items():
            started = multiprocessing.Event()
            arguments = (str(http.base_url), heavy[load.table], load, started)
            asker = multiprocessing.Process(target=keep_asking, args=arguments, daemon=True)
            asker.start()
            started.wait(30)
            beside[name] = timed(move, SECONDS)
            if not asker.is_alive():
                raise SystemExit(f"The load failed: {name}.")
            asker.kill()
            # A table's long work is done in turn, so this returns when the load's has ended.
            made = heavy[load.table]
            http.get(f"/api/tables/{made['id']}/log?after=0&limit=1", headers=as_gm(made))
            alone += timed(move, SECONDS / 4)  # between loads, so that noise falls on both alike
    print(f"{'a move, beside':<32}{'moves':>7}{'p99 ms':>9}{'worst':>9}{'p99 ratio':>11}")
    rows = {"nothing": alone} | {f"{LOADS[k].table}: {k}": times for k, times in beside.items()}
    for name, times in rows.items():
        ratio = p99(times) / p99(alone)
        print(f"{name:<32}{len(times):>7}{p99(times):>9.1f}{max(times):>9.1f}{ratio:>11.1f}")


if __name__ == "__main__":
    main()
