"""A table's page as data, in named parts. Only what has changed is sent."""

from typing import Any

from msgspec.json import encode
from msgspec.structs import asdict

from fracas.table.view import View
from fracas.view.story import Told, told
from fracas.web.live.dock import dock
from fracas.web.live.gm import gm_parts
from fracas.web.pages.campaign.papers import notebook_version

LOG_SHOWN = 40
_RETOLD = 500  # earlier entries, in one update
_UNSENT = object()


def parts(view: View) -> dict[str, Any]:
    return view.once("parts", _shared_parts) | dock(view)


def _shared_parts(view: View) -> dict[str, Any]:
    audience, heading = view.audience, view.log.last_heading
    shown = asdict(audience.board) | {
        "title": view.title,
        "setting": heading.narration if heading else "",
        "backdrop": view.papers.backdrop,
        "notebook": notebook_version(view),
        "sheets": audience.sheets,
        "players": [each.name for each in view.state.cast if not each.npc],
        "occasion": audience.occasion,
        "paused": view.paused,
        "hints": view.state.options.hints,
    }
    return shown | gm_parts(view) if view.is_gm else shown


def story(view: View, numbers: list[int] | range) -> list[Told]:
    whole = view.state if view.is_gm else None
    return [told(view.log, view.log[number], whole, view.is_seated) for number in numbers]


def _story_since(view: View, seen: int) -> list[Told]:
    head = view.log.head
    if head - seen > LOG_SHOWN:
        return story(view, range(head - LOG_SHOWN + 1, head + 1))
    # An undo, a redo or the removal of chat changes entries that the browser already has.
    changed = {number for each in view.log.between(seen, head) for number in each.moves}
    again = sorted(number for number in changed if number <= seen)[-_RETOLD:]
    return story(view, [*again, *range(seen + 1, head + 1)])


def _last_entry(view: View) -> list[Told]:
    return _story_since(view, view.log.head - 1)


class Screen:
    """What one browser has been sent so far. `static/table/live.js` puts the updates together."""

    def __init__(self) -> None:
        self._parts: dict[str, Any] = {}

    def update(self, seen: int, view: View) -> tuple[str, int]:
        """The update for a page that has the entries up to `seen`, and the last that it holds."""
        head, held, now = view.log.head, self._parts, parts(view)
        whole, items = {}, {}
        for name, part in now.items():
            if (old := held.get(name, _UNSENT)) == part:
                continue
            if type(part) is tuple and type(old) is tuple and len(part) == len(old):
                items[name] = {place: each for place, each in enumerate(part) if each != old[place]}
            else:
                whole[name] = part
        self._parts = now
        # Most browsers are one entry behind.
        entries = view.once("entry", _last_entry) if seen == head - 1 else _story_since(view, seen)
        return encode(
            {"seq": head, "parts": whole, "items": items, "entries": entries}
        ).decode(), head
