"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of those."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.common import exceptions

from tests.servers import eventually

# A link leads on to the table, which is drawn again as news arrives, and covers the spot of a tap.
_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
)
_FIND = """const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.textContent.includes(words) && each.checkVisibility({ visibilityProperty: true }),
);"""
# WebKit's driver gives no console, and runs no script ahead of the page's own.
_LISTEN = """const faults = (window.faults = []);
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));"""


def _program(*names):
    """Given a driver's path, Selenium does not try to download one."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{names[0]} is not on PATH.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # It would call home, and start processes in case they are wanted.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    service = webdriver.FirefoxService(_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with _display() as display:
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    words = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def seated(browser, table, seat, size):
    """A browser that has opened a seat's link. From then on, a script error fails the test."""
    with browser() as driver:
        driver.set_window_size(**size)
        driver.get(f"{table.server.url}/t/{table.id}#{table.tokens[seat]}")
        window = Window(driver)
        window.sees("#label", seat)
        driver.execute_script(_LISTEN)
        yield window
        assert driver.execute_script("return window.faults") == []
        # One on purpose, to show that they are heard.
        driver.execute_script("window.reportError(new Error())")
        assert driver.execute_script("return window.faults")


class Window:
    """One person's browser, which takes real taps at the speed of a real clock."""

    def __init__(self, driver):
        self.driver = driver
        self._types_dice = False

    def _find(self, selector, words=""):
        return self.driver.execute_script(_FIND, selector, words)

    def _until(self, attempt, wanted):
        try:
            return eventually(attempt)
        except AssertionError:
            shown = self.driver.execute_script("return document.body.innerText")
        pytest.fail(f"There is no {wanted} on this page:\n{shown}")

    def _once_there(self, selector, words, action):
        def attempt():
            with suppress(*_NOT_YET):
                if found := self._find(selector, words):
                    action(found)
                return found

        return self._until(attempt, f"{selector} that says “{words}”")

    def sees(self, selector, words=""):
        self._once_there(selector, words, lambda element: None)

    def tap(self, selector, words=""):
        self._once_there(selector, words, lambda element: element.click())

    def type(self, selector, words):
        self._once_there(selector, "", lambda element: element.send_keys(words))

    def play(self, who, offer, *picks, dice=(), say="", rolled="", named=""):
        """Fill in someone's card and commit it. A pick is a label, or a (slot, label) pair."""
        card = f"form.move[data-name={json.dumps(who)}]:not([data-settling])"
        if self._find("#unfold:not([hidden])"):
            self.tap("#unfold")
        self._until(lambda: self._find(card) or self._find(".movers button", who), card)
        if not self._find(card):
            self.tap(".movers button", who)
        self.sees(card)
        if self._find(f"{card} .offers"):
            self.tap(f"{card} .offers .pick", offer)
        self.sees(f"{card} .commit", offer)
        for pick in picks:
            slot, label = pick if isinstance(pick, tuple) else ("", pick)
            choice = f"{card} .choice[data-key={slot}]" if slot else f"{card} .choice"
            if not self._find(f"{choice} .pick:has(:checked)", label):
                self.tap(f"{choice} .pick", label)
        for face in dice:
            self.tap(f'{card} .pick-die[data-key^="{face}/"]')
        if named:
            self.type(f"{card} .choice input[type=text]", named)
        if say:
            self.type(f"{card} textarea", say)
        if rolled:
            if not self._types_dice:
                self.tap(f"{card} .card-tools button", "More")
                self.tap(f"{card} .more button", "Use real dice")
                self._types_dice = True
            self.type(f"{card} .faces", rolled)
        self.sees(f"{card} .commit:enabled")
        is_grave = self._find(f"{card} .commit.grave")
        self.tap(f"{card} .commit:enabled")
        if is_grave:
            self.tap("dialog .primary:enabled")
