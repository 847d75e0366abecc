"""Front matter and comments, as Obsidian writes them. They are for their writer and the GM."""

import re

_ASIDE = re.compile(
    r"""
      \A \ufeff? \s* -{3} [ \t]* \n (?: .*? \n )?? (?: -{3} | \.{3} ) [ \t]* (?: \n | \Z )
    | \A \ufeff? \s* -{3} [ \t]* [^\s:]+ : .*? -{3}  # pasted into a box that has one line
    | %% .*? (?: %% | \Z )
    | <!-- .*? (?: --> | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)


def without_asides(text: str) -> str:
    public, count = _ASIDE.subn("", text)
    return public.strip() if count else text


def asides(text: str) -> list[str]:
    return [each.strip() for each in _ASIDE.findall(text)]
