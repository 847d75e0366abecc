"""A PostgreSQL cluster of the tests' own, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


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
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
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
