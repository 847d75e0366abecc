"""Front matter and comments, as Obsidian writes them. They are for their writer and the GM."""

import re

_FRONT_MATTER = r"""
      \A \ufeff? \s* -{3} [ \t]* \n (?: .*? \n )?? (?: -{3} | \.{3} ) [ \t]* (?: \n | \Z )
    | \A \ufeff? \s* -{3} [ \t]* [^\s:]+ : .*? -{3}  # pasted into a box that has one line
"""
_PAIRED, _TO_THE_END = (
    re.compile(rf"{_FRONT_MATTER} | <!-- .*? (?: --> | \Z ) | {comment}", re.VERBOSE | re.DOTALL)
    for comment in (r"%% .*? (?: %% | \Z )", "%% .*")
)


def _pattern(text: str) -> re.Pattern[str]:
    """A stray `%%` would turn every later comment inside out, so none of the rest is shown."""
    has_a_stray = text.count("%%") % 2 or "`%%" in text or "%%`" in text
    return _TO_THE_END if has_a_stray else _PAIRED


def without_asides(text: str) -> str:
    # Every page comes here after each change to the notebook, and the patterns are slow.
    if "%" not in text and "<" not in text and "---" not in text:
        return text
    public, count = _pattern(text).subn("", text)
    return public.strip() if count else text


def asides(text: str) -> list[str]:
    return [each.strip() for each in _pattern(text).findall(text)]
