"""The server at its stated limits: its peak memory, and how late another table's move is.

python benchmarks/limits.py [TRIAL ...]

Each trial has a new server on loopback, which is killed if it passes the cap on memory or time.
It exits with 1 if a reply is not the one expected, or a server with its children passes 400 MB.
"""

import json
import resource
import socket
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BytesIO
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx
import psutil
from neighbours import large_cast
from PIL import Image

from fracas import Referee
from fracas.engine import limits
from fracas.engine.campaign.pictures import id_of
from fracas.scenario.bundled import bundled

TARGET = 400 * 10**6  # bytes
CAP_BYTES, CAP_SECONDS = 1_000 * 10**6, 600  # for the server with its children, in one trial
TOWN = {"game": "ill-harvest", "characters": [{"name": "Ruth", "traits": {"Grit": 4}}]}
WORDS = bundled()["campfire"].text.split()

Load = Callable[["Server"], object]


class Server:
    """A server, with threads that watch its memory and play at small tables."""

    def __init__(self, folder: Path) -> None:
        command = [sys.executable, "-m", "fracas", "serve", "--port", "0", "--db", folder / "db"]
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
        address = next(w for w in self.process.stdout.readline().split() if w.startswith("http"))
        self.http = httpx.Client(base_url=address, timeout=CAP_SECONDS, trust_env=False)
        self.own = self.whole = 0
        self.moves: list[float] = []
        self.new_tables: list[float] = []
        self.faults: list[str] = []

    def ask(self, path: str, table: dict | None = None, expect=(200, 201), seat="GM", **body):
        """Post a body, or get. A `Path` is sent from disk. Return the start of the reply."""
        headers = {"Authorization": f"Bearer {table['seats'][seat]}"} if table else {}
        headers["Prefer"] = "return=minimal"
        path = path.replace("ID", table["id"]) if table else path
        with ExitStack() as stack:
            if isinstance(file := body.get("content"), Path):
                body["content"] = stack.enter_context(file.open("rb"))
            method = body.pop("method", "POST" if body else "GET")
            request = self.http.stream(method, path, headers=headers, **body)
            reply, start = stack.enter_context(request), b""
            for piece in reply.iter_bytes():
                start += piece if len(start) < 100_000 else b""
        if reply.status_code not in expect:
            self.faults.append(f"{path} gave {reply.status_code}: {start[:200]!r}")
        return start

    def make(self, **body: object) -> dict:
        return json.loads(self.ask("/api/tables", **body))

    def play(self, table: dict, line: str, **how: object) -> None:
        self.ask("/api/tables/ID/moves", table, json={"line": line}, **how)

    def watch(self, done: threading.Event) -> None:
        """Count all that is resident in the server, and what its children do not share with it."""
        end, turns, children = time.monotonic() + CAP_SECONDS, count(), []
        while not done.wait(0.02):
            if next(turns) % 10 == 0:  # to list them reads every process on the machine
                children = self.process.children(recursive=True)
            own = whole = self.process.memory_info().rss
            for child in children:
                # Until it starts its own program, a new child seems to hold the server's memory.
                with suppress(psutil.Error):
                    if child.cmdline() != self.process.cmdline():
                        whole += (held := child.memory_info()).rss - held.shared
            self.own, self.whole = max(self.own, own), max(self.whole, whole)
            if whole > CAP_BYTES or time.monotonic() > end:
                self.faults.append("It passed a cap, and was killed.")
                return self.process.kill()

    def keep_playing(self, tables: list[dict], done: threading.Event) -> None:
        for turn in count():
            if done.wait(0.05) and turn > 20:
                return
            start = time.perf_counter()
            if turn % 20:
                self.play(tables[turn % len(tables)], "GM: say -- Dusk.")
            else:
                self.make(json=TOWN)
            (self.moves if turn % 20 else self.new_tables).append(time.perf_counter() - start)


def at_once(times: int, work: Callable[[], object]) -> None:
    with ThreadPoolExecutor(times) as threads:
        list(threads.map(lambda _: work(), range(times)))


def prose(letters: int, seed: int = 0) -> str:
    """Its curly quotes make Python hold two bytes for each letter."""
    words = [word for word in Random(seed).choices(WORDS, k=letters) if word.isalpha()]
    return f"“{' '.join(words)[: letters - 3]}.”"


