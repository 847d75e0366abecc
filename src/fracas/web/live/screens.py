"""A table's page, in parts. What seats share is drawn once, and only changed parts are sent."""

from markupsafe import Markup

from fracas.table.view import View
from fracas.web.api.replies import dumps
from fracas.web.live.dock import dock
from fracas.web.live.streams import message
from fracas.web.pages.rendering import macro, remembered

LOG_SHOWN = 40


def parts(view: View) -> dict[str, Markup]:
    """The page's changing parts, by their elements' ids."""
    shown = {"prompts": dock(view), **view.once("parts", lambda: _shared_parts(view))}
    if view.is_gm:
        kept = tuple((c.name, view.secrets[c.id]) for c in view.state.cast if c.id in view.secrets)
        shown["secrets"] = remembered(macro("table/secrets.html", "secrets"), kept)
    return shown


def _shared_parts(view: View) -> dict[str, Markup]:
    status = macro("table/status.html", "status")
    return {
        "status": status(view.log.last_move, view.game.waiting(view.state)),
        "board": macro(f"games/{view.game.name}/board.html", "board")(view, view.state),
    }


def log_page(view: View, after: int, last: int) -> Markup:
    """Entries, newest first."""
    return macro("table/entries.html", "told")(view, view.log.between(max(after, 0), last)[::-1])


class Screen:
    """What one browser has been sent so far."""

    def __init__(self) -> None:
        self._sent: dict[str, Markup] = {}

    def update(self, seen: int, view: View) -> tuple[bytes, int]:
        return message(view.log.head, self.changes(seen, view)), view.log.head

    def changes(self, seen: int, view: View) -> str:
        head, sent, now = view.log.head, self._sent, parts(view)
        changed = {key: part for key, part in now.items() if sent.get(key) != part}
        self._sent = now
        # Most browsers are one entry behind, and share the same few lines.
        log = view.once("log", lambda: _log(view, seen)) if seen == head - 1 else _log(view, seen)
        # A page that polls has no stream to be ended, so it looks for a change of seat itself.
        whose = {} if sent else {"seat": f"{view.seat.id} {view.seat.characters}"}
        return dumps({"seq": head, "parts": changed, **log, **whose})


def _log(view: View, seen: int) -> dict[str, object]:
    head = view.log.head
    # An undo strikes out entries that the browser already has.
    whole = head - seen > LOG_SHOWN or any(e.kind == "undo" for e in view.log.between(seen, head))
    return {"log": log_page(view, head - LOG_SHOWN if whole else seen, head), "whole": whole}
