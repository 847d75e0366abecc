"""Telling which game a cast is for."""

import re
from typing import Any

from fracas.engine import limits
from fracas.engine.model.game import Game
from fracas.engine.sheets import cells
from fracas.engine.sheets.kinds import Invalid, Ratings, key_form
from fracas.engine.text import listed
from fracas.plugins import find_game, own_games
from fracas.scenario.casts import columns as headings
from fracas.scenario.casts.columns import Column, read_columns
from fracas.scenario.casts.csv_cells import Row, cell_at, text_at
from fracas.scenario.files import ScenarioError

_RATED = re.compile(
    rf"(?:[\s:=(\[–—](?=[x×]?[0-9]{{1,2}}(?![0-9])){cells.DICE}|\w[\s:(]*{cells.DOTS}(?! ?\w))"
    r"[)\]]?\.? ?(?:$|[,;\n])",
    re.IGNORECASE,
)
_HOW_TO_SAY = "name the game in a row above the headings, or in a column headed Game"


def stated_game(titles: list[Row], header: Row, body: list[Row]) -> Game[Any] | None:
    places = [n for n, heading in enumerate(header) if headings.form_of(heading) == headings.GAME]
    stated = None
    for cell in (cell_at(row, place) for row in body for place in places):
        try:
            game = find_game(cell.text) if cell.text else stated
        except Invalid as fault:
            raise ScenarioError(f"game: {fault.message}", cell.line) from None
        if stated not in (None, game):
            raise ScenarioError("A cast is for one game, and this row names another.", cell.line)
        stated = game
    title = "".join(headings.form_of(cell) for row in titles for cell in row)
    named = [game for game in own_games() if key_form(game.name) in title]
    return stated or (named[0] if len(named) == 1 else None)


def likely_game(header: Row, body: list[Row]) -> Game[Any]:
    """Return the game that knows most of the headings, or else the one that the cells suit."""
    read = {game: read_columns(game, header) for game in own_games()}
    faults = {
        game: (len(unknown), any(_misfits(each, body) for each in columns))
        for game, (columns, unknown) in read.items()
    }
    best = [game for game in faults if faults[game] == min(faults.values())]
    if len(best) == 1:
        return best[0]
    # A slip in the one heading that would have told.
    for game in best:
        if any(headings.near_key(game, header[place], read[game][0]) for place in read[game][1]):
            return game
    either = listed((game.title for game in best), "or")
    raise ScenarioError(f"This cast could be for {either}: {_HOW_TO_SAY}.", header[0].line)


def _misfits(column: Column, body: list[Row]) -> bool:
    """Whether a list has numbers in it and should not, or should and has none."""
    texts = [text for row in body if (text := text_at(row, column.place))]
    if not texts or not headings.is_many(column.key) or column.item or column.rated_by is not None:
        return False
    rated = any(_RATED.search(text[: limits.TEXT]) for text in texts)
    return rated != isinstance(column.key.kind, Ratings)
