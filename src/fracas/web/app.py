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
from fracas.web.api import adventures, alerts, events, health, pictures, routes
from fracas.web.api.models import MoveIn
from fracas.web.live import advice, playing, sockets
from fracas.web.live.streams import Streams
from fracas.web.middleware import keys, old_cookies
from fracas.web.middleware.errors import handle_errors
from fracas.web.middleware.guard import Guard
from fracas.web.pages import (
    characters,
    front,
    gm,
    joining,
    lab,
    printouts,
    seats,
    solo,
    table,
    uploads,
)
from fracas.web.pages.by_post import alerting, installing
from fracas.web.pages.campaign import (
    adventure,
    album,
    moves,
    reading,
    review,
    rewinding,
    scenes,
    story,
    what_if,
)
from fracas.web.pages.rendering import static_folders, static_root
from fracas.web.scripts import serve_table_script
from fracas.web.settings import Settings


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
                tasks.append(asyncio.create_task(streams.open_pages.keep_sharing()))
            # Two, so that a designer's long question never holds up a table's hint or bot.
            app.state.lab = LabProcess(limits.LAB_SECONDS, kill_abandoned=True)
            app.state.table_lab = LabProcess(limits.LAB_SECONDS)
            bots, ready = Bots(host, app.state.table_lab), advice.Readiness(app.state.table_lab)
            tasks.append(asyncio.create_task(bots.resume()))
            dispatcher = app.state.dispatcher = Dispatcher(
                host,
                settings.alert_after,
                settings.alert_origins,
                settings.public_url,
                streams.open_pages.is_looking,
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
    app.add_route("/t/{table_id}/moves", playing.play, ["POST"])
    app.router.routes += routes.moving.routes
    app.include_router(routes.router)
    app.include_router(events.router)
    app.include_router(pictures.router)
    app.include_router(adventures.router)
    app.include_router(alerts.router)
    app.include_router(advice.api)
    routed = (table, front, uploads, seats, joining, characters, gm, printouts, lab, solo)
    campaign = (adventure, album, moves, reading, review, rewinding, scenes, story, what_if)
    others = (alerting, installing, advice, playing, sockets, keys, old_cookies, health)
    for pages in (*routed, *campaign, *others):
        app.include_router(pages.router, include_in_schema=False)
    app.add_route(f"{static_root()}/table.js", GZipMiddleware(serve_table_script), ["GET"])  # type: ignore[arg-type]
    for address, folder in static_folders().items():
        # These alone: the length of a compressed page could give away a secret that is on it.
        app.mount(address, GZipMiddleware(StaticFiles(directory=folder)))
    app.add_middleware(Guard, settings=settings)
    handle_errors(app)
    _complete_description(app)
    return app


def _complete_description(app: FastAPI) -> None:
    """The routes read tokens and moves by hand, so FastAPI cannot describe those."""
    describe = app.openapi

    def with_tokens() -> dict[str, Any]:
        description = describe()
        description["components"]["securitySchemes"] = {
            "seat": {"type": "http", "scheme": "bearer"}
        }
        description["components"]["schemas"]["MoveIn"] = MoveIn.model_json_schema()
        return description | {"security": [{"seat": []}]}

    app.openapi = with_tokens  # type: ignore[method-assign]
