"""From a line to a move, and back."""
