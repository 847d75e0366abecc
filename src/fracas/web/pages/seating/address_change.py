"""Which players a change of the server's address has left without a working link."""

from fastapi import Request

from fracas.store.rows import Seat
from fracas.table.view import View
from fracas.web.middleware.auth import host_of


async def players_left_behind(request: Request, view: View) -> list[Seat]:
    """List the players who have opened no link since the address changed, for the GM alone."""
    changed = request.app.state.settings.address_changed
    if not (changed and view.is_gm):
        return []
    browsers = await host_of(request).ask(lambda store: store.browsers.seats(None, view.id))
    if view.created >= int(changed) and all(each.taken > changed for each in browsers):
        return []  # the table is newer than the address
    back = {each.token_hash for each in browsers if each.taken > changed}
    return [seat for seat in web_players(view) if not back & {seat.token_hash, seat.spare_hash}]


def web_players(view: View) -> list[Seat]:
    """List the players who need a link. Those who play in Discord get theirs from the bot."""
    players = (seat for seat in view.seats if seat.role == "player" and not seat.account)
    return sorted(players, key=lambda seat: seat.characters)
