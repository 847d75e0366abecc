"""The playtest lab: best play, odds, bots and reports. Numba and matplotlib load only on use."""
