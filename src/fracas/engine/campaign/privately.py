"""Catching a `privately` that is misplaced or nearly spelt, before its move is made in public."""

import re
from difflib import SequenceMatcher

from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.lines import Line, joined
from fracas.engine.notation.names import fold
from fracas.engine.text import quoted

_WORD = re.compile(r"[^\W\d_]+")
_SHORT_FORMS = ("priv", "prv", "pvt", "secretly")


def _is_near(word: str) -> bool:
    if "privately" in word or word in _SHORT_FORMS:
        return True
    return len(word) < 12 and SequenceMatcher(None, word, "privately").ratio() >= 0.8


def near_privately(text: str) -> str | None:
    """The first word of a text that may have been meant as `privately`."""
    return next(filter(_is_near, _WORD.findall(fold(text))), None)


def _at_an_end(text: str) -> str | None:
    """In the middle of a text it is only a word, as it is at the start of `Private Ryan`."""
    words = _WORD.findall(text := fold(text))
    first = [] if re.match(r"private \w", text) else words[:1]
    return near_privately(" ".join([*first, *words[-1:]]))


def check_page(line: Line) -> None:
    """A title in quotes shows that its writer means just what they typed."""
    title = line.words[1:]
    if len(title) == 1 and not title[0].keyword and title[0].text[:1] not in "{[":
        return
    if word := near_privately(joined(title)) or _at_an_end(line.narration):
        raise Refusal(
            "malformed",
            f"Nothing was written, since {quoted(word)} may be meant to keep it private. For a "
            "private page, write “note TITLE privately -- text”. If not, put its title in quotes.",
        )


def check_throw(line: Line) -> None:
    if word := near_privately(line.narration):
        raise Refusal(
            "malformed",
            f"Nothing was thrown, since {quoted(word)} may be meant to keep it private. For a "
            "private throw, write “throw 2d6+1 privately”, before any dash.",
        )


def check_speech(line: Line) -> None:
    lead = re.match(r"\W*(\w+)[)\]]? ?(?:--|—|–|- |:)", line.narration)
    if lead and near_privately(lead[1]):
        message = "Everyone would hear that. To say it privately, write “whisper GM -- text”."
        raise Refusal("malformed", message)
