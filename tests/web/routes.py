from fastapi.routing import iter_route_contexts

from fracas.web.app import make_app
from fracas.web.settings import Settings


def routes():
    """Every route of the server, as `GET /t/ID/seats`."""
    app = make_app(Settings(None, "127.0.0.1", 0, 1, None, (), None, False))
    return {
        f"{method} {route.path.replace('{table_id}', 'ID').replace('{picture}', 'PICTURE')}"
        for route in iter_route_contexts(app.routes)
        for method in set(route.methods or ()) - {"HEAD"}
    }
