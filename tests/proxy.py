"""A real nginx on loopback."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.servers import eventually

_CONFIGURATION = """
daemon off;
master_process off;
pid pid;
events {{}}
http {{
    access_log off;
    {folders}
    {site}
}}
"""

_BUFFERING = """
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass {upstream};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_buffering on;
            proxy_ignore_headers X-Accel-Buffering;
            # Buffering alone passes each chunk on. With these, nothing goes until 4 KB is full.
            gzip on;
            gzip_types text/event-stream;
            gzip_hash 512;
            gzip_buffers 32 4k;
        }}
    }}
"""


def buffering(server, folder):
    """One that passes no WebSocket, and holds streams back as some tunnels do."""
    return nginx(folder, lambda port: _BUFFERING.format(port=port, upstream=server.url))


@contextmanager
def nginx(folder, site_at):
    """`site_at(port)` is the inside of its `http` block. Gives what a Screen needs of a server."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not on PATH, nor in /usr/sbin.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(_CONFIGURATION.format(site=site_at(port), folders=folders))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as running:
        try:
            eventually(lambda: (folder / "pid").exists() or running.poll() is not None)
            assert running.poll() is None, "nginx did not start"
            yield SimpleNamespace(port=port)
        finally:
            running.kill()
