"""The games that Fracas referees."""

from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.sheets.kinds import Invalid, described, key_form
from fracas.engine.text import listed
from fracas.games import ill_harvest, turbopulp

GAMES: dict[str, Game[Any]] = {game.name: game for game in (ill_harvest.GAME, turbopulp.GAME)}


def find_game(typed: object) -> Game[Any]:
    """A game by its name or its title, in any case."""
    for game in GAMES.values():
        if key_form(str(typed)[:100]) in (key_form(game.name), key_form(game.title)):
            return game
    raise Invalid(f"Expected {listed(GAMES, 'or')}, but found {described(typed)}.")
