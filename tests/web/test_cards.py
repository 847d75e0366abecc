"""A card belongs to the one who is making its choice, whatever others and the network do."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.casts import CHALLENGED, DUEL, PULP

FIGHT = PULP | {
    "real-dice": True,
    "script": ["GM: threat Baron", "GM: threat Door", "GM: threat Fire"],
}
DRAFT = """card => ({
  picks: [...card.querySelectorAll(":checked")].map((input) => input.value),
  typed: [...card.querySelectorAll("textarea, [type=text], [type=number]")].map((b) => b.value),
  folds: [...card.querySelectorAll("[aria-expanded=true]")].map((fold) => fold.textContent),
  focus: [document.activeElement.name, document.activeElement.selectionStart],
  scroll: [scrollY, card.querySelector(".choices").scrollTop,
    card.closest("#move-panel").scrollTop],
})"""


def made(table, word):
    return sum(f": {word}" in entry["line"] for entry in table.log())


def slow(screen, milliseconds):
    network = screen.context.new_cdp_session(screen.page)
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", unlimited | {"latency": milliseconds})


def drop_replies(screen, count):
    """The move reaches the table, and its reply never comes back."""

    def drop(route):
        request = route.request
        url = request.url.replace("table.local", "127.0.0.1")
        headers = request.all_headers() | {"origin": url.split("/t/")[0]}
        headers.pop("host", None)
        assert route.fetch(url=url, headers=headers).ok
        route.abort()

    screen.page.route("**/moves", drop, times=count)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.slow
def test_a_draft_is_unchanged_by_a_second_seats_random_moves(screens, shared_server):
    script = [*FIGHT["script"], "GM: rule foe-sheets open", "GM: set Baron withstands 50"]
    table = shared_server.table(FIGHT | {"script": script})
    mara = screens(shared_server, size={"width": 360, "height": 560}).sit(table, "Mara")
    card = mara.prepare("Mara", "Roll", "Fire", "Ferocity", rolled="3 4")
    mara.more(card, "Modifier, Risking")
    mara.click("One more")
    card.get_by_role("button", name="More", exact=True).click()
    card.get_by_label("Narration").fill("I go through the flames")
    card.get_by_label("Narration").evaluate("box => box.setSelectionRange(2, 2)")
    card.locator(".choices").evaluate("choices => choices.scrollTop = 30")
    before = card.evaluate(DRAFT)
    assert before["scroll"][1] == 30
    slow(mara, 80)

    random, kinds = Random(7), set()
    for _ in range(30):
        lines = {
            "trait": ["Ivo: accept", "Ivo: use Tinkerer"],
            "mark": ["Ivo: mark Hurt", "Ivo: mark Maimed"],
            None: [
                f"Ivo: roll Audacity against Baron rolled 1 {random.randint(1, 10)}",
                "Ivo: test Flair rolled 9 9",
                "Ivo: say -- Look out!",
                "GM: set Ivo conditions none",
                "GM: threat Guard",
            ],
        }[table.state()["waiting"].get("Ivo")]
        reply = table.move(line := random.choice(lines))
        if reply.status_code != 200:
            reply = table.move("GM: undo")
        kinds |= set(reply.json()["waiting"].values())
        mara.sees(reply.json()["seq"])
        assert card.evaluate(DRAFT) == before, line
    assert "trait" in kinds


@pytest.mark.slow
def test_a_pick_made_illegal_is_cleared_and_the_card_says_why(screens, shared_server):
    table = shared_server.table(FIGHT)
    mara, ivo = (screens(shared_server).sit(table, name) for name in ("Mara", "Ivo"))
    card = mara.prepare("Mara", "Roll", "Ferocity", say="I kick it.")
    mara.figure("Door").get_by_role("button").click()
    expect(card.get_by_label("Door")).to_be_checked()
    ivo.do("Ivo", "Roll", "Door", "Audacity", rolled="1 1")

    expect(card.locator(".notice")).to_have_text(re.compile("“Door” can no longer be picked.*Door"))
    expect(card.locator(".aimed :checked")).to_have_count(0)
    expect(card.locator(".commit")).to_be_disabled()
    expect(card.get_by_label("Ferocity")).to_be_checked()
    mara.prepare("Mara", "Roll", "Fire")
    expect(card.locator(".notice")).to_be_empty()


@pytest.mark.slow
def test_drafts_outlast_an_interruption_and_a_reload(screens, shared_server):
    table = shared_server.table(FIGHT)
    gm, mara = (screens(shared_server).sit(table, name) for name in ("GM", "Mara"))
    spending = gm.prepare("GM", "Spend Threat", text="A falling spar")
    mara.prepare("Mara", "Roll", "Fire", "Ferocity", say="Through it!")
    table.play("Ivo: test Flair rolled 9 9")
    expect(spending).to_contain_text("Waiting for Ivo")
    expect(spending.locator(".commit")).to_be_disabled()
    expect(spending.locator("[type=text]")).to_be_focused()
    table.play("Ivo: accept", "GM: harm Mara")
    mara.do("Mara", "Mark", "Hurt")
    assert table.log()[-1]["narration"] == ""
    mara.page.reload()

    mara.commit(mara.card("Mara"))
    assert "against Fire" in table.log()[-1]["line"]
    assert table.log()[-1]["narration"] == "Through it!"
    table.play("GM: undo")
    assert "A falling spar" in gm.commit(spending)["obstacles"]


def test_a_double_tap_does_not_play_the_next_card(screens, shared_server):
    script = [*DUEL["script"], "GM: set Ruth active 1", "Tall Man: challenge Ruth with 6 5"]
    table = shared_server.table(DUEL | {"real-dice": True, "script": script})
    ruth = screens(shared_server).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Exhaust for a Trait", rolled="11")
    expect(card.locator(".commit")).to_be_enabled()
    spot = middle(card.locator(".commit"))
    # The second tap comes just as the next card, which needs no pick, has appeared.
    ruth.page.evaluate(
        """([x, y]) => new MutationObserver((_, observer) => {
          const commit = document.querySelector(".commit");
          if (commit?.textContent !== "Answer with everything") return;
          observer.disconnect();
          window.wasOpen = !commit.disabled || document.elementFromPoint(x, y) === commit;
        }).observe(document.body, { subtree: true, childList: true, characterData: true })""",
        spot,
    )
    ruth.page.mouse.dblclick(*spot, delay=60)
    expect(card.locator(".commit")).to_have_text("Answer with everything")
    expect(card.locator(".commit")).to_be_enabled()
    assert ruth.page.evaluate("wasOpen") is False
    assert (made(table, "exhaust"), made(table, "answer")) == (1, 0)


def test_a_tap_commits_only_the_card_that_was_there_when_it_began(screens, shared_server):
    spent = ["GM: set Ruth active 1", "GM: set Ruth breath 1/1", "GM: set Ruth traits Stubborn 3"]
    script = [*DUEL["script"], *spent, "Tall Man: challenge Ruth with 2"]
    table = shared_server.table(DUEL | {"script": script})
    ruth = screens(shared_server).sit(table, "Ruth")
    commit = ruth.card("Ruth").locator(".commit")
    expect(commit).to_be_enabled()
    sent = []
    ruth.page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    ruth.page.mouse.move(*middle(commit))
    ruth.page.mouse.down()
    table.play("GM: undo")
    ruth.sees(table.play("Tall Man: challenge Ruth with 6 5")["seq"])
    expect(commit).to_be_enabled()
    ruth.page.mouse.up()
    ruth.sees(table.play("GM: say -- Well?")["seq"])
    assert (sent, ruth.page.locator("dialog").count()) == ([], 0)


def test_a_roll_whose_replies_are_lost_is_made_once(screens, shared_server):
    table = shared_server.table(FIGHT)
    mara = screens(shared_server).sit(table, "Mara")
    card = mara.prepare("Mara", "Roll", "Ferocity", rolled="1 1")
    drop_replies(mara, 2)
    card.locator(".commit").click()
    expect(card.locator(".refusal")).to_contain_text("will be made once")
    expect(card.locator(".commit")).to_be_disabled()
    mara.page.reload()
    expect(card.locator(".commit")).to_have_text("Roll")
    expect(card.locator(".refusal")).to_be_empty()
    expect(card.get_by_label("Ferocity")).not_to_be_checked()
    assert made(table, "roll") == 1


@pytest.mark.slow
def test_a_move_made_offline_goes_when_the_line_is_back(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    ruth = screens(shared_server).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Answer", dice=[4, 1], say="I duck.")
    expect(card.locator(".commit")).to_be_enabled()
    ruth.context.set_offline(True)
    expect(ruth.page.locator("#offline")).to_be_visible()
    card.locator(".commit").click()
    expect(card.locator(".refusal")).to_contain_text("cannot be reached")
    ruth.context.set_offline(False)
    expect(card.locator(".commit")).to_have_text("Challenge")
    expect(ruth.page.get_by_text("cannot be reached")).to_have_count(0)
    assert table.log()[-1]["narration"] == "I duck."


@pytest.mark.slow
def test_typed_dice_cannot_be_folded_away_and_do_not_outstay_their_card(screens, shared_server):
    table = shared_server.table(DUEL | {"real-dice": True, "script": DUEL["script"][:2]})
    ruth = screens(shared_server).sit(table, "Ruth")
    card = ruth.prepare("Ruth", "Bring and roll", "Stubborn", "Back Roads", rolled="654 32")
    ruth.more(card, "Use real dice")
    expect(card.locator(".faces")).to_have_value("654 32")
    ruth.more(card, "Use real dice")
    assert ruth.commit(card)["characters"]["Ruth"]["active"] == [6, 5, 4, 3, 2]
    table.play("Tall Man: pass")
    expect(ruth.prepare("Ruth", "Challenge", dice=[6]).locator(".commit")).to_be_enabled()
    expect(card.locator(".real")).to_have_count(0)


def test_a_killing_move_is_not_picked_for_you_and_asks_once_more(screens, shared_server):
    script = [*DUEL["script"], "Tall Man: yield", "GM: set Tall Man blood 1/3"]
    table = shared_server.table(DUEL | {"rules": {"foe-sheets": "open"}, "script": script})
    ruth = screens(shared_server).sit(table, "Ruth")
    slow(ruth, 200)
    card = ruth.card("Ruth")
    expect(card.locator(":checked, .commit")).to_have_count(0)
    ruth.prepare("Ruth", "Injure").locator(".commit").click()
    expect(ruth.page.get_by_role("dialog")).to_contain_text("kills Tall Man")
    ruth.check()
    ruth.click("Go back")
    assert made(table, "injure") == 0
    assert ruth.commit(card)["characters"]["Tall Man"]["status"] == "dead"


@pytest.mark.slow
def test_narration_never_becomes_a_name(screens, shared_server):
    table = shared_server.table(PULP | {"script": ["GM: harm Mara"]})
    mara = screens(shared_server).sit(table, "Mara")
    card = mara.prepare("Mara", "Mark", "Hurt", say="I reel back.")
    expect(card.locator("[type=text]")).to_have_count(0)
    mara.prepare("Mara", "Mark", "Intervention")
    expect(card.locator(".commit")).to_be_disabled()
    mara.do("Mara", "Mark", text="The Red Sashes")
    expect(mara.sheet("Mara")).to_contain_text("The Red Sashes")
    expect(mara.sheet("Mara")).not_to_contain_text("reel")


@pytest.mark.slow
def test_an_untouched_number_follows_the_table(screens, shared_server):
    table = shared_server.table(FIGHT)
    card = screens(shared_server).sit(table, "GM").prepare("GM", "Set the pool")
    pool = table.play("GM: threat Guard")["threat"]
    expect(card.locator("[type=number]")).to_have_value(str(pool))


@pytest.mark.slow
def test_undo_says_what_it_will_undo_and_others_are_told(screens, shared_server):
    table = shared_server.table(CHALLENGED)
    ruth, doc = (screens(shared_server).sit(table, name) for name in ("Ruth", "Doc"))
    ruth.do("Ruth", "Answer", dice=[4, 1])
    ruth.card("Ruth")
    ruth.click("Undo")
    expect(ruth.page.get_by_role("dialog")).to_contain_text("Ruth Answered with 4 1")
    ruth.agree()
    expect(doc.page.locator(".latest")).to_contain_text(re.compile("took back.*Answered"))
