"""What to tell someone before a move, or after a refused one."""

from itertools import islice
from random import Random
from typing import Any, NamedTuple

from fracas.engine.model.dice import DiceNeeded, RandomDice, TypedDice
from fracas.engine.model.game import Game
from fracas.engine.model.ids import THE_GM, Viewer
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move, Note
from fracas.engine.papers.papers import NO_PAPERS, Papers


class Preview(NamedTuple):
    notes: list[Note]
    needs: dict[str, Any] | None  # the next dice that the move would roll


def preview(
    game: Game[S], state: S, move: Move, papers: Papers = NO_PAPERS, sender: Viewer = THE_GM
) -> Preview:
    """What a move would cost. It is refused as the move would be, and it rolls nothing."""
    state, needs = state.guessed(), None
    try:
        game.decide(state, move._replace(faces=move.faces or ()), TypedDice(()), 0, papers, sender)
    except DiceNeeded as stop:
        needs = stop.needs
    is_blind = not game.secrecy.known and any(each.veiled for each in state.cast)
    if is_blind or move.verb in game.replaced:  # its notes would be untrue
        return Preview([], needs)
    foresee = move.verb.foresee
    notes = list(foresee(state, move.who, **move.arguments)) if foresee else []
    if foretell := game.consequences.foretell:
        untyped, dice = move._replace(faces=None), RandomDice(Random(0))
        trial = game.decide(state, untyped, dice, 0, papers, sender)
        notes += foretell(state, move, trial)
    return Preview(notes, needs)


def legal_lines(game: Game[S], state: S, each: int = 4, most: int = 16) -> list[str]:
    """Some lines that would be accepted now: those awaited, if any are."""
    prompts = game.prompts(state)
    lines = (
        move.whole_line(state)
        for prompt in [prompt for prompt in prompts if prompt.awaited] or prompts
        for offer in prompt.offers
        for move in islice(offer.moves(prompt.who), each if prompt.awaited else 1)
    )
    return list(islice(lines, most))
