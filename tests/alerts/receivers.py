"""A stand-in for a chat or push service, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.servers import eventually


class Service:
    """It answers with each of `answers`, then with 204. An answer of None waits to be released."""

    def __init__(self):
        self.posts, self.answers, self.released = [], [], threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                self.body = self.rfile.read(int(self.headers["content-length"]))
                if len(self.body) < int(self.headers["content-length"]):
                    return  # its sender was killed
                answer = service.answers.pop(0) if service.answers else (204, {})
                service.posts.append(self)
                if answer is None:
                    service.released.wait(60)
                    return
                self.send_response(answer[0])
                for name, value in answer[1].items():
                    self.send_header(name, value)
                self.end_headers()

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

    def bodies(self, path=None):
        return [json.loads(post.body) for post in self.posts if path in (None, post.path)]

    def has(self, count):
        eventually(lambda: len(self.posts) >= count)
