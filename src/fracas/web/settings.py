"""How a server is set up."""

from dataclasses import dataclass, field

from fracas.plugins import GameFile


@dataclass(frozen=True)
class Settings:
    db: str | None = field(repr=False)  # it may hold a password
    host: str
    port: int
    workers: int
    public_url: str | None  # where people find it, behind a proxy
    allowed_hosts: tuple[str, ...]
    key: str | None = field(repr=False)
    access_log: bool
    alert_after: float = 60  # seconds
    alert_origins: tuple[str, ...] = ()  # beside the known services
    game_files: tuple[GameFile, ...] = field(default=(), repr=False)  # given by --game
    key_for_all: bool = True  # if not, it is asked only of those outside the home network
    address_changed: float = 0  # when links took their present address, if they had another

    @property
    def shares_database(self) -> bool:
        """Whether other processes may be serving the same tables."""
        return self.workers > 1 or (self.db or "").startswith("postgres")
