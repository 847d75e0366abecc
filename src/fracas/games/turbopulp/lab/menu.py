"""What the lab offers for TurboPulp."""

from fracas.games.turbopulp import GAME
from fracas.lab.menu import ODDS, Analysis, Menu
from fracas.lab.settings import Setting

SKILL: Setting[str | None] = Setting(
    "skill",
    None,
    "The skill that heroes roll; else their best.",
    ("odds", "simulate", "sweep", "compare"),
)
ORDER: Setting[tuple[str, ...]] = Setting("order", (), "Conditions to mark first.", ("odds",))
ORDER_ON_MISS: Setting[tuple[str, ...]] = Setting(
    "order-on-miss", (), "The same, after a Miss.", ("odds",)
)

_AUDIT = Analysis(
    "List where a Weak Hit beats a Strong Hit, or costs more than a Miss.",
    "Does a Weak Hit ever beat a Strong one?",
    "For each limit, Stress and blow.",
    timed=False,
)

MENU = Menu(
    GAME,
    analyses={"odds": ODDS, "audit": _AUDIT},
    settings=[SKILL, ORDER, ORDER_ON_MISS],
    example="sky-reliquary",
    vary="opposition=6..14",
)
