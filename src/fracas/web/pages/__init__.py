"""The pages, and how they are drawn."""
