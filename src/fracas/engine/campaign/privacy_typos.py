"""Refusing a misplaced or misspelt `privately`, so that a secret is not told to everyone."""

import re
from difflib import SequenceMatcher

from fracas.engine.campaign.dice_notation import read_throw
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.names import fold
from fracas.engine.notation.tokenizer import Line, joined
from fracas.engine.text import quoted

_WORD = re.compile(r"[^\W\d_]+")
_SHORT_FORMS = ("priv", "prv", "pvt", "secretly")


def _is_near(word: str) -> bool:
    if "privately" in word or word in _SHORT_FORMS:
        return True
    return len(word) < 12 and SequenceMatcher(None, word, "privately").ratio() >= 0.8


def near_privately(text: str) -> str | None:
    """Return the first word of a text that may have been meant as `privately`."""
    return next(filter(_is_near, _WORD.findall(fold(text))), None)


def _marked_secret(text: str) -> str | None:
    """Find a mark such as `(secret)`. It must be in brackets, since “The secret” is a title."""
    found = re.search(r"[(\[{] ?(secret|hidden|gm only) ?[)\]}]", fold(text))
    return found[1] if found else None


def _at_an_end(text: str) -> str | None:
    """Find a near `privately` as the first or last word. `Private Ryan` does not count."""
    words = _WORD.findall(text := fold(text))
    first = [] if re.match(r"private \w", text) else words[:1]
    return near_privately(" ".join([*first, *words[-1:]]))


def check_page(line: Line) -> None:
    """Refuse a page that may be meant as private. A quoted title and a full stop override it."""
    title, text = line.words[1:], line.narration
    if len(title) == 1 and not title[0].keyword and title[0].text[:1] not in "{[":
        word = None if text.endswith((".", "!", "?")) else _at_an_end(text)
    else:
        word = near_privately(joined(title)) or _marked_secret(joined(title)) or _at_an_end(text)
    if word:
        raise Refusal(
            "malformed",
            f"Nothing was written, since {quoted(word)} may be meant to keep it private. For a "
            "private page, write “note TITLE privately -- text”. If not, put its title in "
            "quotes, and end its text with a full stop.",
        )


def check_jot(line: Line) -> None:
    if not line.narration.endswith((".", "!", "?")) and (word := _at_an_end(line.narration)):
        raise Refusal(
            "malformed",
            f"Nothing was written, since {quoted(word)} may be meant to keep it private. "
            "All who can read a page can read its lines. If you mean it, end with a full stop.",
        )


def check_throw(line: Line) -> None:
    words = f"{read_throw(joined(line.words[1:])).label} {line.narration}".strip()
    if word := near_privately(words) or _marked_secret(f"({words.rstrip('.')})"):
        raise Refusal(
            "malformed",
            f"Nothing was thrown, since {quoted(word)} may be meant to keep it private. For a "
            "private throw, write “throw 2d6+1 privately”, before any dash.",
        )


def check_speech(line: Line) -> None:
    """Refuse speech such as `say privately -- text`, which everyone would hear."""
    lead = re.match(r"(.{1,60}?) ?--|\W*(\w+)[)\]]? ?(?:—|–|- |:)", line.narration)
    words = fold(lead[1] or lead[2]) if lead else ""
    is_in_the_move = not line.dash or len(words.split()) == 1
    if is_in_the_move and (near_privately(words) or words.startswith("whisper ")):
        message = "Everyone would hear that. To say it privately, write “whisper GM -- text”."
        raise Refusal("malformed", message)