def picture(kind: str, size: tuple[int, int], mode: str = "RGBA", **saved: object) -> bytes:
    Image.new(mode, size, "red").save(file := BytesIO(), kind, **saved)
    return file.getvalue()


def noise(seed: int) -> bytes:
    """A picture that is kept as it is. A thousand of them nearly fill a table's room."""
    pixels = Image.frombytes("RGB", (120, 120), Random(seed).randbytes(43_200))
    pixels.save(file := BytesIO(), "WEBP", lossless=True, method=0)
    return file.getvalue()


def full_export(
    folder: Path, lines: list[str], first: str = "", pictures: int = 0, size: int = limits.LOG_BYTES
) -> Path:
    """An export whose log is filled to that size with these moves, again and again."""
    game = Referee(TOWN)
    for line in filter(None, [first, *lines]):
        game.play(line)
    entries = json.loads(game.export())["entries"]
    once, again = entries[: -len(lines)], entries[-len(lines) :]
    files = {id_of(data): b64encode(data).decode() for data in map(noise, range(pictures))}
    head = {"format": "fracas-table", "version": 1, "game": TOWN["game"], "secrets": {}}
    with (path := folder / "export.json").open("wb") as export:
        export.write(json.dumps(head | {"pictures": files, "entries": once})[:-2].encode())
        end = export.tell() + size - 1_000_000
        for seq, entry in enumerate(cycle(again), len(once)):
            if export.tell() > end:
                break
            record = json.dumps(entry | {"seq": seq}, ensure_ascii=False, separators=(",", ":"))
            export.write(f",\n{record}".encode())
        export.write(b"]}")
    return path


def using(export: Path, *last_moves: str, pages: tuple[str, ...] = ()) -> Load:
    def load(server: Server) -> None:
        table = server.make(content=export)
        for path in ("/t/ID", *pages, "/api/tables/ID/export", "/t/ID/recap", "/t/ID/recap.md"):
            server.ask(path, table)
        server.ask("/api/tables/ID/export", table, seat="Ruth")
        server.ask("/api/tables/ID/adventure", table)
        for line in last_moves:
            server.play(table, line)
        server.ask("/api/tables/ID", table, [204], method="DELETE")

    return load


def idle(folder: Path) -> Load:
    return lambda server: time.sleep(10)


def large_pictures(folder: Path) -> Load:
    wide = (limits.PICTURE_SIDE, 1300)
    statuses = {
        picture("PNG", (6600, 6600), compress_level=1): 200,
        picture("PNG", (8000, 8000), compress_level=1): 413,
        picture("PNG", wide, compress_level=1): 200,
        picture("JPEG", (7300, 7300), "RGB", progressive=True): 200,
        picture("WEBP", (4000, 2900), lossless=True, method=0): 200,
        picture("WEBP", (8000, 8000), lossless=True, method=0): 413,
        picture("PNG", (1, limits.PICTURE_PIXELS), "1", compress_level=1): 413,
    }

    def load(server: Server) -> None:
        table = server.make(json=TOWN)
        for sent, status in statuses.items():
            server.ask("/api/tables/ID/pictures?of=the table", table, [status], content=sent)

    return load


def many_pictures(folder: Path) -> Load:
    (path := folder / "bmp").write_bytes(picture("BMP", (2880, 2880), "RGB"))

    def load(server: Server) -> None:
        table = server.make(json=TOWN)
        at_once(30, lambda: server.ask("/api/tables/ID/pictures?of=Ruth", table, content=path))

    return load


def damaged_exports(folder: Path) -> Load:
    path = full_export(folder, [f"GM: say -- {prose(limits.TEXT)}"], pictures=limits.PICTURES)
    with path.open("r+b") as export:
        export.truncate(path.stat().st_size - 100)
    return lambda server: at_once(4, lambda: server.ask("/api/tables", None, [422], content=path))


def log_of_talk(folder: Path) -> Load:
    lines = [f"GM: say -- {prose(limits.TEXT, seed)}" for seed in range(50)]
    return using(full_export(folder, lines, pictures=limits.PICTURES), "GM: undo")


