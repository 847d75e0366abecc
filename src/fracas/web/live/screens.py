"""A table's page, in parts. What seats share is drawn once, and only changed parts are sent."""

from functools import lru_cache

from markupsafe import Markup

from fracas.store.rows import Seat
from fracas.table.table import Table
from fracas.web.api.replies import dumps
from fracas.web.live.dock import desk
from fracas.web.live.streams import message
from fracas.web.pages.rendering import macro, remembered

LOG_SHOWN = 40
_SHEET = "<article"


def parts(table: Table, seat: Seat) -> dict[str, Markup]:
    """The page's changing parts, by their elements' ids."""
    shown = {"prompts": desk(table, seat), **table.once("parts", lambda: _shared_parts(table))}
    if seat.role == "gm":
        kept = tuple(
            (c.name, table.secrets[c.id]) for c in table.state.cast if c.id in table.secrets
        )
        shown["secrets"] = remembered(macro("table/secrets.html", "secrets"), kept)
    return shown


def _shared_parts(table: Table) -> dict[str, Markup]:
    last, game = table.log.live[-1], table.game
    status = macro("table/status.html", "status")
    return {
        "status": status(table.log[last] if last else None, game.waiting(table.state)),
        "board": macro(f"games/{game.name}/board.html", "board")(table, table.state),
    }


def log_page(table: Table, after: int, last: int) -> Markup:
    """Entries, newest first."""
    entries = [table.log[seq] for seq in range(last, max(after, 0), -1)]
    return macro("table/entries.html", "told")(table, entries)


@lru_cache(maxsize=8)  # a table's seats ask for the same ones, one after another
def _patch(old: str, new: str) -> list[str | int]:
    """A part cut at each sheet, with a number in place of any piece that `old` had too."""
    had = {piece: place for place, piece in enumerate(str.split(old, _SHEET))} if old else {}
    return [had.get(piece, piece) for piece in str.split(new, _SHEET)]


class Screen:
    """What one browser has been sent so far."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._sent: dict[str, Markup] = {}

    def update(self, table: Table, seen: int) -> tuple[bytes, int]:
        return message(table.log.head, self.changes(table, seen)), table.log.head

    def changes(self, table: Table, seen: int) -> str:
        head, seat, sent = table.log.head, self._seat, self._sent
        now = parts(table, seat)
        changed = {k: _patch(sent.get(k, ""), v) for k, v in now.items() if sent.get(k) != v}
        self._sent = now
        # Most browsers are one entry behind, and share the same few lines.
        log = (
            table.once("log", lambda: _log(table, seen)) if seen == head - 1 else _log(table, seen)
        )
        # A page that polls has no stream to be ended, so it looks for a change of seat itself.
        whose = {} if sent else {"seat": f"{seat.id} {seat.characters}"}
        return dumps({"seq": head, "parts": changed, **log, **whose})


def _log(table: Table, seen: int) -> dict[str, object]:
    log = table.log
    # An undo strikes out entries that the browser already has.
    whole = log.head - seen > LOG_SHOWN or any(
        log[seq].kind == "undo" for seq in range(seen + 1, log.head + 1)
    )
    after = log.head - LOG_SHOWN if whole else seen
    return {"log": log_page(table, after, log.head), "whole": whole}
