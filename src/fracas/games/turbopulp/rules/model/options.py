"""What a table may change about TurboPulp."""

from dataclasses import dataclass

from fracas.engine.model import options
from fracas.engine.model.options import option
from fracas.engine.sheets.kinds import Flag, Number, Word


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
