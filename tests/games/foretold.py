"""Random play that yields each offered move with its preview, for a game's tests to judge."""

from contextlib import suppress
from random import Random

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.previews import preview
from fracas.engine.model.refusal import Refusal
from fracas.lab.random_lines import any_gm_line, any_value


def any_rules(game, random):
    options = (each for each in game.options.declared().values() if not each.of_table)
    return {each.name: any_value(each.kind, random) for each in options if random.random() < 0.6}


def previewed_moves(table, random, moves=60):
    """The state, a move, its notes, and a few ways that it turns out."""
    game, state = table.game, table.state
    for _ in range(moves):
        prompts = game.prompts(state)
        tried = [offer.pick(each.who, random) for each in prompts for offer in each.offers]
        with suppress(Refusal):
            tried.append(game.read(state, any_gm_line(game, state, random)))
        for move in tried:
            with suppress(Refusal):
                seen = preview(game, state, move)
                falls = range(12 if seen.needs else 1)
                plays = [
                    game.decide(state, move, RandomDice(Random(random.random()))) for _ in falls
                ]
                yield state, move, seen.notes, plays
        # Mostly those who are due, and mostly the usual move, so that conflicts run deep.
        due = [each for each in prompts if each.who in game.due(state) and random.random() < 0.9]
        prompt = random.choice(due or prompts)
        usual = [offer for offer in prompt.offers if not offer.rare and random.random() < 0.9]
        move = random.choice(usual or prompt.offers).pick(prompt.who, random)
        state = game.decide(state, move, RandomDice(random)).state


def text_of(notes):
    return " ".join(note.text for note in notes)


def is_grave(notes):
    return any(note.grave for note in notes)
