"""A stand-in for a chat or push service, on loopback.

Under `/api/webhooks/` it keeps the rules in Discord's docs, and for a push those of RFC 8030.
"""

import asyncio
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid.utils import b64urlencode

from tests.servers import eventually

DISCORD = "/api/webhooks/1/channel"
FORUM = "/api/webhooks/2/forum"
FORUM_POST = "77"  # the id of its one thread


class Phone:
    """A browser's half of a push subscription."""

    def __init__(self):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), b"sixteen bytes..."
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": b64urlencode(public), "auth": b64urlencode(self._secret)}

    def form(self, address):
        """What the Alerts page posts to turn it on."""
        keys = " ".join(self.keys.values())
        return {"action": "on", "kind": "push", "address": address, "keys": keys}

    def read(self, body):
        return http_ece.decrypt(body, private_key=self._key, auth_secret=self._secret).decode()


class Service:
    """It gives each of `answers`, and then its own. An answer of None waits to be released.

    An answer is a status, headers, and perhaps a body. `posts` has every request, and `delivered`
    those that someone would see at once.
    """

    def __init__(self):
        self.posts, self.delivered, self.answers = [], [], []
        self.released = threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                self.body = self.rfile.read(int(self.headers["content-length"]))
                if len(self.body) < int(self.headers["content-length"]):
                    return  # its sender was killed
                self.at = time.time()
                answer = service.answers.pop(0) if service.answers else service._answer(self)
                service.posts.append(self)
                if answer is None:
                    service.released.wait(60)
                    return
                self.send_response(answer[0])
                for name, value in answer[1].items():
                    self.send_header(name, value)
                self.end_headers()
                if answer[2:]:
                    self.wfile.write(json.dumps(answer[2]).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, post):
        if post.headers["content-encoding"] == "aes128gcm":
            return self._as_push_service(post)
        if post.path.startswith("/api/webhooks/"):
            return self._as_discord(post)
        self.delivered.append(post)
        return 204, {}

    def _as_push_service(self, post):
        if not post.headers.get("authorization", "").startswith("vapid "):
            return 401, {}
        if not (
            post.headers["ttl"] and re.fullmatch(r"[\w-]{0,32}", post.headers.get("topic", ""))
        ):
            return 400, {}
        if len(post.body) > 4096:
            return 413, {}
        if post.headers["urgency"] == "high":  # the phone is asleep, and is woken for no other
            self.delivered.append(post)
        return 201, {}

    def _as_discord(self, post):
        url, query = urlsplit(post.path), parse_qs(urlsplit(post.path).query)
        if not re.match(r"DiscordBot \(https://\S+, \S+\)", post.headers.get("user-agent", "")):
            return 403, {}
        recent = [
            p.at for p in self.delivered if p.path.startswith(url.path) and p.at > post.at - 2
        ]
        if len(recent) >= 5:
            return 429, {"Retry-After": "2"}, {"retry_after": recent[0] + 2 - post.at}
        if not 0 < len(json.loads(post.body)["content"]) <= 2000:
            return 400, {}, {"code": 50035}
        if url.path == FORUM and query.get("thread_id") != [FORUM_POST]:
            return 400, {}, {"code": 10003 if "thread_id" in query else 220001}
        self.delivered.append(post)
        return (200, {}, {"id": "9"}) if query.get("wait") == ["true"] else (204, {})

    def bodies(self, path=None):
        return [json.loads(post.body) for post in self.posts if path in (None, post.path)]

    def has(self, count):
        eventually(lambda: len(self.posts) >= count)


async def send_round(dispatcher):
    """Make one of the dispatcher's rounds now, and wait until each of its alerts has been tried."""
    await dispatcher._start_round()
    await asyncio.gather(*dispatcher._tasks.values())
