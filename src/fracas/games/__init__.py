"""The games that come with Fracas. Shared code finds them as it does any other: see `plugins`."""
