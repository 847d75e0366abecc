"""Formatting the story in Discord's markup and within its lengths. People's words are escaped."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from fracas.alerts.webhooks import for_discord, pieces
from fracas.engine.log.entry import Entry
from fracas.engine.model.events import Beat

MESSAGE = 2_000  # characters


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def plain(text: str, most: int = 400) -> str:
    """Escape a text and put it on one line, so that it cannot pass for the table's own words."""
    return cut(for_discord(" ".join(text.split())), most)


def dice(faces: Iterable[int]) -> str:
    return " ".join(f"`{face}`" for face in faces)


def quotation(words: str) -> list[str]:
    return [f"> {for_discord(piece)}" for line in words.splitlines() for piece in pieces(line)]


def told(entry: Entry) -> list[str]:
    """Return an entry as lines, each of which fits a message."""
    beats = [list(_beat(beat)) for beat in entry.story]
    if entry.narration:
        speaker = [] if beats else [f"**{plain(entry.speaker)}**"]
        beats.insert(entry.lead + 1, speaker + quotation(entry.narration))
    return [line for lines in beats for line in lines]


def told_in_private(entry: Entry) -> list[str]:
    """Return the lines of an entry that this seat is told and the channel is not."""
    if entry.audience is not None:
        return told(entry)
    return [line for beat in entry.story if beat.audience is not None for line in _beat(beat)]


def messages(lines: Iterable[str]) -> list[str]:
    """Pack lines into as few messages as will hold them. A blank line ends a quotation."""
    packed: list[str] = []
    for before, line in pairwise(["", *lines]):
        gap = "\n\n" if before.startswith("> ") and not line.startswith("> ") else "\n"
        if packed and len(packed[-1] + gap + line) <= MESSAGE:
            packed[-1] += gap + line
        else:
            packed.append(line)
    return packed


def _beat(beat: Beat) -> Iterator[str]:
    prefix = "### " if beat.heading else ""
    lines = [prefix + plain(piece, MESSAGE) for piece in pieces(beat.text)]
    faces = cut(dice(beat.dice), MESSAGE)
    if lines and len(lines[-1]) + len(faces) < MESSAGE:
        lines[-1] = f"{lines[-1]} {faces}".rstrip()
    elif faces:
        lines.append(faces)
    yield from lines
