"""Declaring a verb, and the simplest way for one to change a sheet."""

from collections.abc import Callable
from inspect import signature
from typing import Any, get_args

from fracas.authoring.fields import within_bounds
from fracas.engine.model.events import Changed
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.model.value import fitting
from fracas.engine.model.verbs import By, Verb, When
from fracas.engine.notation.slots import Slot, Term, Typed
from fracas.engine.sheets.kinds import Kind, Word


def verb(
    pattern: str,
    help: str,
    *,
    by: By = "character",
    when: str | tuple[str, ...] = (),
    cites: str | None = None,
    of_table: bool = False,
    **slots: Slot | Kind,
) -> Callable[[Callable[..., None]], Verb]:
    """Declare a verb, for the choices named in `when`, or else for when nothing is awaited."""
    if by not in get_args(By):
        raise ValueError(f'“{pattern}” takes by="character" or by="gm" or by="anyone", not {by!r}')
    choices = (when,) if isinstance(when, str) else when
    times: When = "anytime" if when == "anytime" else choices or "quiet"
    read = {name: _slot(name, each) for name, each in slots.items()}

    def declare(decide: Callable[..., None]) -> Verb:
        made = Verb(pattern, cites, help, by, times, read, decide, of_table)
        if {part.slot for part in made.parts if part.slot} != set(slots):
            raise TypeError(f"“{pattern}” needs one keyword argument for each name in braces")
        _check_parameters(made)
        return made

    return declare


def _check_parameters(made: Verb) -> None:
    required = [part.slot for part in made.parts if part.slot and not part.optional]
    try:
        for given in (made.slots, required):
            signature(made.decide).bind("play", "who", **dict.fromkeys(given))
    except TypeError:
        wanted = ["play", "who", *(n if n in required else f"{n}=None" for n in made.slots)]
        raise TypeError(f"“{made.pattern}” needs a function of ({', '.join(wanted)})") from None


def _slot(name: str, given: Slot | Kind) -> Slot:
    if not isinstance(given, Slot | Kind):
        raise TypeError(f"the slot “{name}” needs SOMEONE, or a Held, Number, Word or Flag")
    if isinstance(given, Word):
        return Term(name, given.words)
    return Typed(given) if isinstance(given, Kind) else given


def change(play: Play[Any], who: Id, told: str = "", /, **values: Any) -> None:
    """Change fields of a character's sheet, and tell the table so."""
    if not isinstance(who, int):
        raise TypeError("`change` takes a character’s id, such as `who` or `sheet.id`")
    if who < 0:
        raise LookupError(f"{play.state.name(who)} has no sheet. Check first that the id is >= 0")
    sheet = play.state.characters[who]
    values = within_bounds(sheet, fitting(sheet, values), play.game.changes.sheet_fields)
    play.emit(Changed(sheet.but(**values), told))
