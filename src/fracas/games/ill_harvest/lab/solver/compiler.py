"""Numba, which some computers cannot have."""

from functools import cache
from importlib import import_module
from types import ModuleType

PLAIN = "__plain__"  # set in a copy of the search that is not to be compiled


@cache
def load_numba() -> ModuleType | None:
    try:
        return import_module("numba")
    except (ImportError, OSError):  # the second, when its own library will not load
        return None


def caveats() -> list[str]:
    """What to tell whoever uses the solver on this computer."""
    if load_numba():
        return []
    return ["Numba is not available here, so the solver is slower, and must estimate more often."]
