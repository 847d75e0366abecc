"""The story so far, without what was undone."""

import re
from collections.abc import Iterable

from fracas.engine.direction import isolated
from fracas.engine.log.entry import Entry

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^\s*[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


def as_markdown(title: str, entries: Iterable[Entry]) -> str:
    blocks = [f"# {_text(title, whole=True)}"]
    for entry in entries:
        beats = [
            f"## {_text(beat.text)}" if beat.heading else _text(str(beat)) + "." * bool(beat.dice)
            for beat in entry.story
        ]
        if entry.narration:
            said = f"**{_text(entry.speaker, whole=True)}:** {_text(entry.narration, whole=True)}"
            beats.insert(entry.lead + 1, "> " + said.replace("\n", "  \n> "))
        blocks += beats
    return "\n\n".join(blocks) + "\n"


def _text(words: str, whole: bool = False) -> str:
    """People's words stay words."""
    escaped = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)
    return isolated(escaped, whole)
