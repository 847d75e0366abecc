"""The lab's kit for Land of Ill Harvest."""

from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab import advice, bots, fights, narration, odds, solve, tally
from fracas.games.ill_harvest.lab.hindsight import hindsight
from fracas.games.ill_harvest.lab.judgement.evaluation import layers
from fracas.games.ill_harvest.lab.menu import EXHAUST
from fracas.games.ill_harvest.rules import opening, turns
from fracas.lab.kit import Kit

KIT = Kit(
    GAME,
    analyses={"solve": solve.solve, "odds": odds.odds},
    bots={
        "sound": bots.sound,
        "cautious": bots.cautious,
        "reckless": bots.reckless,
        "best": bots.best,
    },
    slowness={"sound": 6, "best": 6},
    forgone=lambda settings: () if EXHAUST.of(settings) else (turns.exhaust_for,),
    call_off=fights.call_off,
    narration=narration.lines,
    most_moves=None,
    staging_verbs=[opening.open_conflict],
    stage=fights.stage,
    interlude=fights.interlude,
    measures=tally.MEASURES,
    measure=tally.measure,
    lead=tally.LEAD,
    headline=tally.HEADLINE,
    danger=tally.danger,
    sides=lambda state: [*filter(None, state.conflict.sides)] if state.conflict else (),
    dies_between="in a Question between conflicts",
    is_unconscious=lambda state, who: state.characters[who].status == "unconscious",
    hindsight=hindsight,
    adviser=advice.advise,
    estimator=advice.estimate,
    get_ready=layers,
    first_side=lambda state: state.conflict.sides[0] if state.conflict else (),
    sampled={"odds": odds.sampled_odds},
    costs={"pain": 0.003, "breath_lost": 0.005, "blood_lost": 0.01, "died": 0.1},
)
