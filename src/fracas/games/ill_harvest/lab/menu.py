"""What the lab offers for Land of Ill Harvest."""

from fracas.games.ill_harvest import GAME
from fracas.lab.menu import ODDS, Analysis, Menu
from fracas.lab.settings import Setting

EXHAUST = Setting(
    "exhaust",
    False,
    "Exact answers may Exhaust for Traits, as bots always may.",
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
