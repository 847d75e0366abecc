"""Fracas: a referee for Land of Ill Harvest and TurboPulp.

These three names are the public Python API. Every module in the package is internal.
"""

from fracas.engine.model.refusal import Refusal
from fracas.referee import Referee
from fracas.scenario.files import ScenarioError

__all__ = ["Referee", "Refusal", "ScenarioError"]
