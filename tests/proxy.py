"""A real nginx on loopback, which holds streams back as some tunnels do."""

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
}}
"""


@contextmanager
def buffering(server, folder):
    """Gives what a Screen needs of a server."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not on PATH, nor in /usr/sbin.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        _CONFIGURATION.format(port=port, upstream=server.url, folders=folders)
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            eventually(lambda: (folder / "pid").exists() or nginx.poll() is not None)
            assert nginx.poll() is None, "nginx did not start"
            yield SimpleNamespace(port=port)
        finally:
            nginx.kill()
