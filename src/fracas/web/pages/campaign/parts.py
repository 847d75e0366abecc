"""The campaign's parts of a table's page. Most moves change none of them."""

from collections.abc import Sequence

from markupsafe import Markup

from fracas.engine.campaign.scenes import Listed, listed_scenes
from fracas.table.view import View
from fracas.web.pages.campaign import papers
from fracas.web.pages.rendering import macro, remembered

_TEMPLATE = "campaign/parts.html"


def shared_parts(view: View) -> dict[str, Markup]:
    return {
        "notebook-version": Markup(papers.notebook_version(view)),
        "hearers": remembered(macro(_TEMPLATE, "hearers"), _players(view)),
    }


def gm_parts(view: View) -> dict[str, Markup]:
    state = view.state
    own = (each for each in state.cast if each.npc)
    foes = tuple((each.name, each.hidden, state.is_veiled(each), each.extra) for each in own)
    scenes = listed_scenes(view.game, state, view.papers)
    scrapped = tuple(
        (each.id, each.title) for each in view.papers.scenes.values() if each.discarded
    )
    is_fighting = bool(scenes) and view.game.is_fighting(state)
    return {
        "prompter": _prompter(view, scenes),
        "scenes": remembered(macro(_TEMPLATE, "scenes"), view.id, scenes, scrapped, is_fighting),
        "redo": remembered(macro(_TEMPLATE, "redo"), len(view.log.to_redo)),
        "unseen": remembered(macro(_TEMPLATE, "unseen"), view.id, foes, _players(view)),
    }


def _prompter(view: View, scenes: Sequence[Listed]) -> Markup:
    """What to do next: put back an undo, seat the players, and between fights, go on."""
    scene = next((each for each in scenes if not each.played), None)
    is_empty = bool(scene) and not any(view.is_seated(each.id) for each in view.state.cast)
    upcoming = None if scene and view.game.due(view.state) else scene
    undone = len(view.log.to_redo)
    if not (scene or undone):
        return Markup()
    return remembered(macro(_TEMPLATE, "prompter"), view.id, is_empty, upcoming, undone)


def _players(view: View) -> tuple[str, ...]:
    return tuple(each.name for each in view.state.cast if not each.npc)
