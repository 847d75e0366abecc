"""For a game whose verbs take lists, names, or arguments of a kind of its own."""

from fracas.engine.notation.lines import Token, Words, joined, spell
from fracas.engine.notation.slots import COMPANY, THE_PLAYERS, Named, Several, Slot, Term, Typed
from fracas.engine.sheets.overruling import NewValue

__all__ = [
    "COMPANY",
    "THE_PLAYERS",
    "Named",
    "NewValue",
    "Several",
    "Slot",
    "Term",
    "Token",
    "Typed",
    "Words",
    "joined",
    "spell",
]
