"""Wording sentences, and matching the names that people type."""

from fracas.engine.notation.names import find, fold, matches, nearest, numbered, renamed
from fracas.engine.notation.tokenizer import joined, spell
from fracas.engine.sheets.kinds import described, key_form
from fracas.engine.text import counted, listed, possessive, quoted

__all__ = [
    "counted",
    "described",
    "find",
    "fold",
    "joined",
    "key_form",
    "listed",
    "matches",
    "nearest",
    "numbered",
    "possessive",
    "quoted",
    "renamed",
    "spell",
]
