"""The decorator that declares a verb which every game has."""

from collections.abc import Callable

from fracas.engine.model.verbs import By, LoggedAs, Verb, When
from fracas.engine.notation.slots import Slot
from fracas.engine.notation.tokenizer import Line


def shared_verb(
    pattern: str,
    *,
    by: By,
    when: When = "anytime",
    logged_as: LoggedAs = "move",
    check: Callable[[Line], None] | None = None,
    **slots: Slot,
) -> Callable[[Callable[..., None]], Verb]:
    """Declare a verb that cites no rule. The function's docstring becomes its help."""

    def declare(decide: Callable[..., None]) -> Verb:
        help = decide.__doc__ or ""
        return Verb(pattern, None, help, by, when, slots, decide, True, None, logged_as, check)

    return declare
