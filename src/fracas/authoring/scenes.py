"""For a game whose rules have scenes, and that words its own recap."""

from fracas.engine.campaign.directing import comings_and_goings, new_scene
from fracas.engine.campaign.recounting import Recounted
from fracas.engine.campaign.running import begin
from fracas.engine.campaign.staging import ELSEWHERE, AllRested, SceneBegan, cast_of, spelled_out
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
