"""Front matter and comments, as Obsidian writes them. They are for their writer and the GM."""

import re
from functools import lru_cache
from itertools import chain, zip_longest

from fracas.engine.papers.merging import changes

_MARK = "\0"  # where an aside was. No text that people type can hold it
_FRONT_MATTER = r"""
      \A \ufeff? \s* -{3} [ \t]* \n (?: .*? \n )?? (?: -{3} | \.{3} ) [ \t]* (?: \n | \Z )
    | \A \ufeff? \s* -{3} [ \t]* [^\s:]+ : .*? -{3}  # pasted into a box that has one line
"""
_PAIRED, _TO_THE_END = (
    re.compile(rf"{_FRONT_MATTER} | <!-- .*? (?: --> | \Z ) | {comment}", re.VERBOSE | re.DOTALL)
    for comment in (r"%% .*? (?: %% | \Z )", "%% .*")
)


def _pattern(text: str) -> re.Pattern[str]:
    """Return the pattern for asides. After a stray `%%`, the whole rest of the text is one."""
    has_a_stray = text.count("%%") % 2 or "`%%" in text or "%%`" in text
    return _TO_THE_END if has_a_stray else _PAIRED


@lru_cache(maxsize=2048)  # every page comes here after each change to the notebook
def without_asides(text: str) -> str:
    if "%" not in text and "<" not in text and "---" not in text:
        return text
    public, count = _pattern(text).subn("", text)
    return public.strip() if count else text


def asides(text: str) -> list[str]:
    return [each.strip() for each in _pattern(text).findall(text)]


def front_matter(text: str) -> str:
    found = re.match(_FRONT_MATTER, text, re.VERBOSE | re.DOTALL)
    return found[0] if found else ""


def may_open_an_aside(text: str) -> bool:
    return "%%" in text or "<!--" in text or bool(re.match(r"[\s\ufeff]*---", text))


def as_comment(text: str) -> str:
    return f"%% {text.replace('%%', '').strip()} %%"


def with_asides_of(old: str, public: str) -> str:
    """Return the new public text, with each aside of the old text put back by its line."""
    if public == without_asides(old):
        return old
    front = front_matter(old)
    comments = _pattern(old).findall(old)[1 if front else 0 :]
    marked = _pattern(old).sub(_MARK, old.replace(_MARK, "")).split("\n")
    if front:
        marked[0], front = marked[0].removeprefix(_MARK), f"{front.strip()}\n"
    lines = _with_marks(marked, public.split("\n"))
    pieces = zip_longest("\n".join(lines).split(_MARK), comments, fillvalue="")
    woven = front + "".join(chain.from_iterable(pieces))
    if without_asides(woven) == public:
        return woven
    # The new words would change where a comment ends, so the comments are gathered after them.
    return f"{front}{public}\n{as_comment(' '.join(comments))}"


def _with_marks(marked: list[str], new: list[str]) -> list[str]:
    """Return the new lines with the marks. A changed line's marks go to its replacement."""
    lines = ["", *marked]  # the first takes the marks that have no line before them
    for start, end, fresh in reversed(changes([each.replace(_MARK, "") for each in marked], new)):
        marks = [_MARK * each.count(_MARK) for each in marked[start:end]]
        lines[start + 1 : end + 1] = fresh
        for place, mark in enumerate(marks, 1):
            lines[start + min(place, len(fresh))] += mark
    return [lines[0] + "".join(lines[1:2]), *lines[2:]]
