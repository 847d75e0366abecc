"""What an alert says. It is made from a seat's view, and holds no token."""

from typing import NamedTuple

from fracas.table.view import View

_OPENING = {"reminder": "The table is still waiting. ", "nudge": "The GM nudges you. "}
_SAID = 200  # characters of the last thing that happened


class Notice(NamedTuple):
    title: str
    text: str
    link: str


def turn(view: View, reason: str, origin: str, in_private: bool) -> Notice:
    """Say whose move it is. Unless it is sent `in_private`, it holds only what anyone may know."""
    public = view if in_private else view.as_spectator()
    asked = [prompt for prompt in view.prompts if prompt.who in view.awaited]
    seen = [
        public.game.prompt(public.state, p.who) for p in asked if not view.state.is_hidden(p.who)
    ]
    calls = [
        f"{'GM' if view.is_gm else public.state.name(p.who)}, it is your move. {p.text}"
        for p in seen
    ]
    last = public.log.last_move
    lately = _cut(" ".join(last.told)) if last else ""
    text = _OPENING.get(reason, "") + (calls[0].strip() if calls else "GM, it is your move.")
    return Notice(view.title, f"{text}\n{lately}".strip(), f"{origin}/t/{view.id}")


def sample(view: View, kind: str, origin: str) -> Notice:
    whom = "the GM" if view.is_gm else view.label
    what = "The story" if kind == "story" else f"Alerts for {whom}"
    text = f"This is a test. {what} will come here."
    return Notice(view.title, text, f"{origin}/t/{view.id}")


def story_from(view: View, first: int, length: int) -> tuple[str, int]:
    """Return the public story from entry `first`, and the number of its last entry.

    It is longer than `length` only if it is the entry `first` alone.
    """
    log, text, seq = view.as_spectator().log, "", first - 1
    while seq < view.log.head:
        number = log.number_of(seq + 1)
        entry = log[number] if number > log.number_of(seq) else None
        more = (
            "".join(f"{line}\n" for line in entry.told) if entry and entry.kind != "seats" else ""
        )
        if seq >= first and len(text + more) > length:
            break
        text, seq = text + more, seq + 1
    return text, seq


def _cut(text: str) -> str:
    return text if len(text) <= _SAID else text[: _SAID - 1] + "…"
