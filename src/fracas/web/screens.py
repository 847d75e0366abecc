"""A table's page, in parts. What seats share is drawn once, and only changed parts are sent."""

from collections.abc import Callable
from typing import Any, TypeVar

from markupsafe import Markup

from fracas.engine.prompts import Prompt
from fracas.engine.state import GM
from fracas.lab.kits import KITS
from fracas.store.rows import Seat
from fracas.table.seats import moves_for
from fracas.table.table import Table
from fracas.web.api_json import dumps
from fracas.web.rendering import render
from fracas.web.streams import message

LOG_SHOWN = 40

T = TypeVar("T")


def _once(table: Table, key: object, make: Callable[[], T]) -> T:
    if key not in table.memo:
        table.memo[key] = make()
    made: T = table.memo[key]
    return made


def _draw(template: str, table: Table, **values: Any) -> Markup:
    return Markup(render(template, table=table, game=table.game, state=table.state, **values))


def parts(table: Table, seat: Seat) -> dict[str, Markup]:
    """The page's changing parts, by their elements' ids."""
    board = f"games/{table.game.name}/board.html"
    shown = {
        "status": _once(table, "status", lambda: _status(table)),
        "prompts": _prompts(table, seat),
        "board": _once(table, "board", lambda: _draw(board, table)),
    }
    if seat.role == "gm":
        shown["secrets"] = _draw("table/secrets.html", table)
    return shown


def _status(table: Table) -> Markup:
    last = table.log.live[-1]
    return _draw("table/status.html", table, latest=table.log[last] if last else None)


def _prompts(table: Table, seat: Seat) -> Markup:
    everyone = _once(table, "prompts", lambda: table.game.prompts(table.state))
    own = [] if table.paused else [each for each in everyone if moves_for(seat, each.who)]

    def is_first(prompt: Prompt) -> bool:
        """The GM can act for anyone, but is not pressed to act for those who can themselves."""
        if seat.role != "gm":
            return True
        if table.is_attended(prompt.who) and (prompt.awaited or prompt.who != GM):
            return False
        return bool(prompt.awaited or (prompt.who == GM and not table.game.awaited(table.state)))

    cards = [(each, _card(table, each), is_first(each)) for each in own]
    movers = [GM] if seat.role == "gm" else table.characters(seat)
    return _draw(
        "table/prompts.html",
        table,
        seat=seat,
        cards=sorted(cards, key=lambda card: not card[2]),
        undoer=next((who for who in movers if table.log.can_undo(who)), None),
    )


def _card(table: Table, prompt: Prompt) -> Markup:
    return _once(
        table,
        ("card", prompt.who),
        lambda: _draw("table/card.html", table, prompt=prompt, kit=KITS[table.game.name]),
    )


def log_page(table: Table, after: int, last: int) -> Markup:
    """Entries, newest first."""
    entries = [table.log[seq] for seq in range(last, max(after, 0), -1)]
    return _draw("table/entries.html", table, entries=entries)


class Screen:
    """What one browser has been sent so far."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self._table = table
        self._seat = seat
        self._sent: dict[str, Markup] = {}

    def update(self, seen: int) -> tuple[bytes, int]:
        table, head = self._table, self._table.log.head
        now = parts(table, self._seat)
        changed = {key: html for key, html in now.items() if self._sent.get(key) != html}
        self._sent = now
        log = _once(table, "log", self._log(seen)) if seen == head - 1 else self._log(seen)()
        return message(head, dumps({"seq": head, "parts": changed, **log})), head

    def _log(self, seen: int) -> Callable[[], dict[str, Any]]:
        def draw() -> dict[str, Any]:
            table, head = self._table, self._table.log.head
            # An undo strikes out entries that the browser already has.
            whole = head - seen > LOG_SHOWN or any(
                table.log[seq].kind == "undo" for seq in range(seen + 1, head + 1)
            )
            return {
                "log": log_page(table, head - LOG_SHOWN if whole else seen, head),
                "whole": whole,
            }

        return draw
