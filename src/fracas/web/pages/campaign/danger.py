"""Telling the GM how hard a fight would be: one on a card, or one in a prepared scene."""

from random import Random

from fastapi import APIRouter, Request

from fracas.engine.campaign import scene_start
from fracas.engine.campaign.scene_scripts import NameResolver
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.papers.papers import Papers
from fracas.engine.papers.scenes import PreparedScene
from fracas.engine.text import counted
from fracas.lab import at_table
from fracas.lab.kits import kit_of
from fracas.lab.reports.finding import LabError
from fracas.scenario.reading import PARTY
from fracas.table.cards import FilledCard, move_of
from fracas.table.permissions import checked_move
from fracas.web.middleware.auth import GmView
from fracas.web.middleware.disconnects import cancel_on_disconnect
from fracas.web.pages.campaign import paper_keys
from fracas.web.pages.campaign.scene_fight import has_players, idle_state
from fracas.web.pages.campaign.scene_form import MOST_FIELDS, SceneForm

router = APIRouter(prefix="/t/{table_id}")

_METHOD = "Bots played it, from the sheets as they stand."


@router.post("/danger")
async def of_card(request: Request, view: GmView, sent: FilledCard) -> list[str]:
    move, game = checked_move(view, move_of(view, sent)), view.game.name
    if move.verb not in kit_of(game).staging:
        return []
    return await _ask_lab(request, game, view.state, move.line(view.state))


@router.post("/scene/danger")
async def of_scene(request: Request, view: GmView, key: str = "") -> list[str]:
    """Say how hard a scene's fight is: the saved scene `key`, or else the form that is sent."""
    game, state = view.game, view.state
    party, method = state.premise.ready_made[:PARTY], _METHOD
    if not has_players(state):
        if not party:
            return ["A fight is weighed here, once the players have characters."]
        method = f"Bots played it, with {counted(len(party), 'ready-made character')}."
    if game.due(state) or not has_players(state):
        state = idle_state(game, state, party)
    scene_form = SceneForm(game, state, view.papers)
    scene_form.fill(await request.form(max_fields=MOST_FIELDS))
    looking = NameResolver(game, state, view.papers)
    try:
        scene = paper_keys.scene_at(view, key) if key else None
        script = scene.script if scene else looking.bind(scene_form.script)
    except Refusal as refusal:
        return [refusal.message]
    cast = scene.cast if scene else looking.bind_cast(scene_form.cast)
    trial = PreparedScene(
        0, "Trial", script=script, continues=(scene or scene_form).continues, cast=cast
    )
    # The lab's process needs no page's text.
    pages = {page.id: page.but(text="", earlier=()) for page in view.papers.notebook}
    tried = Papers(pages, {0: trial})
    run = Move(GM, scene_start.run, {"title": trial})
    try:
        after = game.decide(state, run, RandomDice(Random(0)), papers=tried).state
    except Refusal as refusal:
        return [f"Tried as things stand: {refusal.message}"]
    if not (game.is_fighting(after) or after.progress.held):
        return ["This scene starts no fight."]
    said = await _ask_lab(request, game.name, state, run.line(state), tried)
    return [*said, method]


async def _ask_lab(request: Request, *arguments: object) -> list[str]:
    lab = request.app.state.table_lab
    try:
        said: list[str] = await cancel_on_disconnect(request, lab.run(at_table.danger, *arguments))
    except LabError as fault:
        return [str(fault)]
    return said
