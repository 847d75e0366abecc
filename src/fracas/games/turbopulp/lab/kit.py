"""The lab's kit for TurboPulp."""

from functools import partial
from typing import Any

from fracas.engine.model.game import Game
from fracas.games.turbopulp import GAME
from fracas.games.turbopulp.lab import advice, bots, fights, narration, tally
from fracas.games.turbopulp.lab.audit import audit
from fracas.games.turbopulp.lab.hindsight import hindsight
from fracas.games.turbopulp.lab.odds import odds, sampled_odds
from fracas.games.turbopulp.rules import conditions, threat
from fracas.games.turbopulp.rules.model.scene_events import PoolChanged
from fracas.games.turbopulp.rules.model.state import awaited
from fracas.lab.kit import Kit, Pick
from fracas.lab.simulation.styles import STYLES


def _new_conditions(game: Game[Any]) -> list[Pick]:
    options: Any = game.options
    advice = "To make bots take it, name it among the Conditions to mark first."
    return [Pick(conditions.mark, "condition", name, advice) for name in options.new_conditions]


KIT = Kit(
    GAME,
    analyses={"odds": odds, "audit": audit},
    bots={**{style: partial(bots.habitual, style) for style in STYLES}, "best": bots.best},
    slowness={"sound": 3, "best": 10},
    narration=narration.lines,
    most_moves=None,  # every roll may end a fight, so none is endless
    staging_verbs=[threat.threat],
    stage=fights.stage,
    interlude=fights.interlude,
    measures=tally.MEASURES,
    measure=tally.measure,
    lead=tally.LEAD,
    headline=tally.HEADLINE,
    players_won="won",
    danger=tally.danger,
    sides=lambda state: [[hero.id for hero in state.heroes]],
    doubt=fights.doubt,
    unweighed={
        PoolChanged: "These figures leave out the change to the Threat pool, "
        "since the bots’ GM brings on only the scenario’s obstacles."
    },
    hindsight=hindsight,
    adviser=advice.advise,
    estimator=advice.chance,
    sampled={"odds": sampled_odds},
    picks_added_by=_new_conditions,
    situation=lambda state: state.last_roll.outcome if state.last_roll and awaited(state) else None,
    costs=advice.COSTS,
)
