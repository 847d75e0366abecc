"""A PostgreSQL cluster of the tests' own, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.servers import eventually


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _answers(port):
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0


class Cluster:
    def __init__(self, programs):
        self._programs = programs
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="fracas-pg-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = _free_port()
        self._run("initdb", "--auth=trust", "--username=fracas", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *fault):
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program, *words):
        command = [self._programs / program, "-D", f"{self._folder}/data", *words]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        # With commits not waiting for the disk, unless Fracas insists, as it must.
        settings = "-c synchronous_commit=off -c wal_writer_delay=10s"
        # Tests crash the server and never the machine, so what the system was handed is safe.
        settings += " -c fsync=off"
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} {settings}"
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        name, base = (
            f"test_{next(self._numbers)}",
            f"postgresql://fracas:hush@127.0.0.1:{self.port}",
        )
        with psycopg.connect(f"{base}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{base}/{name}"

    @contextmanager
    def pooled(self, database):
        """A database's URL through PgBouncer, which lends one session to every transaction."""
        port, settings = _free_port(), Path(self._folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=fracas\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        with subprocess.Popen([find_pgbouncer(), "-q", settings], user=self._user) as pooler:
            try:
                eventually(lambda: _answers(port))
                yield database.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.terminate()
