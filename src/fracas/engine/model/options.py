"""Options, each declared once. Validation, forms, help and the docs all read the declaration."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Self

from fracas.engine.model.budget import Allowance
from fracas.engine.model.value import Value
from fracas.engine.sheets.kinds import Flag, Invalid, Kind, Number, Word, entries, inside


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    kind: Kind
    help: str
    first: bool  # groups disagree on it, so a form puts it first
    of_table: bool  # it changes how people play, not the rules
    house: bool = False  # it departs from the rulebook, so a form folds it away

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    def nearest(self, stored: object) -> Any:
        """Return a stored setting, or the nearest valid one if this release lacks it."""
        try:
            return self.kind.read(stored)
        except Invalid:
            if isinstance(self.kind, Number) and isinstance(stored, int):
                return min(max(stored, self.kind.least), self.kind.most)
            return self.default


def option(
    default: Any,
    kind: Kind,
    help: str,
    first: bool = False,
    of_table: bool = False,
    house: bool = False,
) -> Any:
    """Declare a field of an `Options` class."""
    declared = {"kind": kind, "help": help, "first": first, "of_table": of_table, "house": house}
    return field(default=default, metadata=declared)


@dataclass(frozen=True)
class Options(Value):
    """The options of every table. A game adds its own in a subclass."""

    real_dice: bool = option(
        False, Flag(), "Players may roll real dice and type the faces.", of_table=True
    )

    hints: bool = option(
        False, Flag(), "Players may ask for the best move and the odds.", of_table=True
    )
    auto_gm: bool = option(
        False, Flag(), "A bot makes the calls that the game waits on the GM for.", of_table=True
    )
    foe_sheets: str = option(
        "veiled",
        Word(("open", "veiled")),
        "Whether players can read the sheets of the GM’s characters.",
        of_table=True,
    )
    spectators_pause: bool = option(
        True, Flag(), "Those who only watch may pause the game, as players may.", of_table=True
    )

    remind_after: int = option(
        0,
        Number(0, 720),
        "Hours that a choice may wait before its player is alerted again; 0 for never.",
        of_table=True,
    )

    @classmethod
    @cache
    def declared(cls) -> dict[str, Option]:
        found = [Option(f.name.replace("_", "-"), f.default, **f.metadata) for f in fields(cls)]
        return {each.name: each for each in sorted(found, key=lambda each: each.of_table)}

    @classmethod
    def read(cls, rules: object) -> Self:
        return cls().amended(rules)

    def amended(self, rules: object) -> Self:
        """Return these options, changed by settings as people write them."""
        declared, values = self.declared(), {}
        for name, typed, value in entries(rules, declared, "option"):
            with inside(typed, name):
                values[declared[name].attribute] = declared[name].kind.read(value)
        options = self.but(**values)
        options.check()
        return options

    def check(self) -> None:
        """Raise `Invalid` if options that bound one another do not agree."""

    def budget(self, sheet: Any) -> Iterable[Allowance]:
        """Return what a player's sheet spends of each part of the budget, if there is one."""
        return ()

    def standing(self, sheet: Any) -> list[Allowance]:
        """Return the lines of the budget that are worth showing for a sheet."""
        limited = (each for each in self.budget(sheet) if each.allowed is not None)
        return [each for each in limited if each.is_over or not each.is_cap]

    def overspent(self, sheet: Any) -> list[Allowance]:
        return [each for each in self.budget(sheet) if each.is_over]

    def restored(self, stored: Mapping[str, object]) -> Self:
        """Return these options with a log's settings. It never refuses, so the table opens."""
        known = (each for each in self.declared().values() if each.name in stored)
        return self.but(**{each.attribute: each.nearest(stored[each.name]) for each in known})

    @property
    def house_rules(self) -> list[str]:
        """The names of the house rules that are in force."""
        return [o.name for o in self.declared().values() if o.house and self[o.name] != o.default]

    def __getitem__(self, name: str) -> Any:
        return getattr(self, self.declared()[name].attribute)

    def written(self) -> dict[str, Any]:
        """Return every option as a scenario file holds it, defaults included."""
        return {name: each.kind.write(self[name]) for name, each in self.declared().items()}


def die_of(options: Options) -> int:
    """Return the sides of a game's usual die: its option `die`, if that is a number, or else 6."""
    return sides if isinstance(sides := getattr(options, "die", None), int) else 6
