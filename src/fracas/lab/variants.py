"""A variant's kit, made from its base's."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.prompts import Offer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.lab.bots import Bot, NoMove, at_random
from fracas.lab.kit import Advice, Fight, Kit
from fracas.lab.new_moves import NewMoves
from fracas.lab.settings import LabSettings

_MOST_MOVES = 2_000  # in a fight, since a variant may make one endless
_SEARCH = 8_000  # moves played out for one choice at a table


def kit_for(game: Game[Any], base: Kit[Any]) -> Kit[Any]:
    """Habits, staging and measures go through `decide`. Solvers know only the base's rules."""
    kit = replace(
        base,
        game=game,
        analyses=base.sampled,
        bots={name: partial(_old_moves_bot, game, make) for name, make in base.bots.items()},
        most_moves=base.most_moves or _MOST_MOVES,
        adviser=None,
        estimator=None,
    )
    return replace(kit, adviser=partial(_advise, kit, base))


def _old_moves_bot(
    game: Game[Any], make: Callable[[LabSettings], Bot], settings: LabSettings
) -> Bot:
    """A bot of the base game, which is shown only the offers that it knows."""
    bot, old_offers = make(settings), game.original.prompting.offers

    def old_move(
        state: Any, who: Id, awaited: str | None, offers: Iterable[Offer], random: Random
    ) -> Move:
        try:
            return bot(state, who, awaited, old_offers(state, who, awaited), random)
        except NoMove:
            return at_random(state, who, awaited, offers, random)

    return old_move


def allowed(kit: Kit[Any], state: State[Any], move: Move) -> Move:
    """This move, or the one that a bot makes instead if the variant refuses it."""
    return Fight(kit, state, {}, Random(0)).attempt(move) if kit.game.base else move


def new_move(
    kit: Kit[Any], state: State[Any], who: Id, settings: LabSettings, usual: Move | None = None
) -> Move | None:
    """A new move of this mover's that is clearly better than to let play go on as usual."""
    if not (kit.has_new_moves and (due := kit.game.due(state))):
        return None
    bot = kit.bot(kit.quickest_bot, settings)
    usual = usual or Fight(kit, state, {GM: bot}, Random(0)).usual_move(due[0])
    return NewMoves(kit).search(state, usual, who, bot, _SEARCH)


def _advise(
    kit: Kit[Any], base: Kit[Any], state: State[Any], who: Id, settings: LabSettings
) -> Advice:
    """The base's advice unless a new move does better, and a chance under the variant's rules."""
    game = kit.game
    if not base.adviser:
        move, why = kit.advise(state, who, settings).move, "Of the moves tried, this did best."
    else:
        try:
            move, _, _, why, _ = base.adviser(state, who, settings)
            why = f"By the usual rules of {base.game.title}: {why}"
        except (NoMove, Refusal):  # the base has no such position
            move, why = next(game.prompt(state, who).moves()), ""
    if (other := allowed(kit, state, move)) is not move or not why:
        move, why = other, f"{game.title} does not allow the usual move, but it allows this."
    if better := new_move(kit, state, who, settings, move):
        move, why = better, "When the fight was played out, this did better than the usual move."
    if not game.is_fighting(state):
        return Advice(move, None, False, why)
    return kit.tried_out(state, move, why, settings)
