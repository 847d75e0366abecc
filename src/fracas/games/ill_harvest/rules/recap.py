"""What the recap keeps of the rules: who fought, for what, who won, and who was changed."""

from fracas.authoring import Beat, Event, Id
from fracas.authoring.scenes import Recounted
from fracas.authoring.sheets import Overruled
from fracas.authoring.text import listed
from fracas.games.ill_harvest.rules.model import conflict_events as conflict
from fracas.games.ill_harvest.rules.model import sheet_events as sheet
from fracas.games.ill_harvest.rules.model.state import THE_QUESTION, State

_CONTESTS = {
    "cool": "in a contest of nerve",
    "breath": "in a struggle",
    "blood": "in a fight for blood",
}
_HITS = {"cool": "rattled", "breath": "wore down", "blood": "wounded"}


def recount(state: State, event: Event) -> Beat | str | None:
    """Every event that is not named here is bookkeeping."""
    name = state.name
    match event:
        case conflict.ConflictOpened(kind, sides, stakes):
            each = [listed(map(name, side)) for side in sides]
            who = " faced ".join(each) if len(each) == 2 else f"It was {' against '.join(each)},"
            return Recounted(f"{who} {_CONTESTS[kind]}.", kind="conflict", stakes=stakes)
        case conflict.QuestionForced(who, stakes=stakes) if stakes:
            return Recounted(f"{name(who)} faced The Question.", kind="conflict", stakes=stakes)
        case conflict.ConflictEnded(winners):
            return _result(state, winners)
        case conflict.Joined() | conflict.ChangedSides() | sheet.SceneBegan():
            return event.tell(state)
        case sheet.Hit(who, "blood", 0):
            return Recounted.lasting(f"{name(who)} lay near death.")
        case sheet.Hit(who, stat, by=by) if state.spoils and by >= 0 and by != who:
            return f"{name(by)} {_HITS[stat]} {name(who)}."
        case sheet.SpoilsEnded(spared=True) if state.spoils:
            return f"{name(state.spoils.chooser)} showed mercy."
        case sheet.CoolLost(who):
            return Recounted.lasting(f"{name(who)} lost all nerve.")
        case sheet.Died(who):
            return Recounted.lasting(f"{name(who)} died.")
        case Overruled(now):
            before = dict(state.characters[now.id].traits)
            return Recounted.lasting(*Recounted.traits_changed(now.name, before, dict(now.traits)))
    return None


def _result(state: State, winners: tuple[Id, ...]) -> Beat | str:
    question, stakes = state.running.question, state.running.stakes
    if not question:
        won = f"{listed(map(state.name, winners))} won." if winners else "It ended in a draw."
        return Recounted(won, kind="result")
    asker = state.name(question.who)
    how = "faltered" if THE_QUESTION in winners else "came through" if winners else "held on"
    if stakes:
        return Recounted(f"{asker} {how}.", kind="result")
    # Most are only a way to recover.
    return f"{asker} faced The Question on {state.running.kind.capitalize()}, and {how}."
