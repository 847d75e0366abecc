"""What a receiver that hangs costs a move: beside one that answers, and beside no alerts.

python benchmarks/alerts.py
"""

import socket
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from itertools import cycle
from statistics import median, quantiles

import httpx
from long_table import milliseconds, serving

TABLES = 10  # on each server
SECONDS = 25  # long enough for posts to time out, and be tried again
PAUSE = 0.004  # between moves
# Each move begins a wait or ends one, and so changes the outbox.
LINES = ("GM: conflict cool Ruth vs Sam", "Ruth: bring Grit", "Sam: bring Grit", "GM: end")
ANSWERS = {
    "a receiver that answers": b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n",
    "a receiver that hangs": b"",
}
SCENARIO = {
    "game": "ill-harvest",
    "characters": [{"name": name, "traits": {"Grit": 2}} for name in ("Ruth", "Sam")],
}


def receive(listener: socket.socket, calls: list[socket.socket], answer: bytes) -> None:
    with suppress(OSError):
        while True:
            calls.append(listener.accept()[0])
            calls[-1].recv(65_536)
            calls[-1].sendall(answer)


def receiver(stack: ExitStack, calls: list[socket.socket], answer: bytes) -> str:
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    threading.Thread(target=receive, args=(listener, calls, answer), daemon=True).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


def table_at(http: httpx.Client, webhook: str | None) -> tuple[str, dict[str, str]]:
    made = http.post("/api/tables", json=SCENARIO).raise_for_status().json()
    api = f"/api/tables/{made['id']}"
    seats = {who: {"Authorization": f"Bearer {token}"} for who, token in made["seats"].items()}
    for seat in seats.values():
        http.put(f"{api}/alerts", json={"webhook": webhook}, headers=seat).raise_for_status()
    return f"{api}/moves", seats["GM"]


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        posts, times, calls = {}, {}, {name: [] for name in ANSWERS}
        for name in ("no alerts", *ANSWERS):
            webhook = receiver(stack, calls[name], ANSWERS[name]) if name in ANSWERS else None
            flags = ("--alert-after", "0", *(("--allow-alerts-to", webhook) if webhook else ()))
            http = stack.enter_context(serving(f"{folder}/{name}.db", *flags))
            tables = [table_at(http, webhook) for _ in range(TABLES)]
            posts[name], times[name] = [partial(http.post, u, headers=h) for u, h in tables], []
        steps = cycle((line, table) for line in LINES for table in range(TABLES))
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            line, table = next(steps)
            for name, each in posts.items():  # by turns, so that noise falls on all alike
                times[name].append(milliseconds(partial(each[table], json={"line": line})))
                time.sleep(PAUSE)
    if not all(calls.values()):
        raise SystemExit("No alert reached a receiver, so nothing was measured.")
    figures = {name: (median(t), quantiles(t, n=100)[98]) for name, t in times.items()}
    print(f"{'a move, with':<24}{'moves':>7}{'median ms':>11}{'ratio':>7}{'p99 ms':>9}{'ratio':>7}")
    for name, (middle, p99) in figures.items():
        base = figures["no alerts"]
        print(
            f"{name:<24}{len(times[name]):>7}{middle:>11.2f}{middle / base[0]:>7.2f}"
            f"{p99:>9.1f}{p99 / base[1]:>7.2f}"
        )
    for name, each in calls.items():
        print(f"{len(each)} posts went to {name}.")


if __name__ == "__main__":
    main()
