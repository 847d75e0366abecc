"""For a game whose rules have scenes, and that words its own recap."""

from fracas.engine.campaign.recap_events import Recounted
from fracas.engine.campaign.scene_cast import ELSEWHERE, AllRested, SceneBegan, cast_of, spelled_out
from fracas.engine.campaign.scene_offers import comings_and_goings, new_scene
from fracas.engine.campaign.scene_start import begin
from fracas.engine.model.events import Moved

__all__ = [
    "ELSEWHERE",
    "AllRested",
    "Moved",
    "Recounted",
    "SceneBegan",
    "begin",
    "cast_of",
    "comings_and_goings",
    "new_scene",
    "spelled_out",
]
