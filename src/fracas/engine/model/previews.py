"""What to tell someone before a move, or after a refused one."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from fracas.engine.model.dice import Dice, DiceNeeded, RandomDice, StandInDice, TypedDice, stand_in
from fracas.engine.model.game import Game, Play, told_to_gm
from fracas.engine.model.ids import THE_GM, Viewer
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move, Note
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.engine.secrecy.redaction import UNNAMED, with_secrets_redacted


class Preview(NamedTuple):
    notes: list[Note]
    needs: dict[str, Any] | None  # the next dice that the move would roll


def preview(
    game: Game[S], state: S, move: Move, papers: Papers = NO_PAPERS, sender: Viewer = THE_GM
) -> Preview:
    """Return what a move would cost, without rolling. An illegal move is refused as usual."""
    state, needs = state.guessed(), None
    try:
        game.decide(state, move._replace(faces=move.faces or ()), TypedDice(()), 0, papers, sender)
    except DiceNeeded as stop:
        needs = stop.needs
    if not game.secrecy.known and any(each.veiled for each in state.cast):
        return Preview([], needs)  # its notes would be untrue
    whole = game.consequences.whole_preview(game, state, move._replace(faces=None))
    if whole is not None:
        return Preview(list(whole), needs)

    def play_out(start: S, dice: Dice) -> Play[S]:
        return game.decide(start, move._replace(faces=None), dice, 0, papers, sender)

    if game.changes.rules:
        return Preview(_in_a_variant(game, state, move, play_out, sender), needs)
    notes = _own_cost(state, move)
    if foretell := game.consequences.foretell:
        notes += foretell(state, move, play_out(state, RandomDice(Random(0))))
    return Preview(notes, needs)


def _own_cost(state: S, move: Move) -> list[Note]:
    preview_notes = move.verb.preview_notes
    return list(preview_notes(state, move.who, **move.arguments)) if preview_notes else []


def _in_a_variant(
    game: Game[S], state: S, move: Move, play_out: Callable[[S, Dice], Play[S]], sender: Viewer
) -> list[Note]:
    """Return the notes that hold however the dice fall, since a variant may roll anywhere."""
    # What players would not be told is not foretold to them either.
    is_gm = sender.gm and not any(each.veiled for each in state.cast)
    redacted = state if is_gm else with_secrets_redacted(game.secrecy, state, ())

    def cost(dice: StandInDice) -> list[Note]:
        token = stand_in.set(dice)
        try:
            return [] if move.verb in game.replaced else _own_cost(state, move)
        finally:
            stand_in.reset(token)

    def effects(dice: StandInDice) -> list[Note]:
        if move.verb.preview_notes and move.verb in game.changes.verbs:
            return []
        trial = play_out(redacted, dice)
        steps = (step for place, step in enumerate(trial.steps) if place in trial.effects)
        told = (beat for beat in told_to_gm(steps) if UNNAMED not in beat.text)
        return [Note(f"{beat}." if beat.dice else beat.text) for beat in told]

    def what_follows(dice: StandInDice) -> list[Note]:
        trial, foretell = play_out(state, dice), game.consequences.foretell
        if not trial.is_chancy:
            dice.count = 0  # the game has allowed for its own dice
        return list(foretell(state, move, trial)) if foretell else []

    notes, is_sure = [], True
    for part in (cost, effects, what_follows):
        first = part(dice := StandInDice(1))
        others = [part(StandInDice(sixth)) for sixth in range(2, 7)] if dice.count else []
        agreed = [note for note in first if all(note in each for each in others)]
        if part is effects:
            agreed = [Note(f"Then: “{each.text}”") for each in Note.as_one(agreed)]
        notes += agreed
        is_sure &= all(each == first for each in others)
    if move.verb in game.changes.verbs and not move.verb.preview_notes:
        notes.insert(0, Note(move.verb.help))
    return notes if is_sure else [*notes, Note("The dice decide the rest.")]


def legal_lines(game: Game[S], state: S, each: int = 4, most: int = 16) -> list[str]:
    """Return some lines that would be accepted now. If a choice is awaited, they answer it."""
    prompts = game.prompts(state)
    lines = (
        move.whole_line(state)
        for prompt in [prompt for prompt in prompts if prompt.awaited] or prompts
        for offer in prompt.offers
        for move in islice(offer.moves(prompt.who), each if prompt.awaited else 1)
    )
    return list(islice(lines, most))
