"""Wording sentences, and matching the names that people type."""

from fracas.engine.notation.names import find, fold, matches, nearest, numbered, renamed
from fracas.engine.text import counted, listed, possessive, quoted

__all__ = [
    "counted",
    "find",
    "fold",
    "listed",
    "matches",
    "nearest",
    "numbered",
    "possessive",
    "quoted",
    "renamed",
]
