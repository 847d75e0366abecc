"""The pages that start a table."""
