"""What ten times the campaign costs: a recap, an import, a move beside a recap, and memory.

python benchmarks/campaign.py --runs 3
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, islice
from random import Random
from statistics import median

import httpx
import psutil
from long_table import milliseconds, serving
from neighbours import p99

from fracas.engine.documents.reader import Document
from fracas.engine.model.dice import RandomDice
from fracas.scenario.playing import Run, play_script
from fracas.scenario.reading import read_scenario
from fracas.table.export.files import write_export

SMALL, BIG = (2_000, 20), (20_000, 200)  # moves, and characters
REPEATS = 10  # of the small table's work, so that both are timed for about as long
EPISODE = 500  # moves
PAUSE = 0.02  # between timed moves, so that the GM keeps to a seat's pace
PAGES, READ_MOVES, READERS = 900, 1_920, 5
READ_EVERY = 16  # moves. Each reply holds the notebook, which is over 3 MB.


def opening(characters: int, pages: int = 0) -> Run:
    """Heroes and as many veiled foes, who outlast every conflict. The last foe is hidden."""
    sheet = {"cool": 999, "breath": 999, "blood": 999, "traits": {"Grit": 4}}
    cast = [sheet | {"name": f"Hero {n}"} for n in range(characters // 2)]
    cast += [sheet | {"name": f"Foe {n}", "npc": True} for n in range(characters // 2)]
    cast[-1] |= {"hidden": True}
    notes = (f"GM: note Page {n} {'privately' * (n % 5 == 0)} -- " for n in range(pages))
    scenario = {
        "game": "ill-harvest",
        "rules": {"pain": "carry", "foe-sheets": "veiled"},
        "characters": cast,
        "script": "\n".join(note + "corn " * 790 for note in notes),
    }
    return play_script(read_scenario(Document(scenario))).whole()


def played(run: Run) -> Iterator[str]:
    """Play conflict after conflict, through the whole cast, and give each line with its dice."""
    log, game, random = run.log, run.log.game, Random(1)
    pairs, dice = len(log.state.characters) // 2 - 1, RandomDice(random)
    for number in count():
        state, first = log.state, random.randrange(pairs)
        who, choice = next(iter(game.awaited(state).items()), (None, None))
        if number % EPISODE == 0:
            line = f"GM: whisper Hero {first}"
        elif who is None and number >= state.episode * EPISODE:
            line = "GM: episode"
        elif who is None and (pained := [c.name for c in state.cast if c.pain > 900]):
            line = f"GM: set {pained[0]} pain 0"
        elif who is None:
            sides = (f"{kind} {first}, {kind} {(first + 1) % pairs}" for kind in ("Hero", "Foe"))
            line = f"GM: conflict cool {' vs '.join(sides)}"
        elif choice in ("bring", "spoils"):
            line = f"{state.name(who)}: {'bring Grit' if choice == 'bring' else 'spare'}"
        else:
            line = next(game.prompt(state, who).moves()).whole_line(state)
        narration = f"Something in the corn, {random.random()}"
        run.take(step := log.propose(game.read(state, f"{line} -- {narration}"), dice))
        yield f"{step.entry.line_with_dice} -- {narration}"


def campaign(moves: int, characters: int) -> bytes:
    run = opening(characters)
    list(islice(played(run), moves))
    return write_export(run.log, {})


class Server:
    def __init__(self, http: httpx.Client, process: psutil.Process) -> None:
        self.http, self.process = http, process

    def make(self, export: bytes) -> dict:
        return self.http.post("/api/tables", content=export).raise_for_status().json()

    def get(self, made: dict, seat: str, path: str) -> httpx.Response:
        headers = {"Authorization": f"Bearer {made['seats'][seat]}"}
        return self.http.get(path.replace("ID", made["id"]), headers=headers).raise_for_status()

    def move(self, made: dict, line: str) -> httpx.Response:
        headers = {"Authorization": f"Bearer {made['seats']['GM']}", "Prefer": "return=minimal"}
        path = f"/api/tables/{made['id']}/moves"
        while (reply := self.http.post(path, json={"line": line}, headers=headers)).is_error:
            if reply.status_code != 429:
                reply.raise_for_status()
            time.sleep(PAUSE)
        return reply

    def seconds_for(self, work: Callable[[], object], repeats: int = 1) -> float:
        """The server's processor time."""
        before = sum(self.process.cpu_times()[:2])
        for _ in range(repeats):
            work()
        return (sum(self.process.cpu_times()[:2]) - before) / repeats


