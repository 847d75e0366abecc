"""Playing alone: starting a lesson or a quest, and the coach's buttons."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import undo
from fracas.hosting.solo import go_on, own_guide, stage
from fracas.plugins import games
from fracas.scenario.bundled import Bundled, bundled, lessons, quests
from fracas.scenario.reading import Scenario
from fracas.scenario.solo.guide import Guide
from fracas.scenario.solo.plans import Quest
from fracas.table.submit import submit
from fracas.table.undos import to_undo, undo_id
from fracas.web.middleware.auth import AnyView, host_of
from fracas.web.middleware.server_key import NEEDS_KEY
from fracas.web.pages.forms import nonce
from fracas.web.pages.rendering import page, templates
from fracas.web.pages.start.front import start_table

router = APIRouter()

templates.globals |= {"lessons": lessons, "quests": quests, "new_nonce": nonce}

Difficulty = Annotated[str, Form(max_length=200)]


async def _own_guide(view: AnyView) -> Guide:
    if not (guide := own_guide(view)):
        raise Refusal("not-your-seat", "That is for the player of a lesson or a quest.")
    return guide


OwnGuide = Annotated[Guide, Depends(_own_guide)]


@router.post("/learn/{game}/{number}", dependencies=NEEDS_KEY)
async def start_lesson(request: Request, game: str, number: int) -> Response:
    course = lessons(games()[game]) if game in games() else []
    if not 1 <= number <= len(course):
        raise Refusal("not-found", "There is no such lesson.")
    return await start_table(request, course[number - 1])


@router.get("/alone/{name}")
async def choose_difficulty(name: str) -> Response:
    found = _quest(name)
    return _choice(found.scenario, found.blurb)


@router.post("/alone/{name}", dependencies=NEEDS_KEY)
async def start_quest(request: Request, name: str, difficulty: Difficulty = "") -> Response:
    return await start_table(request, replace(_quest(name).scenario, difficulty=difficulty))


@router.get("/t/{table_id}/again")
async def change_difficulty(guide: OwnGuide) -> Response:
    return _choice(guide.scenario, "This starts again from the beginning.")


@router.post("/t/{table_id}/again", dependencies=NEEDS_KEY)
async def play_again(request: Request, guide: OwnGuide, difficulty: Difficulty = "") -> Response:
    again = replace(guide.scenario, difficulty=difficulty or guide.difficulty)
    return await start_table(request, again)


@router.post("/t/{table_id}/coach/{action}", dependencies=[Depends(_own_guide)])
async def coach_action(
    request: Request, view: AnyView, action: Literal["retry", "go-on"]
) -> Response:
    """Handle one of the coach's buttons. Each acts once, however often it is tapped."""
    host = host_of(request)
    if action == "go-on":
        await go_on(host, view.id)
    elif stage(view) == "retry" and view.characters:
        move, asked = Move(view.characters[0], undo), undo_id(to_undo(view))
        await submit(host, view.id, view.seat, move, asked, asked)
    return RedirectResponse(f"/t/{view.id}", 303)


def _quest(name: str) -> Bundled:
    if name not in bundled() or not isinstance(bundled()[name].scenario.solo, Quest):
        raise Refusal("not-found", "There is no such quest.")
    return bundled()[name]


def _choice(scenario: Scenario, blurb: str) -> Response:
    levels = scenario.solo.difficulties if isinstance(scenario.solo, Quest) else ()
    title = scenario.title or scenario.game.title
    return page(
        "start/solo_difficulty.html", game=scenario.game, title=title, blurb=blurb, levels=levels
    )
