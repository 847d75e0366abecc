"""A public address for `fracas serve --share`, from the user's own Tailscale or cloudflared."""

import ctypes
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fracas.cli.console import err, fail, plain

CONNECT_SECONDS = 30

_FUNNEL_PORTS = (443, 8443, 10000)  # the only ones that Tailscale allows
_MAC_APP = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
# cloudflared's complaints name api.trycloudflare.com, which is where it asks for an address.
_QUICK_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_INSTALL = {
    "darwin": "`brew install cloudflared`",
    "win32": "`winget install Cloudflare.cloudflared`, then open a new terminal",
}
_DOWNLOAD = "https://github.com/cloudflare/cloudflared/releases"
_PR_SET_PDEATHSIG = 1


class Tunnel(NamedTuple):
    address: str
    lasts: bool  # whether the next run will have the same address


class _NoTunnel(Exception):
    """A tunnel could not be opened. The message says why, and quotes the program."""


@contextmanager
def tunnel_to(origin: str) -> Iterator[Tunnel]:
    """Open a public address that leads to `origin`, and close it when the block ends."""
    with ExitStack() as stack:
        # uvicorn passes SIGTERM on once it has shut down, which by default skips all cleanup.
        before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, before)
        try:
            tunnel = _funnel(origin, stack)
        except _NoTunnel as fault:
            err.print(plain(f"There is no lasting address this time. {fault}", "yellow"))
            tunnel = None
        try:
            tunnel = tunnel or _quick_tunnel(origin, stack)
        except _NoTunnel as fault:
            fail(fault)
        yield tunnel


def _funnel(origin: str, stack: ExitStack) -> Tunnel | None:
    """Open a Tailscale Funnel. Returns None if Tailscale is not installed."""
    if not (tailscale := shutil.which("tailscale") or shutil.which(_MAC_APP)):
        return None
    name = _tailscale_name(tailscale)
    err.print("Asking Tailscale for an address…")
    for port in _FUNNEL_PORTS:
        # In the foreground, it ends with this process and never replaces what a port serves.
        program = _Program("Tailscale", [tailscale, "funnel", f"--https={port}", origin], stack)
        # Where Funnel is off, it prints the page that turns it on, and may wait there for good.
        said = program.wait_for("Available on the internet|https://login.tailscale.com/")
        if "Available on the internet" in said:
            address = f"https://{name}" if port == 443 else f"https://{name}:{port}"
            return Tunnel(program.serves(address), lasts=True)
        program.close()
        if "already exists" not in said:
            break
    raise program.failure("did not open a Funnel.")


def _tailscale_name(tailscale: str) -> str:
    """This computer's name under ts.net."""
    with suppress(OSError, subprocess.TimeoutExpired, ValueError, LookupError, TypeError):
        command = [tailscale, "status", "--json"]
        ran = subprocess.run(command, capture_output=True, timeout=10, env=_environment())
        status = json.loads(ran.stdout)
        if status["BackendState"] == "Running" and status["Self"]["DNSName"]:
            return str(status["Self"]["DNSName"]).removesuffix(".")
    raise _NoTunnel("Tailscale is not running, or is not signed in.")


def _quick_tunnel(origin: str, stack: ExitStack) -> Tunnel:
    if not (cloudflared := shutil.which("cloudflared")):
        raise _NoTunnel(
            "--share needs one of two free programs.\n"
            "Tailscale, signed in, gives an address that lasts: https://tailscale.com/download\n"
            "cloudflared needs no account, and gives a new address on each run: "
            + _INSTALL.get(sys.platform, _DOWNLOAD)
        )
    # Ingress rules in the user's own config would override --url, and publish another service.
    config = Path(stack.enter_context(TemporaryDirectory())) / "config.yml"
    config.write_text("no-autoupdate: true\n")
    # Left to itself it uses QUIC, and never connects where UDP is blocked.
    flags = ["--config", str(config), "--no-autoupdate", "--protocol", "http2", "--url", origin]
    err.print("Asking cloudflared for an address…")
    program = _Program("cloudflared", [cloudflared, "tunnel", *flags], stack)
    # It prints the address before it tries to connect.
    connected = "Registered tunnel connection"
    said = program.wait_for(connected)
    if not (address := _QUICK_ADDRESS.search(said)):
        raise program.failure("gave no address. Are you online?")
    if connected not in said:
        raise program.failure("could not connect. This network may block its port, 7844.")
    return Tunnel(program.serves(address[0]), lasts=False)


class _Program:
    """A running program that holds a tunnel open, until `stack` closes."""

    def __init__(self, name: str, command: list[str], stack: ExitStack) -> None:
        self._name, self._address = name, ""
        self._lines = deque[str](maxlen=4)  # its latest, for quoting
        self._closing = threading.Event()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env=_environment(),
                preexec_fn=_end_with_parent if sys.platform == "linux" else None,
            )
        except OSError as fault:
            raise _NoTunnel(f"{command[0]} cannot be run: {fault.strerror}.") from None
        stack.callback(self.close)

    def wait_for(self, pattern: str) -> str:
        """Return what it has printed, once a line matches, or it ends, or the time is up."""
        answered, answer = threading.Event(), list[str]()
        threading.Thread(target=self._read, args=(pattern, answer, answered), daemon=True).start()
        answered.wait(CONNECT_SECONDS)
        return "\n".join(answer.copy())

    def serves(self, address: str) -> str:
        """Note the address, so that the host is told if it closes, and return it."""
        self._address = address
        return address

    def failure(self, what: str) -> _NoTunnel:
        last = [f"\n  {line[:300]}" for line in self._lines.copy()]
        return _NoTunnel(f"{self._name} {what}" + (f" It said:{''.join(last)}" if last else ""))

    def close(self) -> None:
        self._closing.set()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):  # it may linger for connections that are open
            self._process.wait(2)
        self._process.kill()
        self._process.wait()

    def _read(self, pattern: str, answer: list[str], answered: threading.Event) -> None:
        """Read its output to the end, since a full pipe would stall it."""
        assert self._process.stdout
        with self._process.stdout as output:
            for line in filter(None, map(str.strip, output)):
                self._lines.append(line)
                if not answered.is_set():
                    answer.append(line)
                if re.search(pattern, line):
                    answered.set()
        answered.set()
        # Ctrl-C reaches both programs, and this one may be the first to go.
        if not self._closing.wait(1) and self._address:
            advice = "Your tables are safe, and still served here. Restart Fracas to share them."
            news = self.failure(f"stopped, so {self._address} is closed. {advice}")
            err.print(plain(str(news), "red"))


def _environment() -> dict[str, str]:
    """Return this process's environment, without the variables that set cloudflared's flags."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    return kept | {"TAILSCALE_BE_CLI": "1"}  # or the Mac's app may open its window instead


def _end_with_parent() -> None:
    """Have Linux end the tunnel even after `kill -9`, before another program takes the port."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
