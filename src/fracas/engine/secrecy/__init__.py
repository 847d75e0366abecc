"""What players may know of a state, and of the words that tell a move."""
