"""On a phone, a double tap on any control of a card does what one tap does."""

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, DUEL, PULP, TOWN
from tests.sizes import sized

GAP = 300  # milliseconds between the taps, by a clock that stands still otherwise
PAUSE = 1000

WON = DUEL | {"script": [*DUEL["script"], "Tall Man: yield"]}
FIGHT = PULP | {"script": ["GM: threat Baron", "GM: threat Door"]}
HARMED = PULP | {"script": ["GM: threat Baron", "GM: harm Mara"]}
MISSED = PULP | {"script": ["GM: threat Baron", "Ivo: roll Audacity against Baron rolled 9 9"]}

# A preview may move the card's controls, so the second tap waits for it.
WATCH_PREVIEWS = """{
  const ask = fetch;
  window.previews = [];
  window.fetch = (url, options) => {
    const reply = ask(url, options);
    if (url.endsWith("/preview")) previews.push(reply.then((each) => each.clone().text()));
    return reply;
  };
}"""
ON_SCREEN = """async () => {
  await Promise.allSettled(previews);
  await new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  return {
    tab: document.getElementById("table").dataset.tab,
    asking: document.querySelector("dialog[open] h2")?.textContent,
    card: [...document.querySelectorAll("#move-panel :is(.ask, .commit, [aria-pressed=true])")]
      .map((each) => each.textContent),
    picked: [...document.querySelectorAll("#move-panel :checked")].map((each) => each.value),
    folds: document.querySelectorAll("#move-panel [aria-expanded=true]").length,
    typing: document.activeElement.matches("textarea"),
  };
}"""


class Phone:
    def __init__(self, screens, server, scenario, seat):
        self.table = server.table(scenario)
        self.screen = screens(server, has_touch=True, is_mobile=True, reduced_motion="reduce")
        self.page, self.sent = self.screen.page, []
        self.page.add_init_script(WATCH_PREVIEWS)
        self.page.route("**/hint", lambda route: route.fulfill(json=["Play low. " * 20]))
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)
        self.screen.sit(self.table, seat)
        self.page.on("request", lambda each: each.url.endswith("/moves") and self.sent.append(each))
        expect(self.page.locator("form.move")).to_be_attached()
        if self.page.locator("#unfold").is_visible():
            self.double_tap(self.page.locator("#unfold"))
        expect(self.page.locator("form.move")).to_be_visible()

    def tap(self, control):
        """Gives the spot."""
        self.page.clock.run_for(PAUSE)
        control.evaluate("each => each.scrollIntoView({ block: 'nearest', inline: 'nearest' })")
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*spot)
        return spot

    def tap_again(self, spot):
        """The second tap is a little off, and must change nothing."""
        self.page.clock.run_for(GAP)
        before = self.page.evaluate(ON_SCREEN), len(self.sent)
        self.page.touchscreen.tap(spot[0] + 6, spot[1] - 6)
        assert (self.page.evaluate(ON_SCREEN), len(self.sent)) == before

    def double_tap(self, control):
        self.tap_again(self.tap(control))

    def double_tap_every_control(self):
        """Each kind of move, by its chip or from under More, and then each of its picks."""
        offers = self.page.locator(".offers .pick").all_inner_texts()
        self._double_tap_picks()
        for label in offers:
            self.double_tap(self.page.locator(".offers .pick").get_by_text(label, exact=True))
            self._double_tap_picks()
        more, under = self.page.locator("[data-do=more]"), self.page.locator(".more button")
        place = 0
        while more.count():
            self.double_tap(more)
            if place >= under.count():
                break
            self.double_tap(under.nth(place))
            self._double_tap_picks()
            place += 1
        for others in ("[data-do=hint]", ".movers button"):
            for button in self.page.locator(others).all():
                self.double_tap(button)

    def _double_tap_picks(self):
        for choice in self.page.locator(".choice:visible").all():
            picks = choice.locator(".pick, .pick-die, [data-fill]")
            if picks.count():
                self.double_tap(picks.last)


@pytest.mark.parametrize(
    ("scenario", "seat", "taps"),
    [
        (CHALLENGED, "Ruth", ["More", "Exhaust for a Trait"]),
        pytest.param(WON, "Ruth", ["Spare"], marks=pytest.mark.slow),
        pytest.param(TOWN, "GM", ["New scene"], marks=pytest.mark.slow),
    ],
    ids=["exhaust", "spare", "scene"],
)
def test_a_double_tap_on_an_offer_does_not_commit_it(screens, shared_server, scenario, seat, taps):
    phone = Phone(screens, shared_server, scenario, seat)
    for label in taps:
        phone.double_tap(phone.page.locator("#move-panel").get_by_text(label, exact=True))
    expect(phone.page.locator(".commit")).to_have_text(taps[-1])
    expect(phone.page.locator(".commit")).to_be_enabled()
    assert phone.sent == []


def test_a_double_tap_on_answer_does_not_land_on_undo(screens, shared_server):
    script = [*DUEL["script"], "GM: join Doc with Ruth", "Doc: bring Steady Hands rolled 3 3"]
    script += ["GM: order Tall Man, Doc, Ruth", "Tall Man: challenge Ruth with 5"]
    phone = Phone(screens, shared_server, DUEL | {"script": script}, "Ruth")
    for die in ("4/1", "1/1"):
        phone.double_tap(phone.page.locator(f'.pick-die[data-key="{die}"]'))
    phone.page.clock.run_for(PAUSE)
    expect(phone.page.locator(".commit")).to_be_enabled()
    spot = phone.tap(phone.page.locator(".commit"))
    expect(phone.page.locator(".idle [data-do=undo]")).to_be_visible()
    phone.tap_again(spot)
    assert len(phone.sent) == 1

    phone.tap(phone.page.locator("[data-do=undo]"))
    expect(phone.page.get_by_role("dialog")).to_contain_text("Take this back?")


@pytest.mark.slow
def test_quick_taps_on_two_dice_or_on_one_stepper_all_count(screens, shared_server):
    phone = Phone(screens, shared_server, CHALLENGED, "Ruth")
    phone.page.clock.run_for(PAUSE)
    for die in phone.page.locator(".pick-die").all():
        die.tap()
    expect(phone.page.locator(".pick-die :checked")).to_have_count(3)

    phone = Phone(screens, shared_server, FIGHT, "Mara")
    phone.tap(phone.page.locator("[data-do=more]"))
    phone.tap(phone.page.locator("[data-do=minor]"))
    spot = phone.tap(phone.page.get_by_label("One more"))
    phone.page.touchscreen.tap(*spot)
    expect(phone.page.locator("#move-panel [type=number]")).to_have_value("2")


POSITIONS = {
    "between-fights": (TOWN, "GM"),
    "bring": (DUEL | {"script": DUEL["script"][:1]}, "Ruth"),
    "turn": (DUEL | {"script": [*DUEL["script"], "Tall Man: pass"]}, "Ruth"),
    "answer": (CHALLENGED | {"rules": {"hints": True}}, "Ruth"),
    "spoils": (WON, "Ruth"),
    "roll": (FIGHT, "Mara"),
    "trait": (MISSED, "Ivo"),
    "mark": (HARMED, "Mara"),
    "threat": (FIGHT, "GM"),
}


@pytest.mark.parametrize("position", sized(["answer"], POSITIONS))
def test_a_double_tap_on_any_control_is_one_tap(screens, shared_server, position):
    phone = Phone(screens, shared_server, *POSITIONS[position])
    phone.double_tap_every_control()
    assert phone.sent == []
