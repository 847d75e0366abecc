"""The search behind `solve`, `odds` and the best bot."""
