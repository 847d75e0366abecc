"""Playing at the web table as a person does: by what the screen says."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

expect.set_options(timeout=20_000)


class Screen:
    """One person's browser."""

    def __init__(self, browser, server, size=PHONE, **options):
        self.origin = f"http://table.local:{server.port}"
        self.context = browser.new_context(viewport=size, base_url=self.origin, **options)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._check_local)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _check_local(self, request):
        if not request.url.startswith((self.origin, "data:")):
            self.faults.append(f"loaded {request.url}")

    def close(self):
        self.context.close()
        assert not self.faults

    def sit(self, table, seat):
        self.page.goto(f"/t/{table.id}#{table.tokens[seat]}")
        expect(self.page.locator("#board")).to_be_visible()
        return self

    def open(self, title):
        self.page.goto("/")
        self.page.get_by_role("button", name=title).click()
        expect(self.page.locator("#board")).to_be_visible()
        return self

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def card(self, who):
        name = "The GM’s moves" if who == "GM" else who
        summary = self.page.locator("> summary", has_text=re.compile(rf"^\s*(Act for )?{name}\b"))
        card = self.page.locator(".prompt", has=summary)
        if card.get_attribute("open") is None:
            card.locator("> summary").click()
        return card

    def prepare(self, who, offer, *picks, dice=(), say="", rolled="", **typed):
        """Fill in a card. A pick is a label, or a (legend, label) pair."""
        offered = self.page.locator(f'.offer[data-label="{offer}"][data-line*="{who}"]')
        expect(offered).to_be_attached()
        card = self.card(who)
        if card.locator(".offers").is_visible():
            card.locator(".offers").get_by_label(offer, exact=True).check()
        for pick in picks:
            legend, label = pick if isinstance(pick, tuple) else (None, pick)
            group = offered.get_by_role("group", name=legend, exact=True) if legend else offered
            group.get_by_label(re.compile(rf"^\s*(\d+\. )?{re.escape(label)}")).first.check()
        for face in dice:
            offered.locator(f'.pick-die input[value="{face}"]:not(:checked)').first.click()
        for kind, value in typed.items():
            offered.locator(f"input[type={kind}]").fill(str(value))
        if say:
            card.get_by_label("Narration").fill(say)
        if rolled:
            real = card.locator(".real")
            expect(real).to_be_visible()
            if real.get_attribute("open") is None:
                real.locator("summary").click()
            real.locator("input").fill(rolled)
        return card

    def commit(self, card):
        with self.page.expect_response("**/moves") as reply:
            card.locator(".commit").click()
        assert reply.value.ok, reply.value.text()
        self.sees(reply.value.json()["seq"])
        return reply.value.json()

    def do(self, *args, **more):
        return self.commit(self.prepare(*args, **more))

    def sees(self, seq):
        expect(self.page.locator(f'#log [data-seq="{seq}"]')).to_be_attached()

    def sheet(self, name):
        return self.page.locator(".sheet", has=self.page.get_by_role("heading", name=name))

    def check(self):
        """The screen fits its width, and axe finds no serious fault on it."""
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert self.page.evaluate(overflow) <= 0, f"{self.page.url} scrolls sideways"
        found = Axe().run(self.page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        assert not found.response["violations"], f"{self.page.url}: {found.generate_report()}"
