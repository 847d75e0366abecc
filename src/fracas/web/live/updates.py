"""The updates that a table's page is sent.

The page's data is in named parts, and an update holds only those that changed.
"""

from typing import Any, NamedTuple

from msgspec.json import encode
from msgspec.structs import asdict

from fracas.table.view import View
from fracas.view.board import Data
from fracas.view.story import Told, told
from fracas.web.live.gm_parts import gm_parts
from fracas.web.live.seat_parts import seat_parts
from fracas.web.pages.campaign.paper_keys import notebook_version
from fracas.web.pages.rendering import static_root

LOG_SHOWN = 40
_RETOLD = 500  # earlier entries, in one update
_UNSENT = object()

Parts = dict[str, Any]


class Member(Data, frozen=True):
    """One of the cast, for the page's lists of who may speak, hear or be hidden."""

    name: str
    npc: bool = False
    dead: bool = False
    extra: bool = False
    seated: bool = False
    unseen: str = ""  # for the GM: `hidden` or `veiled`
    draft: bool = False


def _shared_parts(view: View) -> Parts:
    """Build the parts that are shared by all viewers who see the same things."""
    audience, heading = view.audience, view.log.last_heading
    board = audience.board
    shown = asdict(board) | {
        # Apart, so that one figure can be sent without the rest of its side.
        "sides": [(side.key, side.label, side.near, len(side.figures)) for side in board.sides],
        "figures": tuple([figure for side in board.sides for figure in side.figures]),
        "title": view.title,
        "pitch": view.state.premise.pitch,
        "setting": heading.narration if heading else "",
        "backdrop": view.papers.backdrop,
        "notebook": notebook_version(view),
        "sheets": audience.sheets,
        "cast": _cast(view),
        "occasion": audience.occasion,
        "waiting": "" if view.is_held else audience.waiting,
        "paused": view.paused,
        "hints": view.state.options.hints,
        "real_dice": view.types_dice,
    }
    return shown | gm_parts(view) if view.is_gm else shown


def _cast(view: View) -> list[Member]:
    state, cast = view.state, []
    seated = {who for seat in view.seats for who in seat.characters} if view.is_gm else ()
    for each in state.cast:
        unseen = (
            "hidden" if each.hidden else "veiled" if view.is_gm and state.is_veiled(each) else ""
        )
        draft = each.draft and not each.npc
        cast.append(
            Member(each.name, each.npc, each.dead, each.extra, each.id in seated, unseen, draft)
        )
    return cast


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


class Changes(NamedTuple):
    whole: dict[str, Any]
    items: dict[str, dict[int, Any]]  # of a tuple whose length is the same, those that differ


def _changes(held: Parts, now: Parts) -> Changes:
    whole, items = {}, {}
    for name, part in now.items():
        if (old := held.get(name, _UNSENT)) == part:
            continue
        if type(part) is tuple and type(old) is tuple and len(part) == len(old):
            items[name] = {place: each for place, each in enumerate(part) if each != old[place]}
        else:
            whole[name] = part
    return Changes(whole, items)


class _News(NamedTuple):
    """What is new to a page that has the parts `held`, and the entries up to `seen`."""

    held: Parts
    seen: int
    shared: Parts
    changes: Changes
    entries: list[Told]


class PageUpdates:
    """Makes one browser's updates, and remembers what it has been sent.

    `static/table/connection.js` applies them.
    """

    def __init__(self) -> None:
        self._shared: Parts = {}
        self._own: Parts = {}

    def is_behind(self, view: View) -> bool:
        """Whether someone has connected or left since the last update."""
        return bool(self._own["people"] != view.people)

    def update(self, seen: int, view: View) -> tuple[str, int]:
        """Return the update for a page that has the entries up to `seen`, and its last entry."""

        def work_out(view: View) -> _News:
            now = view.once("parts", _shared_parts)
            return _News(held, seen, now, _changes(held, now), _story_since(view, seen))

        # Most pages were sent the same parts last time, so their changes are worked out once.
        held, head, own = self._shared, view.log.head, seat_parts(view)
        # The list of people changes without a log entry, so it cannot be cached with the shared
        # parts.
        own |= {"people": view.people, "label": view.label}
        news = view.once("news", work_out)
        if news.held is not held or news.seen != seen:
            news = work_out(view)
        mine = _changes(self._own, own)
        whole, items = news.changes.whole | mine.whole, news.changes.items | mine.items
        update = {"seq": head, "parts": whole, "items": items, "entries": news.entries}
        if not held:  # a page is drawn for one seat by one release, and reloads if either changes
            update["seat"] = f"{view.seat.id} {len(view.seat.characters)} {static_root()}"
        self._shared, self._own = news.shared, own
        return encode(update).decode(), head
