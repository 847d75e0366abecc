"""The review of one conflict. Every seat gets the same one, made only from what was public."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from fastapi import APIRouter, Request, Response

from fracas.engine import limits
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.lab.kit import Kit
from fracas.lab.kits import kit_of
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.lab.review.conflicts import Chances, Result, Reviewed, assumptions, weigh_for_a_second
from fracas.lab.review.moments import Moment, moments_of
from fracas.slices import in_slices
from fracas.table.view import View
from fracas.view.seen_log import Span
from fracas.web.middleware.auth import AnyView
from fracas.web.middleware.disconnects import cancel_on_disconnect
from fracas.web.pages.rendering import long_page

router = APIRouter(prefix="/t/{table_id}")

_OPPOSITE: dict[Result, Result] = {"won": "lost", "lost": "won"}


@dataclass
class _CachedReview:
    """One cached review. A whole group opens the link at once, and it is worked out only once."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    conflict: Reviewed | None = None


@router.get("/review/{entry}")
async def review(request: Request, view: AnyView, entry: int, whole: bool = False) -> Response:
    """Show a conflict's review. With `whole`, the GM's copy uses the veiled sheets too."""
    own = view.log.conflict_at(entry)
    source = view if whole and view.is_gm else view.as_spectator()
    span = own and own.ended and source.log.conflict_at(view.log.number_in(source.log, own.last))
    if not (span and span.ended):
        raise Refusal("not-found", "No conflict that has ended is there. It may have been undone.")
    shared = source.once(("review", span), lambda _: _CachedReview())
    async with shared.lock:
        conflict = shared.conflict = shared.conflict or await _weighed(request, source, span)
    # Seats number the log differently, so the account counts from the conflict's own start.
    steps = [step._replace(entry=place) for place, step in enumerate(conflict.steps, 1)]
    return await long_page(
        "lab/review.html",
        view,
        conflict=replace(conflict, steps=steps),
        entries=[source.log.number_in(view.log, step.entry) for step in conflict.steps],
        assumes=assumptions(view.game.name),
        is_whole=source is view,
    )


async def _weighed(request: Request, view: View, span: Span) -> Reviewed:
    moments = await in_slices(view.id, moments_of(view.log.snapshot(), span))
    if not moments or view.log.conflict_at(span.last) != span:
        raise Refusal("not-found", "The end of that conflict has been undone.")
    work = _weigh_by_turns(request.app.state.table_lab, view.game.name, span, moments)
    try:
        conflict = await cancel_on_disconnect(request, work)
    except LabError as fault:
        raise Refusal("cannot-analyse", str(fault)) from None
    if not conflict:
        raise Refusal(
            "cannot-analyse",
            f"That conflict takes more than {limits.REVIEW_SECONDS} seconds to weigh, which is the "
            "limit at a table. The GM can export the table, and use `fracas review`.",
        )
    return _for_the_players(conflict, kit_of(view.game.name), [each.state for each in moments[:-1]])


async def _weigh_by_turns(
    lab: LabProcess, game: str, span: Span, moments: list[Moment]
) -> Reviewed | None:
    """Ask for a second's work at a time, so that other tables' hints and bots get in between."""
    chances: Chances = {}
    for _ in range(limits.REVIEW_SECONDS):
        conflict, chances = await lab.run(weigh_for_a_second, game, span, moments, chances)
        if conflict:
            return conflict
    return None


def _for_the_players(conflict: Reviewed, kit: Kit[Any], states: list[State[Any]]) -> Reviewed:
    """Turn a review round if the lab followed the foes, so that it gives the players' chances."""

    def is_foe(state: State[Any], who: Id) -> bool:
        return who < 0 or state.characters[who].npc

    if not (states and all(is_foe(each, who) for each in states for who in kit.first_side(each))):
        return conflict
    start = states[0]
    rest = [who for who in kit.game.on_stage(start) if who not in kit.first_side(start)]
    if not (rest and kit.first_side(start)) or any(is_foe(start, who) for who in rest):
        return conflict
    return replace(
        conflict,
        side="the players" if rest[1:] else start.name(rest[0]),
        result=_OPPOSITE.get(conflict.result, conflict.result),
        steps=[s._replace(chance=1 - s.chance, swing=-s.swing) for s in conflict.steps],
    )
