"""The pages of a slow game."""
