"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from fracas.alerts.dispatcher import Dispatcher
from fracas.engine import limits
from fracas.hosting.bots import Bots
from fracas.lab.process import LabProcess
from fracas.scenario.solo.starting import guide_of
from fracas.store.opening import store_at
from fracas.table.host import Host
from fracas.web.api import adventures, events, health, hints, routes
from fracas.web.api import alerts as alerts_api
from fracas.web.api import pictures as pictures_api
from fracas.web.api.models import MoveIn
from fracas.web.bundler import serve_table_script
from fracas.web.live import card_moves, websocket
from fracas.web.live.streams import Streams
from fracas.web.middleware import old_cookies, server_key
from fracas.web.middleware.errors import handle_errors
from fracas.web.middleware.guard import Guard
from fracas.web.pages import alerts, characters, manifest, options, table
from fracas.web.pages.campaign import (
    adventure,
    danger,
    form_moves,
    notebook,
    pictures,
    rewind,
    scenes,
    story,
)
from fracas.web.pages.lab import playtest, review, what_if
from fracas.web.pages.printouts import documents
from fracas.web.pages.rendering import static_folders, static_root
from fracas.web.pages.seating import invitation, seats
from fracas.web.pages.start import front, import_file, solo
from fracas.web.settings import Settings

_API = (routes, events, pictures_api, adventures, alerts_api, hints)
# The other routes, which the OpenAPI description leaves out.
_PAGES = (
    *(table, front, import_file, seats, invitation, characters, options, documents, playtest, solo),
    *(adventure, pictures, form_moves, notebook, review, rewind, scenes, story, what_if),
    *(alerts, manifest, danger, card_moves, websocket, server_key, old_cookies, health),
)


def make_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # A worker that fails to start stops the server, so it starts without the database.
        async with Host(store_at(settings.db), guide_of).running() as host:
            app.state.host = host
            streams = app.state.streams = Streams(host)
            streams.end_on_signal()
            tasks = [asyncio.create_task(streams.keep_beating())]
            if settings.shares_database:
                tasks.append(asyncio.create_task(streams.presence.keep_sharing()))
            # Two, so that a designer's long question never holds up a table's hint or bot.
            app.state.lab = LabProcess(limits.LAB_SECONDS, kill_abandoned=True)
            app.state.table_lab = LabProcess(limits.LAB_SECONDS)
            bots, ready = Bots(host, app.state.table_lab), hints.LabWarmer(app.state.table_lab)
            tasks.append(asyncio.create_task(bots.resume()))
            dispatcher = app.state.dispatcher = Dispatcher(
                host,
                settings.alert_after,
                settings.alert_origins,
                settings.public_url,
                streams.presence.is_looking,
            )
            async with dispatcher.running():
                with host.subscribed(bots), host.subscribed(ready):
                    yield
            for task in tasks:
                task.cancel()
            for each in (bots, ready, app.state.lab, app.state.table_lab):
                each.close()

    app = FastAPI(
        title="Fracas",
        version=version("fracas"),
        lifespan=lifespan,
        # FastAPI's own documentation pages load scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings
    # Moves come first, and in no router of their own, so that they are found at once.
    app.add_route("/t/{table_id}/moves", card_moves.play, ["POST"])
    app.router.routes += routes.moving.routes
    for module in _API:
        app.include_router(module.router)
    for module in _PAGES:
        app.include_router(module.router, include_in_schema=False)
    app.add_route(f"{static_root()}/table.js", GZipMiddleware(serve_table_script), ["GET"])  # type: ignore[arg-type]
    for address, folder in static_folders().items():
        # These alone: the length of a compressed page could give away a secret that is on it.
        app.mount(address, GZipMiddleware(StaticFiles(directory=folder)))
    app.add_middleware(Guard, settings=settings)
    handle_errors(app)
    _complete_description(app)
    return app


def _complete_description(app: FastAPI) -> None:
    """Add tokens and moves to the OpenAPI description.

    The routes read those by hand, so FastAPI leaves them out.
    """
    describe = app.openapi

    def with_tokens() -> dict[str, Any]:
        description = describe()
        description["components"]["securitySchemes"] = {
            "seat": {"type": "http", "scheme": "bearer"}
        }
        description["components"]["schemas"]["MoveIn"] = MoveIn.model_json_schema()
        return description | {"security": [{"seat": []}]}

    app.openapi = with_tokens  # type: ignore[method-assign]
