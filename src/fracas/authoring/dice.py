"""For a game that works out chances by playing its own rules with every fall of the dice."""

from fracas.engine.model.dice import Dice
from fracas.engine.model.enumeration import every_way

__all__ = ["Dice", "every_way"]
