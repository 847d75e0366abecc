"""What a table may change about Land of Ill Harvest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fracas import authoring
from fracas.authoring import Faces, Number, Word, limits, option
from fracas.authoring.sheets import Allowance, Die

MOST_FACES = 20
_ALLOWED = Number(or_none=True)


@dataclass(frozen=True)
class Options(authoring.Options):
    max_challenge_dice: int | None = option(
        2,
        Number(1, limits.HAND, or_none=True),
        "The most dice in one Challenge. With no limit, the first Challenge often wins outright.",
        first=True,
    )
    pain: str = option(
        "settle",
        Word(("settle", "carry")),
        "Settle all Pain after each conflict, or carry it until the GM calls a reckoning.",
        first=True,
    )
    opening_traits: int | None = option(
        2,
        Number(1, limits.LIST, or_none=True),
        "The most Traits brought at the opening. With no limit, nobody Exhausts for one.",
    )
    advantage_dice: int = option(
        2,
        Number(0, limits.DICE),
        "The free dice suggested for Taking the Advantage. From 3 up a conflict may never end.",
    )
    spoils: str = option(
        "one", Word(("one", "each")), "The winner hits one loser in all, or each loser once."
    )
    npc_at_zero: str = option(
        "dies", Word(("dies", "unconscious")), "What becomes of a GM’s character at zero Blood."
    )
    question_dice: int = option(
        4, Number(1, limits.DICE), "The dice that The Question rolls, unless the GM says."
    )
    question_pain: str = option(
        "kept",
        Word(("kept", "dropped")),
        "Pain taken in a Question is kept as usual, or dropped at its end.",
    )
    question_cool_loss: str = option(
        "stays",
        Word(("stays", "zero")),
        "After a lost Question on Cool, Cool stays as it is or falls to zero.",
    )

    die: int = option(6, Die(2, MOST_FACES), "The faces of every die in a conflict.", house=True)
    answer_must: str = option(
        "match",
        Word(("match", "beat")),
        "An Answer must add up to the Challenge, or to more than it.",
        house=True,
    )
    even_answer: str = option(
        "nothing",
        Word(("nothing", "advantage")),
        "An Answer of as many dice does nothing more, or Takes the Advantage, with no Pain.",
        house=True,
    )
    shed_cool: int = option(3, Number(1), "The Pain that an Upset sheds.", house=True)
    shed_breath: int = option(2, Number(1), "The Pain that an Exhaust sheds.", house=True)
    shed_blood: int = option(1, Number(1), "The Pain that an Injury sheds.", house=True)

    budget_stats: int | None = option(
        9, _ALLOWED, "Cool, Breath and Blood together.", of_table=True
    )
    budget_trait_dice: int | None = option(
        8, _ALLOWED, "The dice of all Traits together.", of_table=True
    )
    budget_largest_trait: int | None = option(
        3, _ALLOWED, "The dice of any one Trait.", of_table=True
    )

    def budget(self, sheet: Any) -> Iterator[Allowance]:
        dice = [count for _, count in sheet.traits]
        stats = sheet.full_cool + sheet.full_breath + sheet.full_blood
        yield Allowance("Stats", stats, self.budget_stats)
        yield Allowance("Trait dice", sum(dice), self.budget_trait_dice)
        largest = max(dice, default=0)
        yield Allowance("Largest Trait", largest, self.budget_largest_trait, is_cap=True)

    def to_answer(self, challenge: Faces) -> int:
        """IH-10: the least that an Answer may add up to."""
        return sum(challenge) + (self.answer_must == "beat")

    def takes_advantage(self, answered: int, challenged: int) -> bool:
        """IH-10: whether an Answer of so many dice does, against a Challenge of so many."""
        return answered < challenged + (self.even_answer == "advantage")

    @property
    def pain_shed(self) -> dict[str, int]:
        """IH-16: the Pain that a hit to each stat sheds."""
        return {"cool": self.shed_cool, "breath": self.shed_breath, "blood": self.shed_blood}
