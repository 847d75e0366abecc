"""What a campaign costs: a table of 50,000 moves and 500 pages beside a new one, on one server.

python benchmarks/long_table.py
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from statistics import median

import httpx

from fracas import Referee

SIZES = {"new": (0, 0), "long": (50_000, 500)}  # moves, and pages of 100 words
REPEATS = 150


def long_game(moves: int, pages: int = 0) -> bytes:
    """The export of one conflict after another, between characters who outlast them all."""
    sheet = {"cool": 999, "breath": 999, "blood": 999, "traits": {"Grit": 4}}
    cast = [sheet | {"name": name} for name in ("Sam", "Ruth", "Doc", "June")]
    game = Referee(
        {"game": "ill-harvest", "rules": {"pain": "carry"}, "seed": 1, "characters": cast}
    )
    random = Random(1)
    for page in range(pages):
        game.play(f"GM: note Page {page} {'privately' * (page % 5 == 0)} -- {'corn ' * 100}")
    for _ in range(moves):
        waiting = game.state["waiting"]
        who, choice = next(iter(waiting.items()), ("GM", None))
        pained = [name for name, each in game.state["characters"].items() if each["pain"] > 900]
        fixed = {
            None: f"set {pained[0]} pain 0" if pained else "conflict cool Sam, Ruth vs Doc, June",
            "bring": "bring Grit",
            "spoils": "spare",
        }
        line = f"{who}: {fixed[choice]}" if choice in fixed else next(game.legal_moves())
        game.play(f"{line} -- Something in the corn, {random.random()}")
    return game.export()


@contextmanager
def serving(database: str, *flags: str) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "fracas", "serve", "--port", "0", "--db", database]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as http:
                http.get("/health")
                yield http
        finally:
            server.terminate()


def milliseconds(request: Callable[[], httpx.Response]) -> float:
    start = time.perf_counter()
    request().raise_for_status()
    return 1000 * (time.perf_counter() - start)


def requests(http: httpx.Client, made: dict) -> dict[str, Callable[[], httpx.Response]]:
    api, headers = f"/api/tables/{made['id']}", {"Authorization": f"Bearer {made['seats']['GM']}"}

    def move(line: str, **more: str) -> Callable[[], httpx.Response]:
        return lambda: http.post(f"{api}/moves", json={"line": line}, headers=headers | more)

    def from_a_page() -> httpx.Response:
        """The move, and a page's parts drawn afresh."""
        seq = move("GM: set Sam cool 997", Prefer="return=minimal")().json()["seq"]
        return http.get(f"/t/{made['id']}/update?after={seq - 1}", headers=headers)

    return {
        "a move": move("GM: set Sam cool 999", Prefer="return=minimal"),
        "a move and a redraw": from_a_page,
        "a move and the state": move("GM: set Sam cool 998"),
        "the table's page": lambda: http.get(f"/t/{made['id']}", headers=headers),
        "an undo": move("GM: undo"),
        "a page of the log": lambda: http.get(f"{api}/log?after=99&limit=100", headers=headers),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with serving(f"{folder}/db") as http:
            made = [http.post("/api/tables", content=long_game(*n)).json() for n in SIZES.values()]
        with serving(f"{folder}/db") as http:
            tables = [requests(http, each) for each in made]
            times = {"opening, from disk": [[milliseconds(t["a page of the log"])] for t in tables]}
            for _ in range(REPEATS):  # turn about, so that noise falls on both alike
                for place, table in enumerate(tables):
                    for name, request in table.items():
                        times.setdefault(name, [[], []])[place].append(milliseconds(request))
    print(f"{'median ms':<20}{'new':>12}{'long':>12}{'ratio':>8}")
    for name, both in times.items():
        short, long = map(median, both)
        print(f"{name:<20}{short:>12.1f}{long:>12.1f}{long / short:>8.2f}")


if __name__ == "__main__":
    main()
