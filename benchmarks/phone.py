"""What a player waits for, on a throttled phone and on none. It needs Chromium.

python benchmarks/phone.py
"""

import shutil
import tempfile
import time
from statistics import median

from httpx import Client
from long_table import serving
from playwright.sync_api import Browser, Page, sync_playwright

RUNS = 7
# Lighthouse's "slow 4G" phone: 150 ms a round trip, 1.6 Mbit/s down, and a quarter of the speed.
SLOW = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750, "offline": False}
SLOWDOWN = 4
# An imitated graphics card, and each window's address bar, would take the processor from the page.
FLAGS = [
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI",
]
SCENARIO = {
    "game": "ill-harvest",
    "rules": {"foe-sheets": "veiled"},
    "characters": [
        *({"name": name, "traits": {"Grit": 4}} for name in ("Ruth", "Sam", "Pastor")),
        {"name": "Creature", "npc": True, "traits": {"Grit": 8}},
    ],
    "script": [
        "GM: conflict blood Ruth, Sam, Pastor vs Creature",
        *(f"{name}: bring Grit" for name in ("Ruth", "Sam", "Pastor", "Creature")),
    ],
}
# Notes when the story first has an entry past the present one. Both pages read the same clock.
WATCH = """() => new MutationObserver(() => (window.shown ??= Date.now()))
    .observe(document.getElementById("log"), { childList: true })"""
TAP = """() => addEventListener("click", () => (window.tapped = Date.now()), true)"""


class Phone:
    def __init__(self, browser: Browser, throttled: bool) -> None:
        self.page: Page = browser.new_page(viewport={"width": 390, "height": 800}, bypass_csp=True)
        self.received = 0
        tools = self.page.context.new_cdp_session(self.page)
        tools.send("Network.enable")
        tools.on("Network.loadingFinished", lambda sent: self._count(sent["encodedDataLength"]))
        tools.on("Network.webSocketFrameReceived", self._count_frame)
        if throttled:
            tools.send("Network.emulateNetworkConditions", SLOW)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def _count(self, size: int) -> None:
        self.received += size

    def _count_frame(self, frame: dict) -> None:
        self._count(len(frame["response"]["payloadData"]))

    def opens(self, link: str) -> tuple[float, float]:
        """Seconds and kB until the card is on the screen."""
        self.page.goto("about:blank")
        self.page.wait_for_timeout(1000)  # for the browser to finish opening its window
        self.received, start = 0, time.perf_counter()
        self.page.goto(link, wait_until="commit")
        self.page.wait_for_function("document.querySelector('form.move .pick-die')")
        return time.perf_counter() - start, self.received / 1000


def one_run(browser: Browser, http: Client, throttled: bool) -> dict[str, tuple[float, float]]:
    made = http.post("/api/tables", json=SCENARIO).json()
    table, seats = http.base_url.join(f"/t/{made['id']}"), made["seats"]
    ruth = Phone(browser, throttled)
    link = f"{table}#{seats['Ruth']}"
    found = {"a link, the first time": ruth.opens(link), "a link, again": ruth.opens(link)}

    sam = Phone(browser, throttled)  # only now, since a throttled page keeps a core busy
    sam.page.goto(f"{table}#{seats['Sam']}")
    sam.page.wait_for_selector(".figure[data-mine]")
    ruth.page.wait_for_timeout(1500)  # until both have their sockets
    ruth.page.locator(".pick-die input").first.click()
    ruth.page.wait_for_selector(".commit:enabled")
    sam.page.evaluate(WATCH)
    ruth.page.evaluate(TAP)
    sam.received = 0
    ruth.page.locator(".commit").click()
    shown = sam.page.wait_for_function("window.shown").json_value()
    waited = (shown - ruth.page.evaluate("window.tapped")) / 1000
    found["a tap, to the other phone"] = waited, sam.received / 1000
    for phone in (ruth, sam):
        phone.page.close()
    return found


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(f"{folder}/db") as http,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        runs = [[one_run(browser, http, slow) for slow in (False, True)] for _ in range(RUNS)]
    print(f"{'':<28}{'unthrottled':>12}{'throttled':>12}{'ratio':>8}{'kB':>8}")
    for what in runs[0][0]:
        free, slow = (median(run[place][what][0] for run in runs) for place in (0, 1))
        size = median(run[1][what][1] for run in runs)
        print(f"{what:<28}{free:11.2f}s{slow:11.2f}s{slow / free:8.1f}{size:8.1f}")


if __name__ == "__main__":
    main()
