"""A table: a game's log, with people seated round it."""
