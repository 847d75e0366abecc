"""Running the application under uvicorn."""

import socket

import uvicorn

from fracas.web.app import make_app
from fracas.web.settings import Settings


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # An open event stream would keep the server waiting for ever.
        host = self.config.app.state.host  # type: ignore[union-attr]
        host.closing = True
        host.wake_all()
        await super().shutdown(sockets)


def listen(settings: Settings) -> socket.socket:
    """Take the port first, so that the address that is printed is one that answers."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    return socket.create_server((settings.host, settings.port), family=family, backlog=2048)


def run(settings: Settings, listener: socket.socket) -> None:
    config = uvicorn.Config(
        make_app(settings),
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    _Server(config).run([listener])
