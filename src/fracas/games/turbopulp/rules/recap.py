"""What the recap keeps of the rules: what the heroes faced, how it went, and who was changed."""

from collections.abc import Iterator

from fracas.authoring import Beat, Event
from fracas.authoring.scenes import Recounted
from fracas.authoring.sheets import Overruled
from fracas.games.turbopulp.rules.model import hero_events as hero
from fracas.games.turbopulp.rules.model import scene_events as scene
from fracas.games.turbopulp.rules.model.state import Character, State

_OUTCOMES = {"strong": "pulled it off", "weak": "scraped through", "miss": "failed"}
_ENDINGS = {"won": "The heroes won.", "lost": "The heroes lost.", None: "It was left unfinished."}


def recount(state: State, event: Event) -> Beat | str | None:
    """Word an event for the recap, or return None to leave it out."""
    name = state.name
    match event:
        case scene.ObstacleEntered(obstacle):
            return Recounted(obstacle.name, kind="conflict", opening="The heroes faced")
        case scene.ConflictEnded(result):
            return Recounted(_ENDINGS[result], kind="result")
        case scene.SceneBegan():
            return event.tell(state)
        case hero.Quarrelled(roll):
            turned = f"{name(roll.who)} turned on {state.target(roll)} with {roll.skill}"
            return f"{turned}, and {_OUTCOMES[roll.outcome]}."
        case hero.Marked(who, "exile"):
            return f"{name(who)} went into exile."
        case hero.SacrificeJudged(who, loss) if loss:
            return Recounted.lasting(f"{name(who)} made a sacrifice: “{loss}”.")
        case hero.Repaired(who, loss):
            return Recounted.lasting(f"{name(who)} made good a loss: “{loss}”.")
        case hero.Intervened(who, party):
            return Recounted.lasting(f"{name(who)} made a lasting enemy: {party}.")
        case hero.Doomed(who):
            return Recounted.lasting(f"Doom fell on {name(who)}.")
        case hero.Recovered(who) if state.characters[who].doomed:
            return Recounted.lasting(f"Doom lifted from {name(who)}.")
        case hero.Scarred(who, skill):
            return Recounted.lasting(f"{name(who)} cheated death, with a Scar on {skill}.")
        case hero.Died(who):
            return Recounted.lasting(f"{name(who)} died.")
        case Overruled(now):
            return Recounted.lasting(*_overruled(state.characters[now.id], now))
    return None if state.conflict else _between_conflicts(state, event)


def _between_conflicts(state: State, event: Event) -> str | None:
    """Word a roll outside a conflict. Inside one, the recap gives only the result of it all."""
    match event:
        case hero.Rolled(roll):
            return f"{state.name(roll.who)} tried {roll.skill}, and {_OUTCOMES[roll.outcome]}."
        case hero.TraitUsed(trait, roll):
            if state.open_roll and state.open_roll.outcome != roll.outcome:
                return (
                    f"Then, thanks to “{trait}”, {state.name(roll.who)} {_OUTCOMES[roll.outcome]}."
                )
    return None


def _overruled(was: Character, now: Character) -> Iterator[str]:
    yield from Recounted.traits_changed(now.name, was.traits, now.traits)
    for skill in now.scars:
        if skill not in was.scars:
            yield f"{now.name} took a Scar on {skill}."
    if was.doomed != now.doomed:
        yield f"Doom {'fell on' if now.doomed else 'lifted from'} {now.name}."
