"""What a table may change about TurboPulp."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from fracas.engine.model import options
from fracas.engine.model.budget import Allowance
from fracas.engine.model.options import budget_option, option
from fracas.engine.sheets.kinds import Die, Flag, Invalid, Modifier, Number, Word
from fracas.games.turbopulp.rules.model.extras import (
    CONDITIONS,
    MOST_EXTRAS,
    ExtraConditions,
    Extras,
)

RANKS = ("Terrible", "Poor", "Fair", "Good", "Great", "Superb", "Spectacular")


@dataclass(frozen=True)
class Options(options.Options):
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

    budget_skills: int | None = budget_option(10, "Ranks above Poor, over all skills.")
    budget_best_skill: str = option(
        "Great", Word(RANKS), "The highest rank of any one skill.", of_table=True
    )
    budget_traits: int | None = budget_option(2, "The number of Traits.")
    budget_gear: int | None = budget_option(
        2, "Armour, and a weapon’s Stress beyond the 1 of bare hands, together."
    )
    budget_luck: int | None = budget_option(3, "Luck, when it is full.")

    # The rulebook's other numbers. Everything reads them here, though a table cannot set them.
    trait_die: ClassVar[int] = 6  # TP-3
    damage_die: ClassVar[int] = 6  # TP-21
    weapons: ClassVar[Mapping[str, int]] = {"unarmed": 1, "one-handed": 2, "two-handed": 3}
    follow_up_bonus: ClassVar[int] = 1  # TP-23

    @property
    def conditions(self) -> tuple[str, ...]:
        """TP-8: every Condition, in the sheet's order."""
        return (*CONDITIONS, *dict(self.extra_conditions)) if self.extra_conditions else CONDITIONS

    @property
    def modifiers(self) -> Extras:
        """TP-2: the Conditions that may bear on a roll, and by how much."""
        return (("maimed", self.maimed_modifier), *self.extra_conditions)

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
