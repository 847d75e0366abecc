"""The rulebook's Conditions, and those that a table adds to them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from fracas.authoring.sheets import Invalid, Kind, ListOf, Modifier, Name
from fracas.authoring.text import fold, key_form, quoted

CONDITIONS = ("hurt", "maimed", "sacrifice", "concession", "exile", "intervention")  # TP-8
MOST_EXTRAS = 12

Extras = tuple[tuple[str, int], ...]  # each name, in lower case, and its modifier

_LONGEST = 20  # letters, so that it fits its box on a phone
_KEYWORDS = ("all", "and", "for", "naming", "none", "nothing", "null", "rolled")
_RATED = re.compile(r"(?P<name>[^:=]*?)(?:[:=] ?| (?=[-+−]?\d))(?P<modifier>.*)")


class ExtraConditions(Kind):
    """`{Startled: 0, Shaken: -1}`, or `Startled, Shaken -1`."""

    examples = ("none", "Startled", "Shaken -1", "Startled 0, Shaken -1, Furious 1")

    def read(self, value: object) -> Extras:
        found: dict[str, int] = {}
        for typed, modifier in _pairs(value):
            with self.inside(str(typed), quoted(typed)):
                name = _name(typed)
                if key_form(name) in map(key_form, (*CONDITIONS, *found)):
                    raise Invalid("That is a Condition already.")
                if len(found) == MOST_EXTRAS:
                    raise Invalid(f"A table may add at most {MOST_EXTRAS} Conditions.")
                found[name] = Modifier().read(0 if modifier in (None, "") else modifier) or 0
        return tuple(found.items())

    def write(self, value: Extras) -> str:
        return ", ".join(f"{name.capitalize()} {modifier}" for name, modifier in value) or "none"


def checked_names(conditions: object) -> dict[str, str]:
    """Return a variant's `new_conditions` with their names in lower case, or say what is wrong."""
    if not (isinstance(conditions, Mapping) and all(type(e) is str for e in conditions.values())):
        raise TypeError('`new_conditions` gives words for each, as {"Shaken": "What it does."}')
    try:
        found = ExtraConditions().read(dict.fromkeys(conditions, 0)) if conditions else ()
    except Invalid as fault:
        raise ValueError(f"`new_conditions` will not do. {fault}") from None
    return dict(zip(dict(found), conditions.values(), strict=True))


def _pairs(value: object) -> Iterator[tuple[object, object]]:
    if isinstance(value, str):  # a form and a sweep give the braces as text
        value = value.strip().removeprefix("{").removesuffix("}")
    for item in [value] if isinstance(value, Mapping) else ListOf.items_of(value):
        if isinstance(item, Mapping):
            yield from item.items()
        else:
            text = Name().read(item)
            rated = _RATED.fullmatch(text)
            yield (rated["name"], rated["modifier"]) if rated else (text, 0)


def _name(typed: object) -> str:
    name = fold(fold(Name().read(typed)).capitalize())  # as it will be read back
    parts = [[unicodedata.category(letter)[0] for letter in part] for part in name.split("-")]
    if len(name) > _LONGEST or not all(part and {*part} <= {"L", "M"} for part in parts):
        raise Invalid(
            f"A Condition’s name is one word of up to {_LONGEST} letters, which may have hyphens. "
            "Write them as “Startled 0, Shell-shocked -1”."
        )
    if name in _KEYWORDS:
        raise Invalid("Moves use that word, so it cannot name a Condition.")
    return name
