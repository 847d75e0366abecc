"""The steps of the rulebook that a variant can hook. `docs/variants.md` repeats these words.

A moment with figures comes just before its step, so that they can be changed. One with none comes
just after it.
"""

from fracas.authoring import Moment
from fracas.games.turbopulp.rules.model.state import CORE_SKILLS, OUTCOMES

_ROLLER = {"who": "the hero", "skill": "the skill"}
_ROLL_WORDS = {"skill": CORE_SKILLS, "outcome": tuple(reversed(OUTCOMES))}
_HARMFUL = {"harmful": "false for a test", "against": "the foe or the other hero, or None"}
_BLOW = {"who": "the victim", "attacker": "the hero or foe who strikes, or None"}
_OBSTACLE = {"name": "its name", "foe": "its id, or None for a plain one"}

ROLL_MADE = Moment(
    "roll_made",
    "A hero is about to roll or test.",
    cites="TP-2",
    facts=_ROLLER | _HARMFUL,
    figures={"score": "the score, with every modifier", "count": "how many dice"},
    signed=("score",),
    words=_ROLL_WORDS,
    open_ended=("skill",),
)
DICE_ROLLED = Moment(
    "dice_rolled",
    "The dice of a roll have fallen.",
    cites="TP-2",
    facts=_ROLLER | _HARMFUL | {"score": "the score"},
    figures={"dice": "the faces, lowest first"},
    words=_ROLL_WORDS,
    open_ended=("skill",),
)
ROLL_READ = Moment(
    "roll_read",
    "A roll is read. It is read again if a Trait adds a die to the score.",
    cites="TP-2",
    facts=_ROLLER | _HARMFUL | {"score": "the score", "dice": "the faces, lowest first"},
    figures={"outcome": '`"strong"`, `"weak"` or `"miss"`'},
    words=_ROLL_WORDS,
    open_ended=("skill",),
)
TRAIT_USED = Moment(
    "trait_used",
    "A hero has used a Trait.",
    cites="TP-3",
    facts={"who": "the hero", "trait": "its name"},
)
ROLL_STANDS = Moment(
    "roll_stands",
    "A roll is final, and is about to take effect. A test’s figures do nothing.",
    cites="TP-7",
    facts=_ROLLER | _HARMFUL | {"dice": "the faces, lowest first", "outcome": "after any Trait"},
    figures={
        "dealt": "Conditions for the target, besides any blow",
        "suffered": "Conditions for the hero, besides any blow",
        "out": "whether the hero goes out",
    },
    words=_ROLL_WORDS,
    open_ended=("skill",),
)
DAMAGE_WORKED_OUT = Moment(
    "damage_worked_out",
    "A blow’s Stress is worked out, as its damage less the armour.",
    cites="TP-21",
    facts=_BLOW | {"weapon": "its word or number"},
    figures={
        "damage": "the weapon or die, with the bonus and any weakness",
        "armour": "the armour that is not pierced",
    },
    words={"weapon": lambda options: tuple(options.weapons)},
)
STRESS_TAKEN = Moment(
    "stress_taken",
    "Someone is about to take Stress, from a blow or otherwise.",
    cites="TP-20",
    facts={"who": "the hero or foe"},
    figures={"amount": "how much"},
    told_first=True,
)
BLOW_LANDS = Moment(
    "blow_lands",
    "A blow has landed, and any overflow is dealt.",
    cites="TP-21",
    facts=_BLOW | {"stress": "the Stress taken", "stopped": "the damage that armour stopped"},
)
HARM_SUFFERED = Moment(
    "harm_suffered",
    "Someone is about to suffer Harm, from a roll, an overflow or the GM.",
    cites="TP-8",
    facts={"who": "the hero or foe"},
    figures={"conditions": "how many"},
    told_first=True,
)
CONDITION_MARKED = Moment(
    "condition_marked",
    "A hero has marked a Condition, and it has done what it does.",
    cites="TP-8",
    facts={"who": "the hero", "condition": "its name, in lower case"},
    words={"condition": lambda options: options.conditions},
    open_ended=("condition",),
)
DOOM_FALLS = Moment(
    "doom_falls", "A hero has become Doomed.", cites="TP-16", facts={"who": "the hero"}
)
POOL_FILLED = Moment(
    "pool_filled",
    "The Threat pool is about to be filled for a Chapter.",
    cites="TP-5",
    figures={"threat": "the sum of the heroes’ ratings"},
)
OBSTACLE_ENTERS = Moment(
    "obstacle_enters", "Threat has put an obstacle into the scene.", cites="TP-5", facts=_OBSTACLE
)
OBSTACLE_OVERCOME = Moment(
    "obstacle_overcome",
    "An obstacle has been overcome.",
    cites="TP-7",
    facts={"who": "the hero whose roll did it, or None"} | _OBSTACLE,
)
CONFLICT_BEGINS = Moment(
    "conflict_begins", "The first obstacle has started a conflict.", cites="TP-6"
)
CONFLICT_ENDS = Moment(
    "conflict_ends",
    "A conflict has ended.",
    cites="TP-6",
    facts={"result": '`"won"`, `"lost"`, or None if a new scene cut it short'},
    words={"result": ("won", "lost")},
)
SCENE_BEGINS = Moment("scene_begins", "A new scene has begun. Recovery follows.", cites="TP-17")
HERO_RECOVERS = Moment(
    "hero_recovers",
    "A hero is about to recover, at a new scene.",
    cites="TP-17",
    facts={"who": "the hero"},
    figures={"conditions": "how many they clear"},
)
CONDITION_CLEARED = Moment(
    "condition_cleared",
    "A hero has cleared one Condition. A new Chapter or a Scar clears all without this.",
    cites="TP-17",
    facts={"who": "the hero", "condition": "its name, in lower case"},
    words={"condition": lambda options: options.conditions},
    open_ended=("condition",),
)
HERO_RESTS = Moment(
    "hero_rests",
    "A hero is about to rest.",
    cites="TP-26",
    facts={"who": "the hero", "hours": "how long"},
    figures={"relief": "the Stress that it clears from each track"},
    told_first=True,
)
CHAPTER_BEGINS = Moment(
    "chapter_begins", "A new Chapter has begun, and the heroes are refreshed.", cites="TP-18"
)

MOMENTS = [each for each in list(globals().values()) if isinstance(each, Moment)]
