"""Fracas: a referee for small story games.

These three names are the public API for programs, and `fracas.authoring` is the one for writing a
game. Every other module is internal.
"""

from fracas.engine.model.refusal import Refusal
from fracas.referee import Referee
from fracas.scenario.files import ScenarioError

__all__ = ["Referee", "Refusal", "ScenarioError"]
