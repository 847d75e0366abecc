"""The lab's kit for Land of Ill Harvest."""

from fracas.engine.log.log import Log
from fracas.engine.model.state import Id
from fracas.engine.text import counted
from fracas.games.ill_harvest import GAME
from fracas.games.ill_harvest.lab import bots, fights, narration, sides, tally
from fracas.games.ill_harvest.lab.odds import odds
from fracas.games.ill_harvest.lab.solve import solve
from fracas.games.ill_harvest.lab.solver.compiler import caveats
from fracas.games.ill_harvest.rules import opening
from fracas.games.ill_harvest.rules.model.state import State
from fracas.lab.kit import Kit
from fracas.lab.settings import LabSettings


def _advice(log: Log[State], who: Id, settings: LabSettings) -> list[str]:
    running = log.state.conflict
    if not running or running.bringing or who not in running.hands:
        return []
    if sides.is_many_sided(log.state):
        move = bots.best_of_many(log.state, who, settings)
        share, playouts = sides.likely_share(log.state, move, bots.cautious(settings))
        return [
            f"With {len(running.sides_in)} sides there is no exact answer. If all play cautiously "
            f"after that move, and keep to their sides, your side’s chance is about {share:.0%}, "
            f"a draw being shared. That is from {counted(playouts, 'playout')}."
        ]
    solved, side = solve(log, settings).json, sides.two_sided(log.state).running.side_of(who)
    value = 1 - solved["value"] if side else solved["value"]
    about = "" if solved["exact"] else "about "
    return [
        f"With best play and no more Exhausting, your side’s chance is {about}{value:.0%}, "
        "a draw counting half.",
        *caveats(),
    ]


KIT = Kit(
    GAME,
    analyses={"solve": solve, "odds": odds},
    bots={"cautious": bots.cautious, "reckless": bots.reckless, "best": bots.best},
    call_off=fights.call_off,
    narration=narration.lines,
    most_moves=None,
    staging_verbs=[opening.open_conflict],
    stage=fights.stage,
    interlude=fights.interlude,
    measures=tally.MEASURES,
    measure=tally.measure,
    headline=tally.HEADLINE,
    danger=tally.danger,
    advice=_advice,
    caveats=caveats,
)
