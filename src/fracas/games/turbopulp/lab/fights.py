"""Setting up conflicts for bots, and what happens between them."""

from collections.abc import Sequence
from itertools import cycle, islice, takewhile
from random import Random

from fracas.engine import limits
from fracas.engine.model.events import Event
from fracas.engine.model.ids import GM
from fracas.engine.model.verbs import Move
from fracas.engine.text import listed
from fracas.games.turbopulp.rules import conditions, recovery, stress, threat
from fracas.games.turbopulp.rules.model.hero_events import Rolled
from fracas.games.turbopulp.rules.model.scene_events import Fitted, ObstacleEntered
from fracas.games.turbopulp.rules.model.state import State
from fracas.lab.kit import Fight
from fracas.lab.reports.finding import LabError

_LIMITED, _FITTING = 1 / 3, 3  # the share of scenes in which only so many Conditions fit


def stage(fight: Fight[State], like: Sequence[Event], opposition: int | None) -> None:
    """Start a conflict like this one, or else one with each foe of the cast.

    `opposition` is the Threat to spend, on those same obstacles in rotation.
    """
    state = fight.state
    prepared = list(takewhile(lambda event: not isinstance(event, Rolled), like))
    entered = [event.obstacle for event in prepared if isinstance(event, ObstacleEntered)]
    foes = state.foe_names
    names = [o.name if o.foe is None else _original(o.name, foes) for o in entered] or foes
    if opposition is not None:
        if not 0 < opposition <= limits.LIST // 2:
            raise LabError(f"Opposition is 1 to {limits.LIST // 2} Threat.")
        names = list(islice(cycle(names or ["Obstacle"]), opposition))
    if not (names and state.heroes):
        raise LabError("There is nobody to fight. Give the script some heroes and some Threat.")
    if state.threat < len(names):
        fight.do(Move(GM, threat.set_pool, {"amount": len(names)}))
    for name in names:
        fight.do(Move(GM, threat.threat, {"name": name}))
    # TP-13: Exile's Threat is lost if it is not spent.
    for hero in state.heroes:
        for _ in range(hero.exile_threat):
            fight.do(Move(GM, threat.threat, {"name": "Bounty Hunter", "exile": hero.id}))
    for event in prepared:
        if isinstance(event, Fitted) and not (
            event.who is not None and state.characters[event.who].dead
        ):
            fight.do(
                Move(GM, conditions.fit, {"conditions": event.conditions, "character": event.who})
            )


def _original(name: str, foes: list[str]) -> str:
    """`Guard 2` is a copy of Guard."""
    return name if name in foes else name.rpartition(" ")[0]


def doubt(state: State) -> str:
    """TP-5: Threat spent on a hero's name buys a plain obstacle, such as `Baron 2`."""
    stems = {each.name.rpartition(" ")[0] for each in state.obstacles if each.foe is None}
    if not (names := [hero.name for hero in state.heroes if hero.name in stems]):
        return ""
    return (
        f"The heroes include {listed(names)}, so the obstacle of that name is a plain one. "
        "To make it the foe, give its sheet “npc: true”."
    )


def interlude(fight: Fight[State], chapter_ends: bool) -> None:
    """The heroes rest for an hour, and a new scene or Chapter begins.

    In some scenes the GM says that only a few Conditions fit. A script's own word overrules that.
    """
    for hero in fight.state.heroes:
        fight.do(Move(hero.id, stress.rest))
    fight.do(Move(GM, recovery.chapter if chapter_ends else recovery.scene))
    fight.play_out()
    # Both are always drawn, so that fights which are compared stay in step.
    is_limited, draw = fight.random.random() < _LIMITED, Random(fight.random.random())
    if is_limited:
        fitting = draw.sample(fight.state.options.conditions, _FITTING)
        fight.do(Move(GM, conditions.fit, {"conditions": tuple(fitting)}))
