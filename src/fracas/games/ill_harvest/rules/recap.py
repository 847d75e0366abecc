"""Events as the recap tells them: who did what to whom, without the dice and the counting."""

from fracas.engine.model.events import Beat, Event
from fracas.engine.text import listed
from fracas.games.ill_harvest.rules.model import conflict_events as conflict
from fracas.games.ill_harvest.rules.model import sheet_events as sheet
from fracas.games.ill_harvest.rules.model.state import State

_BOOKKEEPING = (
    conflict.Ordered,
    conflict.Granted,
    conflict.HandSet,
    conflict.ChallengeDropped,
    conflict.Challenged,
    conflict.Passed,
    conflict.HandsEmptied,
    sheet.PainChanged,
    sheet.Recovered,
    sheet.SpoilsOffered,
    sheet.ReckoningCalled,
)
_CONTESTS = {"cool": "in a contest of nerve", "breath": "in a struggle", "blood": "for blood"}
_HITS = {
    "cool": ("rattles", "shaken"),
    "breath": ("wears down", "tiring"),
    "blood": ("wounds", "hurt"),
}


def recount(state: State, event: Event) -> Beat | str | None:
    name = state.name
    match event:
        case conflict.ConflictOpened(kind, (first, second)):
            faces = "faces" if len(first) == 1 else "face"
            return (
                f"{listed(map(name, first))} {faces} {listed(map(name, second))} {_CONTESTS[kind]}."
            )
        case conflict.ConflictOpened(kind, sides):
            each = " against ".join(listed(map(name, side)) for side in sides)
            return f"It is {each}, {_CONTESTS[kind]}."
        case conflict.QuestionForced(who, stat):
            return f"{name(who)} faces The Question, on {stat.capitalize()}."
        case conflict.Brought(who, traits):
            return f"{name(who)} draws on {listed(f'“{t}”' for t in traits)}." if traits else None
        case conflict.Answered(who, advantage=advantage):
            return f"{name(who)} turns the tables." if advantage else None
        case conflict.WentOut(who, yielded=yielded):
            is_dead = who >= 0 and state.characters[who].dead
            return None if is_dead else f"{name(who)} {'yields' if yielded else 'is beaten'}."
        case sheet.Hit(who, stat, to, by):
            does, state_of = _HITS[stat]
            if stat == "blood" and not to:
                return f"{name(who)} falls." if by == who else f"{name(by)} fells {name(who)}."
            return f"{name(who)} is {state_of}." if by == who else f"{name(by)} {does} {name(who)}."
    return None if isinstance(event, _BOOKKEEPING) else event.tell(state)
