"""What the lab offers for Land of Ill Harvest."""

from fracas.games.ill_harvest import GAME
from fracas.lab.menu import ODDS, Analysis, Menu
from fracas.lab.settings import Setting

EXHAUST = Setting(
    "exhaust",
    True,
    "Combatants may Exhaust for Traits, as the rules allow.",
    ("solve", "odds", "simulate", "sweep", "compare"),
)

_SOLVE = Analysis(
    "Find the best move, and the result under best play, with the dice that are on the table.",
    "What is the best move?",
    "With the dice that are on the table.",
)

MENU = Menu(
    GAME,
    analyses={"odds": ODDS, "solve": _SOLVE},
    settings=[EXHAUST],
    example="creature",
    vary="opposition=6..14",
)
