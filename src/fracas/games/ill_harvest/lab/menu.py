"""What the lab offers for Land of Ill Harvest."""

from fracas.games.ill_harvest import GAME
from fracas.lab.menu import ODDS, Analysis, Menu, Words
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

_WORDS = {
    "opposition": Words("Dice for each foe", "{} dice for each foe", {"1": "one die for each foe"}),
    "max-challenge-dice": Words(
        "Most dice in a Challenge",
        "up to {} dice in a Challenge",
        {"1": "one die in a Challenge", "none": "no limit on a Challenge"},
    ),
    "pain": Words("Pain after a conflict", "", {"settle": "Pain settled", "carry": "Pain carried"}),
    "opening-traits": Words(
        "Most Traits at the opening",
        "up to {} Traits at the opening",
        {"1": "one Trait at the opening", "none": "any number of Traits at the opening"},
    ),
    "advantage-dice": Words(
        "Dice for the Advantage", "{} dice for the Advantage", {"1": "one die for the Advantage"}
    ),
    "spoils": Words(
        "The winner’s choice", "", {"one": "one hit for the winner", "each": "a hit on each loser"}
    ),
    "npc-at-zero": Words(
        "Foes at zero Blood",
        "",
        {"dies": "foes dead at zero Blood", "unconscious": "foes unconscious at zero Blood"},
    ),
    "question-dice": Words(
        "Dice for The Question", "{} dice for The Question", {"1": "one die for The Question"}
    ),
    "question-pain": Words("Pain from a Question", "a Question’s Pain {}"),
    "question-cool-loss": Words(
        "Cool after a lost Question",
        "",
        {"stays": "Cool kept after a lost Question", "zero": "Cool emptied by a lost Question"},
    ),
    "die": Words("Faces on a die", "d{}s"),
    "answer-must": Words("What an Answer must do", "Answers that must {} the Challenge"),
    "even-answer": Words(
        "An Answer of as many dice",
        "",
        {"nothing": "nothing for an even Answer", "advantage": "the Advantage for an even Answer"},
    ),
    "shed-cool": Words("Pain shed by an Upset", "{} Pain shed by an Upset"),
    "shed-breath": Words("Pain shed by an Exhaust", "{} Pain shed by an Exhaust"),
    "shed-blood": Words("Pain shed by an Injury", "{} Pain shed by an Injury"),
}

MENU = Menu(
    GAME,
    analyses={"odds": ODDS, "solve": _SOLVE},
    settings=[EXHAUST],
    example="creature",
    vary="opposition=6,8,10,12,14",
    rule="max-challenge-dice=1",
    words=_WORDS,
)
