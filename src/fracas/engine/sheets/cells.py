"""Lists and ratings as people write them in one cell or one line."""

import re
from collections.abc import Callable, Iterator

from fracas.engine import limits

_FILLED, _HOLLOW = "●•⬤◉⚫★■◆", "○◦◯⚪☆□◇"
DOTS = f"[{_FILLED}](?: ?[{_FILLED}{_HOLLOW}])*"
DICE = r"[x×]?([0-9]+) ?(?:d6?|dice|die)?"
_BULLET = re.compile(r"^(?:[•◦▪‣·●]\s*|[-–—*+]\s+|[0-9]{1,2}[.)]\s+)(?=\S)")
_BRACKETED = r"(?<![:;])\([^()\n]*\)|\[[^\[\]\n]*\]"  # a smiley opens nothing
_JOINT = re.compile(
    rf"{_BRACKETED}|(?P<joint>,? (?:and|&|[-–—+•·]) |[,|\\，、；／]|/(?![0-9])|\. "
    r"|(?P<space> )(?=[^\W\d]))",
    re.IGNORECASE,
)
# The end of a rating that cannot be taken for part of a name, as a bare number can.
_MARKED = re.compile(rf"(?:[)\]{_FILLED}{_HOLLOW}]|\dd6|\d dice|[:=] ?\d)\.?\Z", re.IGNORECASE)
_TIGHT_DASH = r"(?<=[^\s\d]{2})[-–—](?!\d\d)"  # `Brave-3`, but not `Catch-22`, `U-2` or `1-2`
_STRONG_MARKS = r"[;\n]| \| "
_WEAK_MARKS = r"[，、；•▪‣●|]| [/\\·] "
_NUMBERING = r"\s(?=[0-9]{1,2}[.)]\s)"
_RATED = re.compile(
    rf"(?P<name>.*?\S)(?:(?:\s*[-–—]\s+|\s+[–—]|{_TIGHT_DASH}|[\s:=(\[]+)"
    rf"(?P<value>{DICE}|\+?\w+)"
    rf"|[-–—\s:=(\[]*(?P<dots>{DOTS}))[)\]]?\.?",
    re.IGNORECASE,
)


def split_list(text: str, unrated: bool = False) -> list[str]:
    """Split at semicolons, bars or line breaks if there are any, else at commas.

    Failing those, an `unrated` list is split at its numbers, bullets or spaced slashes.
    Nothing in brackets is split.
    """
    choices = [_STRONG_MARKS, ","]
    if unrated:
        choices.append(_NUMBERING if re.match(r"\s*1[.)]\s", text) else _WEAK_MARKS)
    bare = re.sub(_BRACKETED, "", text)
    marks = next((each for each in choices if re.search(each, bare)), ",")
    parts, start = [], 0
    for found in re.finditer(f"{_BRACKETED}|({marks})", text):
        if found[1]:
            parts.append(text[start : found.start()])
            start = found.end()
    return [unbulleted(part) for part in (*parts, text[start:]) if part.strip()]


def unbulleted(item: str) -> str:
    return _BULLET.sub("", item.strip())


def name_and_rating(item: str) -> tuple[str, str] | None:
    """Split `Stubborn 3`, `Stubborn - 3` or `Stubborn ●●○` into its name and its rating."""
    found = _RATED.fullmatch(item) if len(item) <= 2 * limits.NAME else None
    return (found["name"], found["value"] or found["dots"]) if found else None


def split_rated(text: str, is_rating: Callable[[str], bool]) -> Iterator[str]:
    """Split at a slash, a bar, `and` and the like, but only straight after a rating.

    So `Stubborn 3 and Quick 2` is two, and `Rough and Ready 2` is one.
    A space is enough between marked ratings, as in `Stubborn (3) Quick (2)`.
    """
    text, start = " ".join(text.split()), 0
    for found in _JOINT.finditer(text):
        if found["space"] and not (_is_marked(text, found.start()) and _is_marked(text, len(text))):
            continue
        if found["joint"] and found.start() - start <= 2 * limits.NAME:
            item = unbulleted(text[start : found.start()])
            pair, after = name_and_rating(item), text[found.end() : found.end() + limits.NAME]
            if pair and is_rating(pair[1]) and not is_rating(after):  # as in `Catch 22 - 3`
                yield item
                start = found.end()
    if last := unbulleted(text[start:]):
        yield last


def _is_marked(text: str, end: int) -> bool:
    return bool(_MARKED.search(text, max(0, end - len("3 dice.")), end))


def round_a_rating(item: str, is_rating: Callable[[str], bool]) -> tuple[str, str, str] | None:
    """Split an item at a rating in its middle, into what is before, the rating and the rest."""
    words = item[: 2 * limits.NAME].split()
    for place, word in enumerate(words[1:-1], 1):
        if is_rating(word.strip("()[]")):
            return " ".join(words[:place]), word, " ".join(words[place + 1 :])
    return None


def dice_in(rating: object) -> object:
    """Return the number that `3d6` or `●●○` stands for. Anything else is returned as it is."""
    text = rating.strip() if isinstance(rating, str) else ""
    if re.fullmatch(DOTS, text):
        return sum(map(text.count, _FILLED))
    found = re.fullmatch(DICE, text, re.IGNORECASE)
    return found[1] if found else rating