def log_of_moves(folder: Path) -> Load:
    """A fifth of a log. An import checks every move, so a full one would take too long."""
    lines = [f"GM: set Ruth cool {1 + seed % 2} -- {prose(100, seed)}" for seed in range(500)]
    export = full_export(folder, lines, size=limits.LOG_BYTES // 5)
    return using(export, f"GM: undo {limits.UNDO}", "GM: redo")


def log_of_pages(folder: Path) -> Load:
    lines = [f"GM: note Diary -- {prose(limits.PAGE, seed)}" for seed in range(10)]
    return using(full_export(folder, lines, "GM: note Diary -- Dusk."), "GM: say -- Dusk.")


def preparing(title: str, seed: int = 0) -> str:
    """The longest move that prepares a scene, with all the moves that a scene may have."""
    letters = (limits.LINE - limits.TEXT) // limits.SCENE_MOVES - 30
    script = [f"GM: set Ruth cool 1 -- {prose(letters, n)}" for n in range(limits.SCENE_MOVES)]
    plan = json.dumps({"script": script}, ensure_ascii=False)
    return f"GM: prepare {title} {plan} -- {prose(limits.TEXT, seed)}"


def scenes(folder: Path) -> Load:
    line = preparing("TITLE")

    def load(server: Server) -> None:
        table = server.make(json=TOWN)
        for number in range(limits.SCENES):
            server.play(table, line.replace("TITLE", f"Act {number}"))
        server.play(table, line, expect=[409, 422])
        for move in ("GM: set Ruth name Naomi", "GM: run Act 7", "GM: undo", "GM: scrap Act 7"):
            server.play(table, move)
        for path in ("/t/ID", "/t/ID/cast.yaml", "/api/tables/ID", "/api/tables/ID/adventure"):
            server.ask(path, table)

    return load


def log_of_scenes(folder: Path) -> Load:
    lines = [preparing("Dusk", seed) for seed in range(2)]
    export = full_export(folder, lines, preparing("Dusk", 2))
    return using(export, "GM: run Dusk", pages=("/t/ID/scene?key=0",))


def long_script(folder: Path) -> Load:
    moves = "".join(f"- 'GM: say -- Dusk, {n}.'\n" for n in range(limits.VALUES - 100))
    text = f"game: ill-harvest\ncharacters: [{{name: Ruth}}]\nscript:\n{moves}"
    return lambda server: server.make(content=text)


def largest_cast(folder: Path) -> Load:
    def load(server: Server) -> None:
        table = server.make(json=large_cast())
        for path in ("/t/ID", "/t/ID/sheets", "/t/ID/cast.yaml", "/api/tables/ID/prompts"):
            at_once(5, lambda path=path: server.ask(path, table))
        server.play(table, "GM: bring " + "a, " * (limits.LINE // 3 - 4), expect=[409, 422])

    return load


def adventures(folder: Path) -> Load:
    """All the pages, pictures and pixels that one may have, with as many files and bytes."""
    largest = picture("PNG", (6600, 6600), compress_level=1)
    with zipfile.ZipFile(path := folder / "vault.zip", "w") as vault:
        for number in range(limits.PAGES):
            name = f"{number}.png" if number < 11 else f"{number}.webp"
            vault.writestr(f"{number}.md", f"![[{name}]]\n{prose(3_900, number)}")
            vault.writestr(name, largest if number < 11 else noise(number))
        for number in range(limits.ADVENTURE_FILES - 2 * limits.PAGES):
            vault.writestr(f"{number}.other", bytes(13_000))

    def load(server: Server) -> None:
        at_once(
            2, lambda: server.ask("/api/tables/ID/adventure", server.make(json=TOWN), content=path)
        )

    return load


def markdown(folder: Path) -> Load:
    texts = [
        "|a" * 500 + "\n" + "|-" * 500 + "\n" + "a\n" * 9000,
        f"[a]: https://example.com/{'é' * 10_000}\n\n" + "[a]" * 3000,
        "[*[*[*[*[*](" * 1600,
        ">" * 15 + "a\n" + "b\n" * 9000,
        "".join(f"![[Page {n % 4}]]\n\n" for n in range(1400)),
    ]
    pages = [
        {"title": f"Page {n}", "text": text[: limits.PAGE], "private": True}
        for n, text in enumerate(texts)
    ]

    def load(server: Server) -> None:
        table = server.make(json=TOWN | {"notebook": pages})
        listed = server.ask("/t/ID/notebook", table).decode()
        for key in [each.split('"')[0] for each in listed.split('data-page="')[1:]]:
            at_once(10, lambda key=key: server.ask(f"/t/ID/notebook/{key}", table))

    return load


def screens(folder: Path) -> Load:
    def opened(server: Server, table: dict) -> socket.socket:
        host, token = server.http.base_url.netloc.decode(), table["seats"]["GM"]
        screen = socket.create_connection(("127.0.0.1", server.http.base_url.port), CAP_SECONDS)
        screen.sendall(
            f"GET /t/{table['id']}/live HTTP/1.1\r\nHost: {host}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
            f"Sec-WebSocket-Version: 13\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        )
        if not screen.recv(12).endswith(b"101"):
            server.faults.append("A screen was refused.")
        return screen

    def load(server: Server) -> None:
        tables = [server.make(json=TOWN) for _ in range(limits.STREAMS // limits.STREAMS_A_SEAT)]
        with ExitStack() as held:
            for table in tables * limits.STREAMS_A_SEAT:
                held.enter_context(opened(server, table))
            for table in tables:
                server.play(table, "GM: say -- Dusk.")

    return load


def workbook(folder: Path) -> Load:
    """Two cells, as far apart as a sheet allows."""
    rows = '<row><c r="A1"><v>1</v></c></row><row><c r="Z300000"><v>1</v></c></row>'
    sheet, link = '<sheet name="A" r:id="a"/>', '<Relationship Id="a" Target="worksheets/a.xml"/>'
    parts = {
        "xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{sheet}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(path := folder / "cast.xlsx", "w") as book:
        for name, text in parts.items():
            book.writestr(name, text)
    return lambda server: at_once(4, lambda: server.ask("/api/tables", None, [422], content=path))


def lab(folder: Path) -> Load:
    """A hint at a table, and then the longest question, so that both lab processes are loaded."""
    text = bundled()["campfire"].text
    form = {"n": limits.LAB_FIGHTS, "seconds": 10}
    pasted = {"scenario": (None, f"{text}#{'é' * 900_000}")}

    def load(server: Server) -> None:
        cast = [{"name": name, "traits": {"Grit": 4}} for name in ("Ruth", "Sam")]
        script = ["GM: rule hints on", "GM: conflict cool Ruth vs Sam"]
        table = server.make(json=TOWN | {"characters": cast, "script": script})
        server.ask("/api/tables/ID/hint?mover=Ruth", table)
        server.ask("/lab", None, [200, 422], data=form, files=pasted)

    return load


TRIALS = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(idle, large_pictures, many_pictures, damaged_exports, log_of_talk, log_of_moves),
        *(log_of_pages, log_of_scenes, scenes, long_script, largest_cast, adventures, markdown),
        *(screens, workbook, lab),
    )
}


def tried(trial: Callable[[Path], Load], folder: Path) -> tuple[Server, float]:
    """Return the server, stopped, and the seconds that its load took."""
    load, server, done = trial(folder), Server(folder), threading.Event()
    with ThreadPoolExecutor() as threads:
        try:
            threads.submit(server.watch, done)
            tables = [server.make(json=TOWN) for _ in range(4)]
            playing, start = threads.submit(server.keep_playing, tables, done), time.monotonic()
            try:
                load(server)
            except (httpx.TransportError, KeyError) as fault:  # it was killed, or made no table
                server.faults.append(repr(fault))
            done.set()
            if fault := playing.exception():
                server.faults.append(repr(fault))
        finally:
            done.set()
            server.process.terminate()
            server.process.wait()
    return server, time.monotonic() - start


def main() -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if unknown := set(sys.argv[1:]) - set(TRIALS):
        sys.exit(f"There is no trial {min(unknown)}. Choose from {', '.join(TRIALS)}.")
    headings = ("server MB", "in all MB", "seconds", "move p99", "worst ms", "new table")
    print(f"{'trial':<17}", *(f"{each:>10}" for each in headings))
    has_failed = False
    for name in sys.argv[1:] or TRIALS:
        with tempfile.TemporaryDirectory() as folder:
            server, seconds = tried(TRIALS[name], Path(folder))
        p99 = quantiles(server.moves, n=100, method="inclusive")[98]
        delays = (1000 * each for each in (p99, max(server.moves), max(server.new_tables)))
        figures = (server.own / 10**6, server.whole / 10**6, seconds, *delays)
        print(f"{name:<17}", *(f"{each:>10,.0f}" for each in figures), flush=True)
        for fault in dict.fromkeys(server.faults):
            print(f"  {fault}", flush=True)
        has_failed |= bool(server.faults) or server.whole > TARGET
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
