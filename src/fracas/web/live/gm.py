"""The parts of a table's page that are the GM's alone. `static/campaign/tools.js` draws them."""

from typing import Any

from fracas.engine.campaign.scenes import listed_scenes
from fracas.table.view import View
from fracas.view.board import Data


class Foe(Data, frozen=True):
    name: str
    unseen: str = ""  # `hidden` or `veiled`
    extra: bool = False


class Scene(Data, frozen=True):
    id: int
    title: str
    text: str = ""
    picture: str = ""
    continues: bool = False
    played: bool = False
    missing: tuple[str, ...] = ()


def gm_parts(view: View) -> dict[str, Any]:
    game, state, papers = view.game, view.state, view.papers
    cast, listed = state.cast, listed_scenes(game, state, papers)
    foes = [
        Foe(c.name, "hidden" if c.hidden else "veiled" if state.is_veiled(c) else "", c.extra)
        for c in cast
        if c.npc
    ]
    scenes = [
        Scene(s.id, s.title, s.text, s.picture, s.continues, s.played, s.missing) for s in listed
    ]
    return {
        "foes": foes,
        "voices": list(state.voices().values()),
        "secrets": [(each.name, view.secrets[each.id]) for each in cast if each.id in view.secrets],
        "redo": len(view.log.to_redo),
        "scenes": scenes,
        "scrapped": [(each.id, each.title) for each in papers.scenes.values() if each.discarded],
        # These three matter only to a scene that could be started.
        "is_fighting": bool(scenes) and game.is_fighting(state),
        "is_due": bool(scenes and game.due(state)),
        "has_players": bool(scenes) and any(view.is_seated(each.id) for each in cast),
    }
