"""What a table may change about TurboPulp."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from fracas import authoring
from fracas.authoring import Flag, Number, Word, option
from fracas.authoring.sheets import Allowance, Die, Invalid, Modifier
from fracas.games.turbopulp.rules.model.extra_conditions import (
    CONDITIONS,
    MOST_EXTRAS,
    ExtraConditions,
    Extras,
    checked_names,
)
from fracas.games.turbopulp.rules.model.wording import signed

RANKS = ("Terrible", "Poor", "Fair", "Good", "Great", "Superb", "Spectacular")

_EFFECTS = {
    "hurt": "An injury to describe and play. No modifier.",
    "sacrifice": "Someone dies, or a treasured thing breaks. The GM must approve.",
    "concession": "You are out of the conflict, and lose what you had at stake.",
    "exile": "Outlawed here: the GM gets 1 Threat against you in every scene.",
    "intervention": "A third party breaks in, and is hostile to you for good.",
}


def _budget(default: int, help: str) -> Any:
    return option(default, Number(or_none=True), help, of_table=True)


@dataclass(frozen=True)
class Options(authoring.Options):
    scars: bool = option(
        False, Flag(), "A hero who would die may Scar a Core Skill instead.", first=True
    )
    stress: bool = option(
        False, Flag(), "A Weak Hit costs Stress, and only an overflow is a Condition.", first=True
    )
    scene_recovery: str = option(
        "doomed",
        Word(("doomed", "everyone", "both")),
        "Who clears a Condition at a new scene. With both, each clears one and the Doomed two.",
        first=True,
    )
    trait_bonus: str = option(
        "step", Word(("step", "d6")), "A Trait raises a result one step, or adds a d6 to the score."
    )
    doomed_fallback: bool = option(
        False, Flag(), "A hero whom no Condition fits becomes Doomed instead."
    )
    damage: str = option(
        "fixed",
        Word(("fixed", "d6")),
        "A blow deals its weapon’s number, or a d6. With a d6, armour of 1 to 3 is usual.",
    )
    damage_bonus: int = option(0, Number(), "Added to every blow, where armour is common.")
    follow_up: bool = option(
        False, Flag(), "A Strong Hit gives +1 on the hero’s next Harmful roll in that conflict."
    )
    second_condition: bool = option(
        True, Flag(), "One blow may overflow more than once. If not, the rest stops at the limit."
    )
    npc_stress: bool = option(False, Flag(), "Foes take Stress from a Weak Hit too. Needs stress.")
    split_stress: bool = option(
        False, Flag(), "Stress from unarmed attackers goes on a second, non-lethal track."
    )
    stress_recovery: str = option(
        "full", Word(("full", "hourly")), "A rest clears all Stress, or 1 for each hour."
    )

    die: int = option(10, Die(4), "The faces of the two dice in a roll.", house=True)
    doomed_at: int = option(
        5,
        Number(1, len(CONDITIONS) + MOST_EXTRAS),
        "The Conditions that make a hero Doomed: at most as many as there are.",
        house=True,
    )
    doomed_bonus: int = option(2, Modifier(), "What Doom adds to all rolls.", house=True)
    maimed_modifier: int = option(-1, Modifier(), "What Maimed adds to all rolls.", house=True)
    extra_conditions: tuple[tuple[str, int], ...] = option(
        (),
        ExtraConditions(),
        "More Conditions, each with its modifier to all rolls, such as Startled 0, Shaken -1.",
        house=True,
    )

    budget_skills: int | None = _budget(10, "Ranks above Poor, over all skills.")
    budget_best_skill: str = option(
        "Great", Word(RANKS), "The highest rank of any one skill.", of_table=True
    )
    budget_traits: int | None = _budget(2, "The number of Traits.")
    budget_gear: int | None = _budget(
        2, "Armour, and a weapon’s Stress beyond the 1 of bare hands, together."
    )
    budget_luck: int | None = _budget(3, "Luck, when it is full.")

    # The rulebook's other numbers. Everything reads them here, though a table cannot set them.
    trait_die: ClassVar[int] = 6  # TP-3
    damage_die: ClassVar[int] = 6  # TP-21
    weapons: ClassVar[Mapping[str, int]] = {"unarmed": 1, "one-handed": 2, "two-handed": 3}
    follow_up_bonus: ClassVar[int] = 1  # TP-23
    # A variant's own Conditions, each with what it does in words.
    new_conditions: ClassVar[Mapping[str, str]] = {}

    def __init_subclass__(cls) -> None:
        """Gather the Conditions of a variant, and of any variant that it builds on."""
        layers = [vars(each).get("new_conditions", {}) for each in reversed(cls.__mro__)]
        cls.new_conditions = {n: text for each in layers for n, text in checked_names(each).items()}

    @property
    def added_conditions(self) -> Extras:
        """The Conditions that a variant or the table adds, each with its modifier."""
        if not self.new_conditions:
            return self.extra_conditions
        return tuple((dict.fromkeys(self.new_conditions, 0) | dict(self.extra_conditions)).items())

    @property
    def conditions(self) -> tuple[str, ...]:
        """TP-8: every Condition, in the sheet's order."""
        if self.extra_conditions or self.new_conditions:
            return (*CONDITIONS, *dict(self.added_conditions))
        return CONDITIONS

    @property
    def modifiers(self) -> Extras:
        """TP-2: the Conditions that may bear on a roll, and by how much."""
        return (("maimed", self.maimed_modifier), *self.added_conditions)

    def effect(self, condition: str) -> str:
        """Return what a Condition does, in words."""
        words = self.new_conditions.get(condition) or _EFFECTS.get(condition)
        if modifier := dict(self.modifiers).get(condition):
            return f"{signed(modifier)} on all rolls. {words or ''}".strip()
        return words or "To play. No modifier."

    def budget(self, sheet: Any) -> Iterator[Allowance]:
        ranks = [rank for _, rank in sheet.skills]
        poor, best = (RANKS.index(rank) + 1 for rank in ("Poor", self.budget_best_skill))
        # A Terrible skill gives nothing back, or a sheet could list any number of them.
        yield Allowance("Skill ranks", sum(max(0, r - poor) for r in ranks), self.budget_skills)
        yield Allowance("Best skill", max(ranks, default=0), best, is_cap=True, words=RANKS)
        yield Allowance("Traits", len(sheet.traits), self.budget_traits)
        weapon = self.weapons.get(sheet.weapon, sheet.weapon) - self.weapons["unarmed"]
        yield Allowance("Gear", max(0, weapon) + sheet.armour, self.budget_gear)
        yield Allowance("Luck", sheet.luck[1], self.budget_luck)

    def check(self) -> None:
        if self.doomed_at > len(self.conditions):
            raise Invalid(
                f"With doomed-at {self.doomed_at} and only {len(self.conditions)} Conditions, Doom "
                "would never come. Lower doomed-at, or give more extra-conditions.",
                ("doomed-at",),
            )
