"""One file that restores a whole table."""
