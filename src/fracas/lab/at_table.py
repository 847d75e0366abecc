"""What the lab does for a live table: bots' moves, hints, and how dangerous a fight is.

Everything here takes and gives plain values, so that it can run in another process.
"""

from random import Random
from typing import Any

from fracas.engine.log.log import Log
from fracas.engine.model.state import GM, Id, State
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import Asked
from fracas.lab.simulation.simulate import estimates
from fracas.lab.simulation.trials import Batch, Plan, Start, play_batch

_ASKED = Asked(seconds=3)
_DANGER_FIGHTS = 300


def bot_due(game: str, state: State[Any]) -> tuple[Id, str] | None:
    """Who should move next, and which bot plays them, if a bot does."""
    if not state.options.auto_gm and all(each.bot == "none" for each in state.characters):
        return None
    for who in kit_of(game).game.cued(state):
        if bot := state.bot_of(who):
            return who, bot
    return None


def bot_line(game: str, state: State[Any], who: Id, bot: str) -> str:
    kit = kit_of(game)
    # Bots call off an endless fight, but only one that no person is in.
    if all(state.bot_of(each.id) for each in state.cast if not each.dead) and (
        end := kit.call_off(state)
    ):
        return end.line(state)
    prompt = kit.game.prompt(state, who)
    return kit.bot(bot, _ASKED)(state, who, prompt.awaited, prompt.offers, Random()).whole_line(
        state
    )


def hint(game: str, state: State[Any], who: Id) -> list[str]:
    kit = kit_of(game)
    if who == GM or who not in kit.game.due(state):
        return ["There is no choice to weigh just now."]
    log = Log(kit.game)
    log.state = state
    line = bot_line(game, state, who, "best").partition(" -- ")[0]
    return [f"Try “{line}”.", *kit.advice(log, who, _ASKED)]


def danger(game: str, state: State[Any], line: str) -> list[str]:
    """How cautious bots fare in the fight that this line of the GM's would set up."""
    start = Start(game, state, [line])
    means = estimates(start, play_batch(Batch(start, Plan(), 0, _DANGER_FIGHTS)))
    if not any(each.value for each in means.values()):
        return []
    return [kit_of(game).danger({key: each.value for key, each in means.items()})]
