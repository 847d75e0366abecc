"""Take the manual's screenshots, by following its two guides in Chromium.

From the top of a clone, with the `dev` extra and Chromium: python -m docs.images.take
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, expect

from tests.chromium import WHOLE_BROWSERS, Chromium
from tests.servers import Server
from tests.web.screens import Screen

PHONE = {"width": 390, "height": 780}
LAPTOP = {"width": 1200, "height": 780}
GAP = 16  # pixels round each screen
GROUND = "#2b1f38"
WIDEST = 1600
LARGEST_FILE = 120_000
# The dice are given, so that every run has the same fight.
OPENING_ROLLS = [
    "Mrs Dunphy: bring Only Being Neighbourly, Sure of Her Facts rolled 5 4 3 2 1",
    "The Forgetting: bring It Hardly Matters rolled 6 3 2",
    "Doc Okafor: bring Steady Hands rolled 5 3 3",
    "Ruth: bring Stubborn, Knows Every Back Road rolled 6 4 2 1",
]


def shoot(screen: Screen) -> Image.Image:
    screen.page.mouse.move(0, 0)
    screen.page.evaluate("document.activeElement.blur()")
    screen.page.wait_for_timeout(700)  # for pictures, and for the others' last moves
    return Image.open(io.BytesIO(screen.page.screenshot()))


def save(name: str, *shots: Image.Image) -> None:
    """Write the screens side by side, as one picture."""
    width = GAP + sum(shot.width + GAP for shot in shots)
    picture = Image.new("RGB", (width, shots[0].height + 2 * GAP), GROUND)
    left = GAP
    for shot in shots:
        picture.paste(shot, (left, GAP))
        left += shot.width + GAP
    picture.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
    file = Path(__file__).with_name(f"{name}.webp")
    picture.save(file, quality=76, method=6)
    assert file.stat().st_size < LARGEST_FILE, f"{file} is too large"


def type_move(gm: Screen, move: str) -> None:
    gm.send(f"/{move}")
    expect(gm.page.locator("#talk-text")).to_have_value("")


def invitation(gm: Screen) -> str:
    gm.follow("Get the link")
    link = gm.page.get_by_role("textbox", name="Invitation link").input_value()
    gm.follow("Go to the table")
    return link


def take_ready_made(player: Screen, link: str, person: str, character: str) -> None:
    player.page.goto(link)
    player.page.get_by_label("What do your friends call you?").fill(person)
    player.page.get_by_text("In a hurry?").click()
    player.click(f"Play {character}")
    expect(player.page.locator("#stage")).to_be_visible()


def shoot_a_turbopulp_roll(browser: Browser, server: Server) -> Image.Image:
    gm, ivo, mara = (Screen(browser, server, size) for size in (LAPTOP, PHONE, PHONE))
    link = invitation(gm.open("Open The Sky Reliquary"))
    take_ready_made(ivo, link, "Tom", "Ivo Brandt")
    take_ready_made(mara, link, "Priya", "Mara Quill")
    type_move(gm, "GM: run The mooring mast")
    type_move(gm, "Mara Quill: roll Ferocity against The Bosun rolled 4 2 -- I go up feet first.")
    ivo.prepare("Ivo Brandt", "Roll", "The Rising Gangway", "Tinkering", say="I jam the winch.")
    shot = shoot(ivo)
    for screen in (gm, ivo, mara):
        screen.close()
    return shot


def gather(gm: Screen, ruth: Screen, doc: Screen, link: str) -> None:
    """Seat two players, accept their characters, and talk through the first scene."""
    save("invite", shoot(gm.tab("GM")))

    ruth.page.goto(link)
    expect(ruth.page.get_by_role("link", name="Join in")).to_be_visible()
    invited = shoot(ruth)
    ruth.follow("Join in")
    ruth.page.get_by_label("What do your friends call you?").fill("Priya")
    ruth.page.get_by_role("textbox", name="Name", exact=True).fill("Ruth")
    for trait in ("Knows Every Back Road", "Stubborn", "Lies Easily"):
        ruth.click(trait)
    ruth.page.locator("#make").evaluate("form => form.scrollIntoView()")
    making = shoot(ruth)
    ruth.click("Join the table")
    take_ready_made(doc, link, "Tom", "Doc Okafor")

    gm.click("2 drafts to accept")
    save("drafts", shoot(gm))
    gm.click("Accept Ruth")
    gm.click("Accept Doc Okafor")

    gm.click("First scene: The mailbag")
    ruth.send("I carried the mail for twenty years. There is no Alma Reese.")
    doc.send("*holds the envelope up to the light*")
    gm.page.locator(".ways").get_by_label("Whisper").check()
    gm.page.get_by_role("group", name="Who hears").get_by_label("Ruth").check()
    gm.send("The handwriting is your own.", "Whisper")
    save("talk", shoot(gm.tab("GM")))
    save("joining", invited, making, shoot(ruth))


def fight(gm: Screen, ruth: Screen, turbopulp: Image.Image) -> None:
    """Play one exchange, take it back and put it back, and end the fight."""
    gm.click("Next scene: Dead letter")
    ruth.prepare("Ruth", "Bring and roll", "Knows Every Back Road", "Stubborn")
    bringing = shoot(ruth)
    for move in OPENING_ROLLS:
        type_move(gm, move)

    words = "Nobody lives here, dear. Give it to me."
    card = gm.tab("Cast").prepare("Mrs Dunphy", "Challenge", "Ruth", dice=[5, 3], say=words)
    save("fight", shoot(gm))
    gm.commit(card)
    card = ruth.prepare("Ruth", "Answer", dice=[6, 2], say="Then whose stove is that?")
    answering = shoot(ruth)
    save("cards", bringing, answering, turbopulp)
    save("table", answering, shoot(gm), turbopulp)
    ruth.commit(card)

    gm.click("Undo")
    gm.click("Take it back")
    expect(ruth.page.get_by_text("Answer the 8.").first).to_be_visible()
    gm.card("Ruth")
    gm.page.locator("#redo button").click()
    gm.agree()
    expect(ruth.page.get_by_text("Waiting for The Forgetting").first).to_be_visible()
    gm.do("GM", "End the conflict", "Ruth")
    ruth.do("Ruth", "Spare")


def next_week(gm: Screen, ruth: Screen, link: str) -> None:
    """Come back by the invitation, begin an episode, and prepare a scene."""
    ruth.page.goto("about:blank")
    ruth.page.goto(link)
    expect(ruth.page.get_by_placeholder("Speak or act as Ruth")).to_be_visible()
    gm.tab("GM").click("Begin Episode 2")
    previously = shoot(ruth)
    gm.click("Play on")
    gm.tab("GM").follow("Prepare a scene")
    gm.page.get_by_label("Title", exact=True).fill("The school")
    text = "The register lies open on the desk. Somebody has been rubbing out names."
    gm.page.get_by_label("Text to read out").fill(text)
    gm.page.get_by_label("The Hired Man").first.check()
    gm.page.evaluate("scrollTo(0, 0)")
    gm.page.set_viewport_size(PHONE | {"width": 796})
    save("next-week", shoot(gm), previously)
    gm.click("Save the scene")
    expect(gm.page.get_by_role("button", name="Start The school")).to_be_visible()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "fracas.db"), afresh=True) as server,
        Chromium() as chromium,
        chromium.lent("chromium-headless-shell", *WHOLE_BROWSERS) as browser,
    ):
        turbopulp = shoot_a_turbopulp_roll(browser, server)
        gm, ruth, doc = (Screen(browser, server, size) for size in (LAPTOP, PHONE, PHONE))
        link = invitation(gm.open("Open Harlan Crossing"))
        gather(gm, ruth, doc, link)
        fight(gm, ruth, turbopulp)
        next_week(gm, ruth, link)
        for screen in (gm, ruth, doc):
            screen.close()


if __name__ == "__main__":
    main()
