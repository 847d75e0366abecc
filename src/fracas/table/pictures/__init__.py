"""A table's pictures."""
