"""Fracas: a referee for Land of Ill Harvest and TurboPulp."""
