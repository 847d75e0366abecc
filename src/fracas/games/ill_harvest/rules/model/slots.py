"""The kinds of argument that this game's verbs take."""

from fracas.engine import limits
from fracas.engine.model.state import Id
from fracas.engine.notation.slots import Held, Named, Term, Typed
from fracas.engine.sheets.kinds import Number
from fracas.games.ill_harvest.rules.model.options import Options
from fracas.games.ill_harvest.rules.model.state import STATS, State


def _traits(state: State, who: Id) -> list[str]:
    return [name for name, _ in state.characters[who].traits] if who >= 0 else []


STAT = Term("stat", STATS)
TRAIT = Named("Trait", _traits)
DICE = Held(Options.die)
FREE_DICE = Typed(Number(0, limits.DICE))
QUESTION_DICE = Typed(Number(1, limits.DICE))
