"""Working out what a form changes, when the game may have moved on since it was drawn.

Only the fields that were edited are saved, and a clash with a later change is refused.
"""

import re
from collections.abc import Iterable
from typing import Any

from fracas.engine.model.refusal import Refusal
from fracas.engine.sheets.keys import NAME, NPC
from fracas.engine.sheets.kinds import Invalid, Kind, Number, Ratings, inside
from fracas.engine.text import quoted
from fracas.web.pages.forms import Field

_WHO = (NAME.name, NPC.name)  # if one of these has changed, the form was for somebody else
_AMOUNT = re.compile(r"([-+−–]) ?([0-9]{1,9})")


def changes(fields: Iterable[Field]) -> dict[str, Any]:
    """Return each edited field's new value. Refuse if one of them has changed at the table too."""
    fields = list(fields)
    if overtaken := [field for field in fields if _changed_meanwhile(field)]:
        news = (f"{f.label} went from {_quoted(f.was)} to {_quoted(f.now)}." for f in overtaken)
        raise Refusal(
            "changed-meanwhile",
            f"Not saved yet. While this form was open, {' '.join(news)} "
            "Check the form, and save again.",
        )
    changed = {}
    for field in fields:
        if field.is_touched:
            with inside(field.name, field.name):
                changed[field.name] = _with_amounts_applied(field.kind, field.value, field.now)
    return changed


def redrawn(fields: Iterable[Field]) -> list[Field]:
    """Return the fields for a refused form: what was typed, over the table's present values."""
    return [
        field._replace(
            value=_merged(field) if field.is_touched else field.now,
            was=field.now,
            meanwhile=_spelled(field.now) if _changed_meanwhile(field) else "",
        )
        for field in fields
    ]


def _changed_meanwhile(field: Field) -> bool:
    if field.now == field.was:
        return False
    if not field.is_touched:
        return field.name in _WHO
    return field.value != field.now and not _is_amount(field.kind, field.value)


def _merged(field: Field) -> Any:
    """Return a field's typed value. A list also keeps what it gained or lost at the table."""
    if not isinstance(field.value, list) or field.now == field.was:
        return field.value
    was, typed, now = map(_by_name, (field.was, field.value, field.now))
    kept = {name: item for name, item in now.items() if name in typed or name not in was}
    return list(
        (kept | {name: item for name, item in typed.items() if item != was.get(name)}).values()
    )


def _by_name(items: list[Any]) -> dict[str, Any]:
    return {item if isinstance(item, str) else next(iter(item)): item for item in items}


def _is_amount(kind: Kind, typed: Any) -> bool:
    """Whether the text is relative, such as `+1`, and so applies to whatever value is there now."""
    if kind.widget == "dice":
        return bool(typed.startswith("+"))
    amount = kind.widget in ("number", "gauge") and _AMOUNT.fullmatch(typed)
    may_be_negative = isinstance(kind, Number) and kind.least < 0
    return bool(amount and (amount[1] == "+" or not may_be_negative))


def _with_amounts_applied(kind: Kind, typed: Any, now: Any) -> Any:
    """Return what was typed, with each `+1` or `-1` applied to the present value."""
    if isinstance(kind, Ratings):
        held = {name: rating for row in now for name, rating in row.items()}
        rows = (pair for row in typed for pair in row.items())
        return [
            {name: _with_amounts_applied(kind.rating, r, held.get(name, "0"))} for name, r in rows
        ]
    if kind.widget == "gauge" and typed.count("/") == 1:
        halves = zip(typed.split("/"), (now.split("/")[0], now.split("/")[-1]), strict=True)
        return "/".join(
            _with_amounts_applied(Number(), half.strip(), held) for half, held in halves
        )
    if not _is_amount(kind, typed):
        return typed
    if kind.widget == "dice":
        return f"{now} {typed[1:]}".removeprefix("none ")
    if now == "none":
        raise Invalid(f"It has no number to take {quoted(typed)}. Type the number itself.")
    return str(int(now.split("/")[0]) + int(re.sub("[−–]", "-", typed).replace(" ", "")))


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        rows = (row if isinstance(row, str) else " ".join(*row.items()) for row in value)
        value = ", ".join(rows)
    return {"true": "on", "false": "off", "": "none"}.get(value, str(value))


def _quoted(value: Any) -> str:
    return quoted(_spelled(value))
