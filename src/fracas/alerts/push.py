"""Web Push: a notice encrypted to one phone (RFC 8291), and signed by this server (RFC 8292)."""

import json
import time
from collections.abc import Sequence

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

from fracas.alerts.allowed_addresses import origin_of
from fracas.alerts.notices import Notice
from fracas.engine.model.refusal import Refusal
from fracas.store.base import Store
from fracas.store.rows import Receiver

_KEPT_SECONDS = 24 * 3600  # by the service, for a phone that is off
_SIGNED_SECONDS = 3600
_LENGTH = 450  # characters, so that any notice is under the 2,700 bytes that every service takes
_CONTACT = "mailto:fracas@example.com"  # Apple requires one, and refuses localhost


def signer(store: Store) -> Vapid:
    (new := Vapid()).generate_keys()
    return Vapid.from_pem(store.key("vapid", new.private_pem().decode()).encode())


def public_key(vapid: Vapid) -> str:
    return str(
        b64urlencode(vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    )


def check_keys(keys: Sequence[str]) -> None:
    try:
        _encrypted(b"-", keys)
    except (ValueError, http_ece.ECEException):
        raise Refusal("bad-keys", "The browser gave keys that cannot be used. Try again.") from None


def request(vapid: Vapid, receiver: Receiver, notice: Notice, topic: str) -> httpx.Request:
    """Build the request that pushes a notice. It replaces an unread one with the same topic."""
    shown = {
        "title": notice.title,
        "body": notice.text[:_LENGTH],
        "link": notice.link,
        "tag": topic,
    }
    claims = {
        "aud": origin_of(receiver.address),
        "exp": int(time.time()) + _SIGNED_SECONDS,
        "sub": _CONTACT,
    }
    headers = {
        "TTL": str(_KEPT_SECONDS),
        "Topic": topic,
        "Content-Encoding": "aes128gcm",
        "Urgency": "high",  # or a sleeping Android phone is not woken for minutes
    }
    body = _encrypted(json.dumps(shown, ensure_ascii=False).encode(), receiver.keys)
    return httpx.Request(
        "POST", receiver.address, headers=headers | vapid.sign(claims), content=body
    )


def _encrypted(data: bytes, keys: Sequence[str]) -> bytes:
    public, secret = (b64urldecode(key.encode()) for key in keys)
    own = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(data, private_key=own, dh=public, auth_secret=secret))
