"""What the lab offers for TurboPulp."""

from fracas.games.turbopulp import GAME
from fracas.lab.menu import ODDS, Analysis, Menu, Words
from fracas.lab.settings import Setting

_BY_BOTS = ("odds", "simulate", "sweep", "compare")

SKILL: Setting[str | None] = Setting(
    "skill",
    None,
    "The skill that heroes roll; else their best.",
    _BY_BOTS,
)
BOT: Setting[str | None] = Setting(
    "bot", None, "How heroes play: sound, cautious or reckless; else sound.", ("odds",)
)
ORDER: Setting[tuple[str, ...]] = Setting("order", (), "Conditions to mark first.", _BY_BOTS)
ORDER_ON_MISS: Setting[tuple[str, ...]] = Setting(
    "order-on-miss", (), "The same, after a Miss.", ("odds",)
)

_AUDIT = Analysis(
    "List where a Weak Hit beats a Strong Hit, or costs more than a Miss.",
    "Does a Weak Hit ever beat a Strong one?",
    "For each limit, Stress and blow.",
    timed=False,
)


def _switch(label: str, on: str, off: str) -> Words:
    return Words(label, special={"true": on, "false": off})


_WORDS = {
    "opposition": Words("Threat spent", "{} Threat spent"),
    "scars": _switch("Scars", "Scars", "no Scars"),
    "stress": _switch("Stress", "Stress", "no Stress"),
    "scene-recovery": Words(
        "Clearing at a new scene",
        special={
            "doomed": "only the Doomed clearing a Condition",
            "everyone": "every hero clearing a Condition",
            "both": "every hero clearing a Condition and the Doomed two",
        },
    ),
    "trait-bonus": Words(
        "What a Trait does", special={"step": "Traits worth a step", "d6": "Traits worth a d6"}
    ),
    "doomed-fallback": _switch(
        "When no Condition fits", "Doom when nothing fits", "Exile when nothing fits"
    ),
    "damage": Words("Stress from a blow", special={"fixed": "fixed damage", "d6": "d6 damage"}),
    "damage-bonus": Words("Bonus to every blow", "{} added to every blow"),
    "follow-up": _switch("Follow-ups", "a follow-up for a Strong Hit", "no follow-ups"),
    "second-condition": _switch(
        "Overflows from one blow", "several overflows from a blow", "one overflow from a blow"
    ),
    "npc-stress": _switch("Stress for foes", "Stress for foes", "no Stress for foes"),
    "split-stress": _switch("Tracks of Stress", "two tracks of Stress", "one track of Stress"),
    "stress-recovery": Words(
        "What a rest clears",
        special={"full": "all Stress cleared by a rest", "hourly": "1 Stress cleared an hour"},
    ),
    "die": Words("Faces on a die", "d{}s"),
    "doomed-at": Words(
        "Conditions that bring Doom", "Doom at {} Conditions", {"1": "Doom at one Condition"}
    ),
    "doomed-bonus": Words("What Doom adds to a roll", "Doom worth {} on a roll"),
    "maimed-modifier": Words("What Maimed adds to a roll", "Maimed worth {} on a roll"),
    "extra-conditions": Words(
        "More Conditions", "more Conditions ({})", {"none": "only the six Conditions"}
    ),
}

MENU = Menu(
    GAME,
    analyses={"odds": ODDS, "audit": _AUDIT},
    settings=[SKILL, BOT, ORDER, ORDER_ON_MISS],
    example="sky-reliquary",
    vary="opposition=4,5,6,7,8",
    rule="trait-bonus=d6",
    words=_WORDS,
)
