"""A game's log: its entries, who may see each, and undo."""
