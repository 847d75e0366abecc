"""Whom a whisper is for, as people write it in Discord: names, mentions, or a list of them."""

import re
from collections.abc import Sequence

from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.store.rows import Seat
from fracas.table import seating
from fracas.table.view import View

_MENTION = re.compile(r"<@!?(\d+)>")
_BETWEEN = re.compile(r",|\band\b")


def recipients(view: View, seats: Sequence[Seat], typed: str) -> list[str]:
    known = ["GM", *(each.name for each in view.state.cast)]
    found = [_played_by(view, seats, account) for account in _MENTION.findall(typed)]
    rest = _MENTION.sub(",", typed)
    # A name may itself hold a comma.
    parts = [rest] if not found and names.matches(rest, known) else _BETWEEN.split(rest)
    found += [names.find(part.strip(), known, "character") for part in parts if part.strip()]
    return list(dict.fromkeys(found)) or [names.find(typed, known, "character")]


def _played_by(view: View, seats: Sequence[Seat], account: str) -> str:
    for seat in (each for each in seats if each.account == account):
        if seat.role == "gm":
            return "GM"
        if cast := seating.in_story(view, seat):
            return cast[0].name
    raise Refusal("unknown-name", "Someone whom you mention has no character here.")
