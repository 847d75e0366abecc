"""Setting a table's pitch, and the examples that its invitation offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Talk
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import Id
from fracas.engine.model.premise import Premise
from fracas.engine.model.state import C, State
from fracas.engine.notation.inline_sheets import InBraces
from fracas.engine.sheets.keys import check_name, players_keys, read_sheet, write_sheet
from fracas.engine.sheets.kinds import Invalid, ListOf, Name, Text, entries, inside

READY_MADE = "characters"
EXAMPLES = ListOf(Name())


@dataclass(frozen=True)
class PremiseSet(Talk):
    premise: Premise

    def apply(self, state: State[C]) -> State[C]:
        return state.but(premise=self.premise)

    def tell(self, state: State[C]) -> str:
        return "The GM changed the invitation."


def examples_at(game: Game[Any], state: State[Any]) -> dict[str, tuple[str, ...]]:
    """Return the example names for each list on a new sheet: the table's, or else the game's."""
    keys = players_keys(game.keys, state.options).values()
    own = dict(state.premise.examples)
    listing = (key for key in keys if key.kind.widget in ("list", "ratings"))
    return {key.name: own.get(key.name, key.examples) for key in listing}


def with_examples(play: Play[Any], premise: Premise, given: object) -> Premise:
    """Return the premise with these examples. An empty list restores the game's own."""
    examples, known = dict(premise.examples), [*examples_at(play.game, play.state), READY_MADE]
    for name, typed, value in entries(given, known, "kind of example"):
        with inside(typed, name):
            if name == READY_MADE:
                premise = premise.but(ready_made=_ready_made(play, value))
            else:
                examples[name] = EXAMPLES.read(value)
    return premise.but(examples=tuple((name, some) for name, some in examples.items() if some))


def _ready_made(play: Play[Any], sheets: object) -> tuple[dict[str, Any], ...]:
    game, options = play.game, play.state.options
    if not isinstance(sheets := sheets or [], list) or len(sheets) > limits.PLAYER_CHARACTERS:
        raise Invalid(f"Expected a list of at most {limits.PLAYER_CHARACTERS} sheets.")
    keys, state = players_keys(game.keys, options), game.state(options)
    for place, sheet in enumerate(sheets):
        with inside(place, f"Character {place + 1}"):
            character, _ = read_sheet(keys, game.character(place, ""), sheet)
            check_name(state, character, game.checks.reserved_names)
        state = state.but(characters=(*state.characters, character))
    return tuple(write_sheet(keys, state, each.id, "") for each in state.characters)


def load_premise(play: Play[Any], pitch: object, examples: object) -> None:
    """Give a new table what its scenario has under `pitch` and `examples`."""
    with inside("pitch", "pitch"):
        premise = Premise(Text().read(pitch))
    with inside("examples", "examples"):
        premise = with_examples(play, premise, examples)
    if premise != play.state.premise:
        play.emit(PremiseSet(premise))


def written_premise(state: State[Any]) -> dict[str, Any]:
    """Return the keys `pitch` and `examples`, as a scenario file holds them."""
    premise = state.premise
    examples: dict[str, Any] = {name: list(some) for name, some in premise.examples}
    if premise.ready_made:
        examples[READY_MADE] = list(premise.ready_made)
    return {key: v for key, v in (("pitch", premise.pitch), ("examples", examples)) if v}


@shared_verb("pitch", by="gm")
def pitch(play: Play[Any], who: Id) -> None:
    """Set the text that opens the invitation. It goes after the dash."""
    text, play.narration = play.narration, ""
    play.emit(PremiseSet(play.state.premise.but(pitch=text)))


@shared_verb("suggest {examples}", by="gm", examples=InBraces())
def suggest(play: Play[Any], who: Id, examples: Mapping[str, Any]) -> None:
    """Set the examples that the invitation offers, as a scenario’s “examples” does."""
    play.emit(PremiseSet(with_examples(play, play.state.premise, examples)))


VERBS = (pitch, suggest)
EVENTS = {"premise-set/1": PremiseSet}
