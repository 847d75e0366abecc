"""Small helpers for sentences, and for text that people typed."""

import re
from collections.abc import Iterable

# Control codes, lone surrogates and the marks that reverse a line's direction.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Escape the characters that a terminal would obey, or that UTF-8 cannot encode."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def quoted(text: object, most: int = 60) -> str:
    """Put someone's words in quotes, cut short enough to repeat in a message."""
    shown = printable(str(text))
    return f"“{shown if len(shown) <= most else shown[:most] + '…'}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join items as in `A, B and C`."""
    *rest, final = list(items) or ["nobody"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def possessive(name: str) -> str:
    """Return `Ruth’s` or `the Scarecrows’`. The second form suits a James as well."""
    return f"{name}’" if name.endswith(("s", "S")) else f"{name}’s"


def counted(number: int, one: str, many: str = "") -> str:
    """Return a number with its noun, as in `1 die` or `2 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
