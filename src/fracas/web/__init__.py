"""The web table and the HTTP API, which share one host."""
