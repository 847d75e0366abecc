"""Keeping Arabic, Hebrew and other right-to-left words from running into their neighbours.

This is for showing text. What is stored, and what JSON holds, stays plain.
"""

import re
from collections.abc import Callable

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# A comma, a colon or a sentence's full stop parts two names. These do not.
_IN_A_NAME = r"""[ 0-9'’"&/\-–\u0300-\u036f\u200c-\u200f]|\.(?! )"""
_RIGHT_TO_LEFT = re.compile(_LETTER)
# Somebody's words in a sentence of ours: a quotation, a value that is set, or a name.
_THEIRS = re.compile(
    rf"((?<=“)[^“”]+(?=”)|(?<= to: )(?s:.+)|{_LETTER}(?:(?:{_IN_A_NAME})*{_LETTER})*)"
)


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def isolated(
    text: str,
    whole: bool = False,
    marks: tuple[str, str] = ("\u2068", "\u2069"),
    escape: Callable[[str], str] = str,
) -> str:
    """Put `marks` round each right-to-left name in a sentence. The usual ones are Unicode's.

    With `whole`, the text is all one person's, such as narration, and is isolated as one.
    """
    if not has_right_to_left(text):
        return escape(text)

    def marked(line: str) -> str:
        return str(escape(line)).join(marks) if _RIGHT_TO_LEFT.search(line) else escape(line)

    pieces = [text] if whole else _THEIRS.split(text)
    # An isolate ends with its line.
    return "".join("\n".join(map(marked, piece.split("\n"))) for piece in pieces)