@contextmanager
def new_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, serving(f"{folder}/db") as http:
        (process,) = psutil.Process().children()
        yield Server(http, process)


def compared(name: str, usual: float, heavy: float) -> dict[str, tuple[float, float, float]]:
    return {name: (usual, heavy, heavy / usual)}


def at_ten_times(server: Server, small: bytes, big: bytes) -> dict:
    made = [server.make(small)]

    def recap() -> None:
        server.get(made[-1], "Hero 0", "/t/ID/recap")

    recap()  # the first also compiles templates
    imports = [server.seconds_for(lambda: made.append(server.make(small)), REPEATS)]
    recaps = [server.seconds_for(lambda: (recap(), made.pop()), REPEATS)]  # each at a new table
    imports.append(server.seconds_for(lambda: made.append(server.make(big))))
    recaps.append(server.seconds_for(recap))
    return (
        compared("a player's recap, seconds: small, big", *recaps)
        | compared("an import, seconds: small, big", *imports)
        | beside_a_recap(server, made[-1])
    )


def beside_a_recap(server: Server, made: dict) -> dict:
    """Moves for as long as a spectator's recap takes to come, and as many alone."""

    def move() -> float:
        time.sleep(PAUSE)
        return milliseconds(lambda: server.move(made, "GM: set Hero 0 breath 998"))

    move()
    with ThreadPoolExecutor(1) as spectator:
        recap, beside = spectator.submit(server.get, made, "GM", "/t/ID/recap?as=spectator"), []
        while not recap.done() or len(beside) < 2:
            beside.append(move())
        recap.result()
    alone, rows = [move() for _ in beside], {}
    for name, statistic in {"median": median, "p99": p99, "worst": max}.items():
        rows |= compared(f"a move, {name} ms: alone, beside", statistic(alone), statistic(beside))
    return rows


def memory(server: Server, export: bytes, lines: list[str]) -> dict:
    """Flat is a ratio of 1."""
    made, sizes = server.make(export), []
    for number, line in enumerate(lines):
        server.move(made, line)
        for seat in islice(made["seats"], READERS) if number % READ_EVERY == 0 else ():
            server.get(made, seat, "/api/tables/ID")
        sizes.append(server.process.memory_info().rss / 2**20)
    return compared("peak MB: first tenth, all moves", max(sizes[: len(sizes) // 10]), max(sizes))


def with_notebook() -> tuple[bytes, list[str]]:
    """A table with a long notebook, and moves to make at it. One in twenty adds a page."""
    run = opening(2 * READERS, PAGES)
    export, moves = write_export(run.log, {}), played(run)
    notes = (f"Hero {n % READERS}: note Clue {n} privately -- Owls." for n in count())
    return export, [next(notes if n % 20 == 19 else moves) for n in range(READ_MOVES)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs: list[dict] = [{} for _ in range(parser.parse_args().runs)]
    small, big, notebook = campaign(*SMALL), campaign(*BIG), with_notebook()
    for run in runs:
        with new_server() as server:
            run |= at_ten_times(server, small, big)
        with new_server() as server:
            run |= memory(server, *notebook)
    print(f"{f'the median of {len(runs)} runs':<60}{'ratio':>10}")
    for name in runs[0]:
        cells = map(median, zip(*(run[name] for run in runs), strict=True))
        print(f"{name:<40}" + "".join(f"{cell:>10.2f}" for cell in cells))


if __name__ == "__main__":
    main()
