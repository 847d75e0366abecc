"""Where alerts may go. Addresses come from users, so only known services are called."""

from collections.abc import Collection
from fnmatch import fnmatchcase

import httpx

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal

_CHAT = (
    *(
        f"{build}{name}"
        for build in ("", "ptb.", "canary.")
        for name in ("discord.com", "discordapp.com")
    ),
    "hooks.slack.com",
)
_PUSH = (
    "fcm.googleapis.com",
    "jmt17.google.com",  # the same service, for some builds of Chrome
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)


def origin_of(address: str) -> str:
    """Return an address's scheme, host and port, or an empty string if it is no web address."""
    try:
        url = httpx.URL(str(httpx.URL(address)))  # the second reading drops a usual port
        is_plain = url.scheme in ("http", "https") and url.host and not url.userinfo
    except (httpx.InvalidURL, ValueError):
        return ""
    return f"{url.scheme}://{url.netloc.decode()}" if is_plain else ""


def check(kind: str, address: str, allowed: Collection[str]) -> None:
    """Refuse an address that is neither a known service's nor at one of the `allowed` origins."""
    origin = origin_of(address) if len(address) <= limits.ADDRESS else ""
    if not origin:
        raise Refusal("bad-address", "That is not a web address. Paste all of it, from https://.")
    if httpx.URL(address).path.startswith(("/channels/", "/invite/")) and origin not in allowed:
        raise Refusal(
            "bad-address",
            "That is a link for people, not a webhook. In Discord, copy the one under "
            "Edit Channel, Integrations, Webhooks.",
        )
    known = _PUSH if kind == "push" else _CHAT
    if origin not in allowed and not any(fnmatchcase(origin, f"https://{h}") for h in known):
        usual = "the browsers’ own push services" if kind == "push" else "Discord and Slack"
        raise Refusal(
            "address-not-allowed",
            f"This server sends only to {usual}. Its host can add another with --allow-alerts-to.",
        )
