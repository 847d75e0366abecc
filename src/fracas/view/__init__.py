"""What each audience sees of a game, as data that any screen can draw."""
