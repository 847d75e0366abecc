"""A public address for `fracas serve --share`, from the user's own cloudflared."""

import ctypes
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fracas.cli.console import err, fail, plain

ADDRESS_SECONDS = 30

# Its complaints name api.trycloudflare.com, which is where it asks for an address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_INSTALL = {
    "darwin": "Install it with `brew install cloudflared`",
    "win32": "Install it with `winget install Cloudflare.cloudflared`, open a new terminal",
}
_DOWNLOAD = "Install it from https://github.com/cloudflare/cloudflared/releases"
_PR_SET_PDEATHSIG = 1


@contextmanager
def tunnel_to(origin: str) -> Iterator[str]:
    """Gives an address that leads to `origin`, until the block ends."""
    # uvicorn passes SIGTERM on once it has shut down, and by default that skips every `finally`.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    tunnel = _Tunnel(origin)
    try:
        yield tunnel.address()
    finally:
        tunnel.close()
        signal.signal(signal.SIGTERM, before)


class _Tunnel:
    def __init__(self, origin: str) -> None:
        self._address = self._last_words = ""
        self._answered, self._closing = threading.Event(), threading.Event()
        self._process = _start(origin)
        threading.Thread(target=self._listen, daemon=True).start()

    def address(self) -> str:
        err.print("Asking cloudflared for an address…")
        if not self._answered.wait(ADDRESS_SECONDS):
            fail(self._told(f"gave no address in {ADDRESS_SECONDS} seconds", "Are you online?"))
        return self._address or fail(self._told("stopped, and gave no address", "Are you online?"))

    def close(self) -> None:
        self._closing.set()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):  # it may linger for connections that are open
            self._process.wait(2)
        self._process.kill()
        self._process.wait()

    def _listen(self) -> None:
        """To the end, since a full pipe would stall it."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._last_words = line.strip() or self._last_words
                if not self._address and (found := _ADDRESS.search(line)):
                    self._address = found[0]
                    self._answered.set()
        self._answered.set()
        # Ctrl-C reaches both programs, and it may be the first to go.
        if self._address and not self._closing.wait(1):
            advice = "Your tables are safe, and still served here. Restart for a new address."
            err.print(plain(self._told(f"stopped, so {self._address} is closed", advice), "red"))

    def _told(self, what: str, advice: str) -> str:
        quoted = f"\nIt last said: {self._last_words[:300]}" if self._last_words else ""
        return f"cloudflared {what}. {advice}{quoted}"


def _start(origin: str) -> subprocess.Popen[str]:
    if not (program := shutil.which("cloudflared")):
        fail(
            "--share needs cloudflared, a free program from Cloudflare, and it is not on PATH. "
            f"{_INSTALL.get(sys.platform, _DOWNLOAD)}, and try again. It needs no account."
        )
    try:
        return subprocess.Popen(
            [program, "tunnel", "--no-autoupdate", "--url", origin],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )
    except OSError as fault:
        fail(f"{program} cannot be run: {fault.strerror}.")


def _end_with_parent() -> None:
    """Even after `kill -9`, no tunnel should lead to whatever takes the port next."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
