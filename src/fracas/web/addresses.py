"""The address at which other people can reach this server, and where they come from."""

import ipaddress
import socket

import segno
from fastapi import Request

from fracas.web.settings import Settings

# The hosts that mean every address of a family, and this computer's own address in each.
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Listed, since Python's `is_private` also takes in ranges that no home uses.
_PRIVATE = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
_HOME_NETWORKS = tuple(map(ipaddress.ip_network, _PRIVATE))


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_from_home(request: Request) -> bool:
    """Whether the sender, and everyone whom a proxy says it speaks for, is on a home network."""
    senders = [request.client.host if request.client else ""]
    for name in ("x-forwarded-for", "x-real-ip"):
        for header in request.headers.getlist(name):
            senders += header.split(",")
    return all(map(_is_home_address, senders))


def _is_home_address(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip())
    except ValueError:
        return False
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    is_private = any(address in network for network in _HOME_NETWORKS)
    return is_private or address.is_loopback or address.is_link_local


def lan_address(family: socket.AddressFamily = socket.AF_INET) -> str | None:
    """This computer's address on the network that it usually talks to."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            # Connecting a UDP socket only picks a route. Nothing is sent.
            probe.connect(("192.0.2.1" if family == socket.AF_INET else "2001:db8::1", 9))
            found = [str(probe.getsockname()[0])]
    except OSError:  # a network with no way out has no default route
        try:
            found = [
                str(each[4][0]) for each in socket.getaddrinfo(socket.gethostname(), 0, family)
            ]
        except OSError:
            found = []
    # A browser cannot open a link-local IPv6 address.
    return next((each for each in found if not (is_loopback(each) or each[:5] == "fe80:")), None)


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_origin(settings: Settings) -> str:
    """Return the origin at which this computer reaches the server."""
    return origin(EVERYWHERE.get(settings.host, settings.host), settings.port)


def outside_origin(settings: Settings) -> str | None:
    """Return the origin at which other devices reach the server, or None if they cannot."""
    if settings.public_url:
        return settings.public_url
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    host = lan_address(family) if settings.host in EVERYWHERE else settings.host
    return None if not host or is_loopback(host) else origin(host, settings.port)


def origin_for_links(request: Request) -> tuple[str, bool]:
    """Return the origin to put in a link, and whether another device could open it."""
    settings: Settings = request.app.state.settings
    own = str(request.base_url).rstrip("/")
    if not (settings.public_url or is_loopback(request.url.hostname or "")):
        return own, True
    outside = outside_origin(settings)
    return outside or own, bool(outside)


def link_to(request: Request, table_id: str, token: str, role: str = "") -> dict[str, str]:
    """Return a seat's link and its QR code."""
    base, reachable = origin_for_links(request)
    as_query = "?as=spectator" if role == "spectator" else ""  # even in the GM's browser
    url = f"{base}/t/{table_id}{as_query}#{token}"
    # A code that sends a phone to its own localhost is worse than none.
    code = segno.make(url, micro=False).svg_data_uri(scale=5, light="#fff") if reachable else ""
    return {"url": url, "qr": code}
