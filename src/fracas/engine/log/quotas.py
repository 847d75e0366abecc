"""Limits on a log's size. No player can fill it, and the GM can always repair a full one."""

from collections import Counter

from fracas.engine import limits
from fracas.engine.model.ids import Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Verb

_REPAIR_VERBS = (
    "undo",
    "redo",
    "set",
    "retire",
    "rule",
    "strike",
    "unsay",
    "discard",
    "scrap",
    "erase",
)
_MOVE_ON = "Save the cast, and play on with it at a new table."


def check_log_quota(size: int, by_players: Counter[Id], sender: Viewer, verb: Verb | None) -> None:
    """Refuse a move if the log or the sender's share of it is full. Sizes are in bytes."""
    reserve = limits.LOG_RESERVE if sender.gm and verb and verb.word in _REPAIR_VERBS else 0
    if size > limits.LOG_BYTES + reserve:
        limit = f"This table’s log has reached the limit of {limits.LOG_BYTES // 10**6} MB."
        raise Refusal("table-full", f"{limit} {_MOVE_ON}")
    if sender.gm:
        return
    own = sum(by_players[who] for who in sender.characters)
    if whose := exceeded_share(own, by_players.total(), limits.LOG_BYTES):
        raise Refusal(
            "table-full",
            f"{whose} share of this table’s log is full. The GM can still move for you, or can "
            "save the cast and play on with it at a new table.",
        )


def seat_share(whole: int) -> int:
    return whole * limits.SEAT_PERCENT // 100


def exceeded_share(own: int, players: int, whole: int) -> str:
    """Return whose share is exceeded, as the start of a sentence, or "" if nobody's is."""
    if own > seat_share(whole):
        return "Your seat’s"
    return "The players’" if players > whole * limits.PLAYERS_PERCENT // 100 else ""
