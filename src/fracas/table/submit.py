"""The one way in. Pages, the API, the terminal and bots make every move through `submit`."""

import asyncio
from collections.abc import Callable, Mapping
from hashlib import blake2s
from typing import NamedTuple

from fracas.engine import limits
from fracas.engine.campaign.notebook import PageFiled
from fracas.engine.campaign.talk import say, whisper
from fracas.engine.log.entry import Entry
from fracas.engine.log.quotas import seat_share
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import undo
from fracas.store.rows import Seat
from fracas.table.host import Host
from fracas.table.permissions import checked_move, prompt_id_of, visible_refusal
from fracas.table.table import Change, Table
from fracas.table.undos import to_undo, was_played_for
from fracas.table.view import View

_RECENT = 5  # entries, among which an undo is taken to be why a prompt has passed

# A move that depends on how things stand, worked out once nobody else can change them.
Deferred = Callable[[View], Move]


class Receipt(NamedTuple):
    view: View  # once the move is on disk
    seq: int  # the move's entry: an earlier one, if the request is a repeat


async def submit(
    host: Host,
    table_id: str,
    seat: Seat,
    move: Move | str | Deferred,
    request_id: str = "",
    prompt_id: str = "",
    pictures: Mapping[str, bytes] = {},
) -> Receipt:
    """Make a move, or one written as a line. A request that is repeated is played once."""
    await _keep_pace(await host.cached_table(table_id), seat)
    request = _request(seat, request_id, move) if request_id else {}
    seq = 0

    def propose(table: Table) -> Change | None:
        nonlocal seat, seq
        seat = table.current(seat)
        if request and (earlier := table.entry_for(request["request"])):
            if earlier.digest not in ("", request["digest"]):
                raise Refusal(
                    "request-reused",
                    "That request id was used for another move, so this one was not made. "
                    "Give each move its own.",
                )
            seq = earlier.seq
            return None
        view, seq = View(table, seat), table.log.head + 1
        meant = checked_move(view, move(view) if callable(move) else move)
        _check_moment(view, meant, prompt_id)
        try:
            change = table.play(meant, view.viewer, seat=view.label, role=seat.role, **request)
        except Refusal as refusal:
            raise visible_refusal(view, meant, refusal) from None
        return change._replace(entry=_signed_or_not(view, change.entry), pictures=pictures)

    view = View(await host.change(table_id, propose), seat)
    return Receipt(view, view.log.number_of(seq))


def _signed_or_not(view: View, entry: Entry) -> Entry:
    """Remove the sender from an edit of an open page. Such edits share one quota."""
    log = view.unfiltered.log
    events = log.events_of(entry) if entry.kind == "paper" else ()
    if not any(isinstance(event, PageFiled) and event.unsigned for event in events):
        return entry
    if not view.is_gm and log.by_players[GM] > seat_share(limits.LOG_BYTES):
        message = "The open pages’ share of this table’s log is full. The GM can still write there."
        raise Refusal("table-full", message)
    return entry.but(who=GM, speaker="", seat="", role="player", line="", seen=None)


async def _keep_pace(table: Table, seat: Seat) -> None:
    # A bot, or a script piped to the terminal, has nobody to try again for it.
    while not seat.token_hash and (delay := table.pace.delay(seat.id)):
        await asyncio.sleep(delay)
    table.pace.check(seat.id)


def _check_moment(view: View, move: Move, prompt_id: str) -> None:
    # A pause stops the game, but not talk or papers, nor the GM's mending of what caused it.
    is_talk = move.verb in (say, whisper) or move.verb.logged_as != "move"
    if view.paused and not is_talk and not (view.is_gm and move.verb.of_table):
        raise Refusal("paused", "The game is paused. The GM can resume it.")
    if move.verb is undo and was_played_for(view, to_undo(view)):
        raise Refusal("not-your-move", "The GM or a bot made the last move. Ask the GM.")
    if prompt_id and prompt_id != prompt_id_of(view, move):
        recent = view.log.between(max(0, view.log.head - _RECENT), view.log.head)
        undone = any(entry.kind == "undo" for entry in recent)
        why = "What you were answering was undone" if undone else "The table has moved on"
        message = f"{why}, so that move was not made. {view.game.waiting(view.state)}"
        raise Refusal("stale-prompt", message.strip())


def _request(seat: Seat, request_id: str, move: Move | str | Deferred) -> dict[str, str]:
    """Hash the request's id with its seat, and the move, so that the log shows neither."""

    def digest(*sent: str) -> str:
        text = " ".join([seat.id, request_id, *sent])
        return blake2s(text.encode(errors="replace"), digest_size=9).hexdigest()

    if callable(move):
        move = ""  # its id alone tells a repeat
    sent = move if isinstance(move, str) else repr((move.who, move.verb.pattern, *move[2:]))
    return {"request": digest(), "digest": digest(sent)}
