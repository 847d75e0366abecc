"""What the lab does for a live table: bots' moves, hints, and how dangerous a fight is.

Everything here takes and gives plain values, so that it can run in another process.
"""

from random import Random
from typing import Any, NamedTuple

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.state import State
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.engine.text import listed
from fracas.lab import variants
from fracas.lab.kit import Fight
from fracas.lab.kits import kit_of
from fracas.lab.new_moves import new_offers
from fracas.lab.outcomes import players_in
from fracas.lab.settings import LabSettings
from fracas.lab.simulation.headlines import headline
from fracas.lab.simulation.simulate import estimates
from fracas.lab.simulation.trials import Batch, Case, Plan, Start, play_batch

_SETTINGS = LabSettings(seconds=3)
_DANGER_FIGHTS = 300
_QUICK_FIGHTS = 1_200  # by the quickest bots, that take as long as a forecast may


class Hint(NamedTuple):
    """`Advice`, with its move as a line."""

    best: str
    value: float | None
    exact: bool
    why: str
    caveats: list[str]

    @property
    def sentences(self) -> list[str]:
        said = [f"Try “{self.best}”.", self.why]
        if self.value is not None:
            said.append(f"Your side’s chance is {_percent(self.value, self.exact)}.")
        return said + self.caveats


def _percent(value: float, exact: bool) -> str:
    """Word a chance. Only an exact one may read 0% or 100%."""
    if 0.01 <= value <= 0.99 or (exact and value in (0, 1)):
        return f"{'' if exact else 'about '}{value:.0%}"
    return "under 1%" if value < 0.5 else "over 99%"


def bot_due(game: str, state: State[Any]) -> tuple[Id, str] | None:
    """Who should move next, and which bot plays them, if a bot does."""
    if not state.options.auto_gm and all(each.bot == "none" for each in state.characters):
        return None
    for who in kit_of(game).game.cued(state):
        if bot := state.bot_of(who):
            return who, bot
    return None


def bots_with_new_moves(game: str, state: State[Any]) -> list[Id]:
    """The bots to which a variant offers a move of its own, whether or not they are due."""
    kit = kit_of(game)
    if not (kit.has_new_moves and kit.game.due(state)):
        return []
    bots = (who for who in kit.game.movers(state) if state.bot_of(who))
    return [who for who in bots if any(new_offers(kit, state, who))]


def is_slow(game: str, bot: str) -> bool:
    """Whether a bot thinks for so long that it should do so in another process."""
    return kit_of(game).playing_as(bot) in ("best", "search")


def bot_line(game: str, state: State[Any], who: Id, bot: str) -> str:
    kit = kit_of(game)
    # Bots call off an endless fight, but only one that no person is in.
    if all(state.bot_of(each.id) for each in state.cast if not each.dead) and (
        end := kit.call_off(state)
    ):
        return end.line(state)
    move = Fight(kit, state, {GM: kit.bot(bot, _SETTINGS)}, Random()).usual_move(who)
    return variants.allowed(kit, state, move).whole_line(state)


def new_line(game: str, state: State[Any], who: Id) -> str | None:
    """A variant's new move, if one is clearly worth this bot's while."""
    move = variants.new_move(kit_of(game), state, who, _SETTINGS)
    return move and move.whole_line(state)


def advice(game: str, state: State[Any], who: Id) -> Hint | None:
    """Advice on the choice that `who` faces, if there is one. `state` is what they know."""
    kit = kit_of(game)
    if who == GM or who not in kit.game.due(state):
        return None
    move, value, exact, why, basis = kit.advise(state, who, _SETTINGS)
    guessed = guesses(game, state)
    line = move.whole_line(state).partition(" -- ")[0]
    return Hint(line, value, exact and not guessed, why, [*filter(None, [basis]), *guessed])


def hint(game: str, state: State[Any], who: Id) -> list[str]:
    found = advice(game, state, who)
    return found.sentences if found else ["There is no choice to weigh just now."]


def get_ready(game: str) -> None:
    """Load what a hint needs, before anybody is waiting for one."""
    kit_of(game).get_ready()


def guesses(game: str, state: State[Any]) -> list[str]:
    """Return a warning for a hint, if it guessed at any veiled sheet."""
    fighting = set(kit_of(game).game.on_stage(state))
    names = [c.name for c in state.cast if c.veiled and (c.id in fighting or not fighting)]
    if not names:
        return []
    return [f"This guesses at what is veiled: it takes {listed(names)} to be ordinary."]


def danger(game: str, state: State[Any], line: str, papers: Papers = NO_PAPERS) -> list[str]:
    """How quick bots fare in the fight that this line of the GM's would set up."""
    kit, start = kit_of(game), Start(game, state, [line], papers=papers)
    case = Case(start, Plan(kit.usual_bot, new_moves="never"))
    sums = play_batch(
        Batch(case, 0, min(_DANGER_FIGHTS, kit.usual_fights([kit.usual_bot], _QUICK_FIGHTS)))
    )
    means = {key: each.value for key, each in estimates(start, sums).items()}
    opened = kit.game.decide(state, kit.game.read(state, line), RandomDice(Random(0)), 0, papers)
    if not (kit.game.due(opened.state) and any(means.values())):  # the line starts no fight
        return []
    said = [headline(case, means, sums.count)]
    if players_in(opened.state, [who for side in kit.sides_of(opened.state) for who in side]):
        said.append(kit.danger(means))
    return [" ".join([*said, f"That is if everyone plays {kit.usual_play}."])]
