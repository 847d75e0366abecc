"""The parts of a table's page that only the GM is sent. `gm-tools.js` draws them."""

from typing import Any

from fracas.engine.campaign.scene_prep import SceneListing, listed_scenes
from fracas.engine.model.ids import GM
from fracas.table.view import View
from fracas.view.board import Data
from fracas.web.pages.campaign.paper_keys import pages_by_key


class Scene(Data, frozen=True):
    id: int
    title: str
    text: str = ""
    picture: str = ""
    continues: bool = False
    played: bool = False
    missing: tuple[str, ...] = ()


def gm_parts(view: View) -> dict[str, Any]:
    game, state, papers, secrets = view.game, view.state, view.papers, view.secrets
    scenes = list(map(_scene, listed_scenes(game, state, papers)))
    return {
        "voices": list(state.voices().values()),
        "secrets": [(c.name, secrets[c.id]) for c in state.cast if c.id in secrets],
        "redo": len(view.log.to_redo),
        "next_episode": view.log.next_episode,
        "first_page": _first_page(view),
        "scenes": scenes,
        "scrapped": [(each.id, each.title) for each in papers.scenes.values() if each.discarded],
        # These two matter only to a scene that could be started.
        "is_fighting": bool(scenes) and game.is_fighting(state),
        "is_due": bool(scenes and game.due(state)),
    }


def _first_page(view: View) -> tuple[str, str] | None:
    """Return the key and title of the page that an adventure's GM reads before the first scene."""
    if view.state.progress.played or not view.papers.prepared:
        return None
    own = (each for each in pages_by_key(view).items() if each[1].author == GM)
    return next(((key, p.title) for key, p in own if p.private and not p.discarded), None)


def _scene(listed: SceneListing) -> Scene:
    return Scene(*(getattr(listed, name) for name in Scene.__struct_fields__))
