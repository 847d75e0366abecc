"""The campaign's parts of a table's page. Most moves change none of them."""

from markupsafe import Markup

from fracas.table.view import View
from fracas.web.pages.campaign import papers
from fracas.web.pages.rendering import macro, remembered

_TEMPLATE = "campaign/parts.html"


def shared_parts(view: View) -> dict[str, Markup]:
    return {
        "notebook-version": Markup(papers.notebook_version(view.state)),
        "hearers": remembered(macro(_TEMPLATE, "hearers"), _players(view)),
    }


def gm_parts(view: View) -> dict[str, Markup]:
    state = view.state
    own = (each for each in state.cast if each.npc)
    foes = tuple((each.name, each.hidden, state.is_veiled(each), each.extra) for each in own)
    return {
        "prompter": _prompter(view),
        "scenes": remembered(macro(_TEMPLATE, "scenes"), view.id, state.scenes, papers.scene_key),
        "unseen": remembered(macro(_TEMPLATE, "unseen"), view.id, foes, _players(view)),
    }


def _prompter(view: View) -> Markup:
    """What to do next in a prepared evening: seat the players, and between fights, go on."""
    state = view.state
    if not (scene := next((each for each in state.scenes if not each.played), None)):
        return Markup()
    is_empty = not any(view.is_seated(each.id) for each in state.cast)
    upcoming = None if view.game.due(state) else (scene.title, papers.scene_key(scene))
    return remembered(macro(_TEMPLATE, "prompter"), view.id, is_empty, upcoming)


def _players(view: View) -> tuple[str, ...]:
    return tuple(each.name for each in view.state.cast if not each.npc)
