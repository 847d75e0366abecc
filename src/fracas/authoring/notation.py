"""For a game whose verbs take lists, names, or arguments of a kind of its own."""

from fracas.engine.notation.slots import COMPANY, Named, Several, Slot, Term, Typed
from fracas.engine.notation.tokenizer import Words
from fracas.engine.sheets.gm_set import NewValue

__all__ = [
    "COMPANY",
    "Named",
    "NewValue",
    "Several",
    "Slot",
    "Term",
    "Typed",
    "Words",
]
