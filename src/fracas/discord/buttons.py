"""Buttons and their custom ids. An id holds all that a tap means, so it survives a restart."""

from collections.abc import Iterable, Sequence
from hashlib import blake2s
from typing import Any, NamedTuple, TypeVar

from discord import ButtonStyle, ui

from fracas.discord.markup import cut

ROW = 5  # buttons
MENU = 25  # choices in a menu, or in a completion
_PAGE = 4 * ROW

Button = ui.Button[Any]
Sent = TypeVar("Sent", bound=ui.View | ui.LayoutView | ui.Modal)


def tag(*parts: object) -> str:
    """Return a short hash for an id, since characters' numbers would show how many are hidden."""
    return blake2s(repr(parts).encode(errors="replace"), digest_size=6).hexdigest()


class CustomId(NamedTuple):
    action: str
    table: str
    mover: str = ""  # a tag
    prompt: str = ""
    offer: str = ""  # a tag
    detail: str = ""

    @property
    def id(self) -> str:
        return ":".join(self)

    @staticmethod
    def parse(custom_id: str) -> "CustomId":
        return CustomId(*[*custom_id.split(":"), ""][: len(CustomId._fields)])

    def to(self, action: str, detail: object = "") -> "CustomId":
        return self._replace(action=action, detail=str(detail))

    def button(self, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return ui.Button(label=cut(label, 80), style=style, custom_id=self.id)


def rows(buttons: Sequence[Button]) -> list[ui.ActionRow[Any]]:
    return [ui.ActionRow(*buttons[at : at + ROW]) for at in range(0, len(buttons), ROW)]


def page_of(buttons: Sequence[Button], tap: CustomId) -> tuple[Sequence[Button], list[Button]]:
    """Return the page of buttons that the tap asks for, and a More button if there are others."""
    start = int(tap.detail or 0) if int(tap.detail or 0) < len(buttons) else 0
    more = tap.to(tap.action, start + _PAGE).button("More…")
    return buttons[start : start + _PAGE], [more] if len(buttons) > _PAGE else []


def panel(items: Iterable[ui.Item[Any]]) -> ui.LayoutView:
    return unwatched(ui.LayoutView(timeout=None).add_item(ui.Container(*items)))


def unwatched(sent: Sent) -> Sent:
    """Stop discord.py from keeping a view for its callbacks. The bot reads taps by their ids."""
    sent.stop()
    return sent
