"""Playing at the web table as a person does: by what the screen says."""

import json
import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.sizes import sized

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SETTLED = 500  # milliseconds, after which a new control no longer takes a tap for a double tap

_CLOCK = Path(__file__).with_name("clock.js")
# As text, since Playwright is slow to carry a large object.
_AUDIT = """async (runOnly) => {
  // Text that is still fading in has too little contrast.
  document.getAnimations().forEach((each) => each.finish());
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return JSON.stringify({ violations });
}"""

expect.set_options(timeout=20_000)


class Screen:
    """One person's browser."""

    def __init__(self, browser, server, size=PHONE, **options):
        self.origin = f"http://table.local:{server.port}"
        # Drawing each frame of an animation is a fifth of a move's cost.
        options.setdefault("reduced_motion", sized("reduce", "no-preference"))
        self.context = browser.new_context(viewport=size, base_url=self.origin, **options)
        self.context.add_init_script(path=_CLOCK)
        self.page = self.context.new_page()
        self.faults = []
        self.types_dice = False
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
        expect(self.page.locator("#stage")).to_be_visible()
        return self

    def open(self, title):
        self.page.goto("/")
        self.page.get_by_role("button", name=title).click()
        expect(self.page.locator("#stage")).to_be_visible()
        return self

    def wait(self, milliseconds=SETTLED):
        """Move the page's clock on, which takes no time."""
        self.page.evaluate("time => skipTime(time)", milliseconds)

    def click(self, name):
        self.wait()
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        if name in ("Invite", "Add a character", "Options"):
            self.tab("GM")
        self.page.get_by_role("link", name=name, exact=True).click()

    def tab(self, name):
        """Show a pane, unless a wide screen shows it already."""
        expect(self.page.locator("#table[data-mode] .tabs")).to_be_visible()
        if name == "Story" and self.page.locator("[data-mode=talk]").count():
            name = "Table"
        tab = self.page.locator(".tabs").get_by_role("button", name=name)
        if tab.is_visible():
            tab.click()
        return self

    def card(self, who):
        card = self.page.locator(f"form.move[data-name={json.dumps(who, ensure_ascii=False)}]")
        mover = self.page.locator(".movers button", has=self.page.get_by_text(who, exact=True))
        expect(card.or_(mover).first).to_be_attached()
        self.unfold()
        if not card.count():
            mover.click()
        self.wait()
        expect(card).not_to_have_attribute("data-settling", "")
        return card

    def unfold(self):
        """Between fights, the cards are behind a button."""
        if (button := self.page.locator("#unfold")).is_visible():
            self.wait()
            button.click()

    def send(self, text, way="Say"):
        """Type in the composer, and send it."""
        self.tab("Story").page.locator(".ways").get_by_label(way, exact=True).check()
        self.page.locator("#talk-text").fill(text)
        self.click("Send")

    def handle(self, seq, name):
        """Use one of the buttons that an entry of the story shows when it is tapped."""
        entry = self.tab("Story").page.locator(f'#log [data-seq="{seq}"]')
        entry.focus()
        self.wait()
        entry.get_by_role("button", name=name).click()

    def prepare(self, who, offer, *picks, dice=(), say="", rolled="", **typed):
        """Fill in a card. A pick is a label, or a (legend, label) pair."""
        card = self.tab("Table").card(who)
        in_hand = card.locator(".commit", has_text=re.compile(f"^{re.escape(offer)}$"))
        chip = card.locator(".offers").get_by_label(offer, exact=True)
        if chip.count():
            chip.check()
            self.wait()
        elif not in_hand.count():
            self.more(card, offer)
        expect(in_hand).to_be_visible()
        choices = card.locator(".choices")
        for pick in picks:
            legend, label = pick if isinstance(pick, tuple) else (None, pick)
            group = choices.get_by_role("group", name=legend, exact=True) if legend else choices
            box = group.get_by_label(re.compile(rf"^\s*(\d+\. )?{re.escape(label)}")).first
            if not box.is_checked():
                box.click()
        for face in dice:
            choices.locator(f'.pick-die input[value^="{face}/"]:not(:checked)').first.click()
        for kind, value in typed.items():
            choices.locator(f"input[type={kind}]:not(.faces)").fill(str(value))
        if say:
            card.get_by_label("Narration").fill(say)
        if rolled:
            if not self.types_dice:
                self.more(card, "Use real dice")
                self.types_dice = True
            card.locator(".faces").fill(rolled)
        return card

    def more(self, card, name):
        if not card.locator(".more").count():
            card.get_by_role("button", name="More", exact=True).click()
            self.wait()
        card.locator(".more").get_by_role("button", name=name, exact=True).click()
        self.wait()

    def agree(self):
        agree = self.page.locator("dialog .primary")
        expect(agree).to_be_visible()
        self.wait()
        agree.click()

    def commit(self, card):
        commit = card.locator(".commit")
        self.wait()
        expect(commit).to_be_enabled()
        is_grave = "grave" in commit.get_attribute("class")
        with self.page.expect_response("**/moves") as reply:
            commit.click()
            if is_grave:
                self.agree()
        assert reply.value.ok, reply.value.text()
        self.sees(reply.value.json()["seq"])
        state = reply.value.url.removesuffix("/moves").replace("/t/", "/api/tables/")
        return json.loads(self.page.evaluate("async url => (await fetch(url)).text()", state))

    def do(self, *args, **more):
        return self.commit(self.prepare(*args, **more))

    def sees(self, seq):
        expect(self.page.locator(f'#log [data-seq="{seq}"]')).to_be_attached()

    def sheet(self, name):
        return self.page.locator(".sheet", has=self.page.locator("h3", has_text=name))

    def figure(self, name):
        return self.page.locator(f'.figure[data-name="{name}"]')

    def check(self):
        """The screen fits its width, and axe finds no serious fault on it."""
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert self.page.evaluate(overflow) <= 0, f"{self.page.url} scrolls sideways"
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        found = AxeResults(json.loads(self.page.evaluate(_AUDIT, WCAG)))
        assert not found.response["violations"], f"{self.page.url}: {found.generate_report()}"
