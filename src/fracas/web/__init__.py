"""The web table and the HTTP API: two faces of one host."""
