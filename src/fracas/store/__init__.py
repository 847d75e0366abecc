"""Where tables are kept. A write that returns is on disk."""
