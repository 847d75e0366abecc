"""Declaring a verb that every game has."""

from collections.abc import Callable
from typing import Any

from fracas.engine.model.verbs import By, Verb, When, verb


def shared_verb(
    pattern: str, *, by: By, when: When = "anytime", **more: Any
) -> Callable[[Callable[..., None]], Verb]:
    """Like `verb`, but it cites no rule, and its help is its function's docstring."""

    def declare(decide: Callable[..., None]) -> Verb:
        return verb(pattern, None, decide.__doc__ or "", by=by, when=when, **more)(decide)

    return declare
