"""How a server is set up."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    db: str | None = None
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None  # where people find it, behind a proxy
