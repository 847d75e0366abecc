"""Events as the recap tells them: who did what to whom, without the dice and the counting."""

from fracas.engine.model.events import Beat, Event
from fracas.games.turbopulp.rules.model import hero_events as hero
from fracas.games.turbopulp.rules.model import scene_events as scene
from fracas.games.turbopulp.rules.model.extras import CONDITIONS
from fracas.games.turbopulp.rules.model.state import State

_BOOKKEEPING = (
    hero.RollStood,
    hero.FollowUpWon,
    hero.StressTaken,
    hero.Overflowed,
    hero.SacrificeOffered,
    hero.Cleared,
    scene.PoolChanged,
    scene.Fitted,
    scene.ChapterBegan,
)
_OUTCOMES = {"strong": "pulls it off", "weak": "scrapes through", "miss": "fails"}
_MARKED = {"hurt": "is hurt", "maimed": "is maimed", "concession": "concedes", "exile": "is exiled"}
_ENDINGS = {"won": "The heroes win.", "lost": "The heroes are beaten."}


def recount(state: State, event: Event) -> Beat | str | None:
    name = state.name
    match event:
        case hero.Quarrelled(roll):
            turns = f"{name(roll.who)} turns on {state.target(roll)} with {roll.skill}"
            return f"{turns}, and {_OUTCOMES[roll.outcome]}."
        case hero.Rolled(roll):
            against = f" against {state.called(roll.against)}" if roll.against else ""
            return f"{name(roll.who)} tries {roll.skill}{against}, and {_OUTCOMES[roll.outcome]}."
        case hero.TraitUsed(trait, roll):
            return (
                f"Thanks to “{trait}”, {name(roll.who)} {_OUTCOMES[roll.outcome]}."
                if state.open_roll and state.open_roll.outcome != roll.outcome
                else None
            )
        case hero.Harmed(
            who, conditions
        ):  # a hero's is told as it is marked, and a last blow below
            victim = state.characters[who]
            stands = victim.veiled or (victim.npc and victim.taken + conditions < victim.withstands)
            return f"{victim.name} takes a blow." if stands else None
        case hero.Marked(who, condition):  # the others are told by what follows from them
            if condition not in CONDITIONS:
                return event.tell(state)
            return f"{name(who)} {_MARKED[condition]}." if condition in _MARKED else None
        case hero.SacrificeJudged(who, loss):
            return f"{name(who)} makes a sacrifice: “{loss}”." if loss else None
        case hero.Repaired(who, loss):
            return f"{name(who)}’s loss is made good: “{loss}”."
        case hero.Intervened(who, party):
            return f"{name(who)} has an enemy for good: {party}."
        case hero.Doomed(who):
            return f"{name(who)} is Doomed."
        case hero.Recovered(who):
            return f"{name(who)} is Doomed no longer." if state.characters[who].doomed else None
        case hero.Rested(who):
            return f"{name(who)} rests."
        case hero.LuckSpent(who):
            return f"{name(who)} trusts to luck."
        case scene.ObstacleEntered(obstacle):
            return f"Enter {obstacle.name}."
        case scene.ObstacleRemoved(obstacle, overcome):
            return f"So much for {state.called(obstacle)}." if overcome else None
        case scene.ConflictEnded(result) if result in _ENDINGS:
            return _ENDINGS[result]
    return None if isinstance(event, _BOOKKEEPING) else event.tell(state)
