"""The address at which other people can reach this server."""

import ipaddress
import socket

from fastapi import Request

from fracas.web.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def lan_address() -> str | None:
    """This computer's address on the network that it usually talks to."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a UDP socket only picks a route. Nothing is sent.
            probe.connect(("192.0.2.1", 9))
            found = [str(probe.getsockname()[0])]
    except OSError:  # a network with no way out has no default route
        try:
            found = socket.gethostbyname_ex(socket.gethostname())[2]
        except OSError:
            found = []
    return next((each for each in found if not is_loopback(each)), None)


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def outside_origin(settings: Settings) -> str | None:
    """Where other devices can find a server with these settings, if they can."""
    if settings.public_url:
        return settings.public_url
    host = lan_address() if settings.host in ("0.0.0.0", "::") else settings.host
    return None if not host or is_loopback(host) else origin(host, settings.port)


def origin_for_links(request: Request) -> tuple[str, bool]:
    """The origin to put in a link, and whether another device could open it."""
    settings: Settings = request.app.state.settings
    own = str(request.base_url).rstrip("/")
    if not (settings.public_url or is_loopback(request.url.hostname or "")):
        return own, True
    outside = outside_origin(settings)
    return outside or own, bool(outside)
