"""Seats and their tokens. Only a token's hash is ever kept."""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from fracas.engine.model.ids import Id
from fracas.store.rows import Role, Seat

LINK_ROLES: tuple[Role, ...] = ("guest", "spectator")

# These sit at every table, with no token. Whoever has the database has the GM's powers.
TERMINAL = Seat("terminal", "gm", (), "")
BOTS = Seat("bots", "bot", (), "")


class Issued(NamedTuple):
    seat: Seat
    token: str


def token_hash(token: str) -> str:
    # Tokens hold 192 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(role: Role, characters: tuple[Id, ...] = (), token: str = "") -> Issued:
    token = token or secrets.token_urlsafe(24)
    return Issued(Seat(secrets.token_hex(6), role, characters, token_hash(token)), token)


def link_token(gm_token: str, seat_id: str) -> str:
    """Derive a link's token from the GM's, so that the GM can be shown it at any time."""
    digest = hmac.digest(gm_token.encode(), seat_id.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:24]).decode()


def derived_id(token: str, purpose: str) -> str:
    """Derive an id from a token, so that a repeated request gets the same one."""
    return token_hash(link_token(token, purpose))[:12]


def link_seats(gm_token: str) -> list[Seat]:
    """Return new seats for the invitation and for spectators."""
    ids = {role: secrets.token_hex(6) for role in LINK_ROLES}
    return [Seat(id_, role, (), token_hash(link_token(gm_token, id_))) for role, id_ in ids.items()]
