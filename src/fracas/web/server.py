"""Running the application under uvicorn."""

import gc
import socket
import sys
from copy import deepcopy
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.config import LOGGING_CONFIG
from uvicorn.supervisors import Multiprocess

from fracas.engine import limits
from fracas.game_faults import without_traceback
from fracas.plugins import use_files
from fracas.web.app import make_app
from fracas.web.media_types import set_media_types
from fracas.web.settings import Settings


def listen(settings: Settings) -> socket.socket:
    """Open the listening socket. It is opened early, so that the printed address answers."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    # Connections inherit this. uvloop would set it on each, but asyncio would not.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _make_worker_app(settings: Settings) -> FastAPI:
    use_files(settings.game_files)
    set_media_types()
    app = make_app(settings)
    # By default, one table's heavy request sets off full collections, which stall every table.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def allow_open_files() -> None:
    """Make room for every screen's connections. A shell often starts with room for 1,024."""
    if sys.platform != "win32":
        import resource

        wanted = 2 * limits.STREAMS
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:  # Linux gives -1 for no limit
            soft = wanted if hard < 0 else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def run(settings: Settings, listener: socket.socket) -> None:
    allow_open_files()
    logs = deepcopy(LOGGING_CONFIG)
    logs["loggers"]["uvicorn.error"]["level"] = "WARNING"
    logs["loggers"]["fracas"] = {"handlers": ["default"], "level": "INFO"}
    logs["handlers"]["default"]["filters"] = [without_traceback]
    logs["handlers"]["access"]["stream"] = "ext://sys.stderr"
    config = uvicorn.Config(
        partial(_make_worker_app, settings),
        factory=True,
        # The default loop on Windows stops listening after one failed accept (cpython#93821).
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        workers=settings.workers,
        log_config=logs,
        access_log=settings.access_log,
        server_header=False,
        proxy_headers=bool(settings.public_url),
        ws="websockets-sansio",
        ws_max_size=limits.BODY_BYTES,
        # The length of a compressed message could give away a secret that is in it.
        ws_per_message_deflate=False,
        timeout_keep_alive=75,  # longer than a proxy's, so that it never reuses a closing one
        timeout_graceful_shutdown=5,
        # On a busy machine a worker is slow to do its imports. But one that dies as it is being
        # checked is not replaced for this long.
        timeout_worker_healthcheck=20,
    )
    if settings.workers > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run([listener])
