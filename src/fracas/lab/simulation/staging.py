"""Starting a conflict in a game whose kit does not say how."""

from contextlib import suppress
from typing import Any

from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.lab.bots import shuffled_moves
from fracas.lab.kit import Fight
from fracas.lab.reports.finding import LabError


def stage(fight: Fight[Any], opening: str, opposition: int | None) -> None:
    """Play the line that opened the script's conflict, or else any offered move that opens one."""
    game, quiet = fight.kit.game, fight.state
    if opposition is not None:
        raise LabError(f"{game.title} has no opposition to vary. Vary a sheet or an option.")
    if game.due(quiet):
        return
    if opening:
        with suppress(Refusal):  # in a campaign, someone that it names may have died
            fight.do(game.read(quiet, opening))
            return
    for who in [GM, *(each.id for each in quiet.cast if not each.dead)]:
        for move in shuffled_moves(
            list(game.prompting.offers(quiet, who, None)), who, fight.random
        ):
            with suppress(Refusal):
                fight.do(move)
            if game.due(fight.state):
                return
            fight.state, fight.events = quiet, []
    raise LabError("No move on offer starts a conflict. Start one in the script.")
