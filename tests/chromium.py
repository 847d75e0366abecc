"""One Chromium for all the tests of a process. Each test opens contexts of its own in it."""

import asyncio
import os
import shutil
from contextlib import contextmanager

import pytest

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = [
    # table.local stands for a home network: plain HTTP, and not localhost.
    "--host-resolver-rules=MAP table.local 127.0.0.1",
    "--no-proxy-server",
    # An imitated graphics card, and each window's address bar, cost more than the pages do.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "SpareRendererForSitePerProcess,RenderDocument,PaintHolding,HttpsUpgrades",
]


class Chromium:
    def __enter__(self):
        from playwright.sync_api import sync_playwright

        self._playwright, self._started = sync_playwright().start(), {}
        self._loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        return self

    def __exit__(self, *fault):
        with self._in_its_loop():
            self._playwright.stop()

    @contextmanager
    def _in_its_loop(self):
        """Playwright needs its loop marked as running, which would stop a later `asyncio.run`."""
        asyncio._set_running_loop(self._loop)
        try:
            yield
        finally:
            asyncio._set_running_loop(None)

    @contextmanager
    def lent(self, *programs):
        """The first of these that is on PATH, running."""
        path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, programs)), None)
        if not path:
            pytest.skip("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
        with self._in_its_loop():
            if not (path in self._started and self._started[path].is_connected()):
                launch = self._playwright.chromium.launch
                self._started[path] = launch(executable_path=path, args=_FLAGS)
            yield self._started[path]
