"""A table's page, in parts. What seats share is drawn once, and only changed parts are sent."""

from markupsafe import Markup, escape

from fracas.engine.log.entry import Entry
from fracas.table.view import View
from fracas.web.api.replies import dumps
from fracas.web.live.cards import Data
from fracas.web.live.coach import coach
from fracas.web.live.dock import dock
from fracas.web.live.patches import patch
from fracas.web.live.streams import message
from fracas.web.pages.campaign import parts as campaign
from fracas.web.pages.rendering import macro, remembered

LOG_SHOWN = 40
_REDRAWN = 500  # earlier entries, in one update
_LATELY = 12  # moves, after which the last thing said is no longer shown


def parts(view: View) -> dict[str, Markup]:
    """The page's changing parts, by their elements' ids."""
    shown = dict(view.once("parts", lambda: _shared_parts(view)))
    shown["coach"] = coach(view)
    if view.is_gm:
        kept = tuple((c.name, view.secrets[c.id]) for c in view.state.cast if c.id in view.secrets)
        shown["secrets"] = remembered(macro("table/secrets.html", "secrets"), kept)
        shown |= campaign.gm_parts(view)
    return shown


def _shared_parts(view: View) -> dict[str, Markup]:
    board, state = f"games/{view.game.name}/board.html", view.state
    heading = view.log.last_heading
    scene = macro(board, "scene")(view, state, heading.narration if heading else "")
    return {
        "scene": scene,
        "board": macro(board, "board")(view, state),
        "sheets": macro(board, "cast")(view, state),
        "status": _status(view, scene),
        **campaign.shared_parts(view),
        "backdrop": macro("campaign/picture.html", "picture")(
            view.id, view.papers.backdrop, "picture"
        ),
    }


def _status(view: View, masthead: Markup) -> Markup:
    """The last thing said in this scene, unless the masthead has it, and the last two done."""
    log, said, done = view.log, None, list[Entry]()
    for number in range(log.head, max(-1, log.head - _LATELY), -1):
        if log.is_undone(entry := log[number]) or entry.kind == "chat":
            continue
        is_above = entry.is_heading and escape(entry.narration) in masthead
        if not said and entry.narration and not is_above:
            said = entry
        if len(done) < 2 and entry.story and entry.kind in ("move", "paper", "undo", "redo"):
            done.insert(0, entry)
        if entry.is_heading or (said and len(done) == 2):
            break
    return macro("table/status.html", "status")(said, done)


def log_page(view: View, after: int, last: int) -> Markup:
    return macro("table/entries.html", "told")(view, view.log.between(max(after, 0), last))


def seat_mark(view: View) -> str:
    """A page that polls has no stream to be ended, so it looks for a change in this."""
    return f"{view.seat.id} {len(view.seat.characters)}"


class Screen:
    """What one browser has been sent so far."""

    def __init__(self) -> None:
        self._parts: dict[str, Markup] = {}
        self._dock: Data = {}

    def update(self, seen: int, view: View) -> tuple[bytes, int]:
        return message(view.log.head, self.changes(seen, view)), view.log.head

    def changes(self, seen: int, view: View) -> str:
        head, now, own = view.log.head, parts(view), dock(view)
        changed = {
            key: patch(held, part) if held else part
            for key, part in now.items()
            if (held := self._parts.get(key)) != part
        }
        # Most browsers are one entry behind, and share the same few lines.
        log = view.once("log", lambda: _log(view, seen)) if seen == head - 1 else _log(view, seen)
        update: Data = {"seq": head, "parts": changed, "log": log}
        if own != self._dock:
            update["dock"] = own
        if not self._parts:
            update["seat"] = seat_mark(view)
        self._parts, self._dock = now, own
        return dumps(update)


def _log(view: View, seen: int) -> Markup:
    head = view.log.head
    if head - seen > LOG_SHOWN:
        return log_page(view, head - LOG_SHOWN, head)
    # An undo, a redo or the removal of chat changes entries that the browser already has.
    changed = {number for each in view.log.between(seen, head) for number in each.moves}
    again = sorted(number for number in changed if number <= seen)[-_REDRAWN:]
    numbers = [*again, *range(seen + 1, head + 1)]
    return macro("table/entries.html", "told")(view, [view.log[number] for number in numbers])
