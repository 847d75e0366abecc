"""Arabic and Hebrew on every page that tells the story, and in the cards."""

from playwright.sync_api import expect

SARAH, OMAR, TRAIT, SAID = "שרה", "عمر", "עקשנית", "שלום, Tom!"
LOOSE = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const loose = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (/[\\u0590-\\u06ff]/.test(data) && !parentElement.closest("bdi")) loose.push(data);
  }
  return loose;
}"""


def test_every_name_is_isolated_and_a_card_still_plays(screens, shared_server):
    cast = [{"name": name, "traits": {TRAIT: 2}, "notes": SAID} for name in (SARAH, OMAR)]
    table = shared_server.table({"game": "ill-harvest", "characters": cast})
    table.play(f"GM: conflict cool {SARAH} vs {OMAR} -- {SAID}")
    sarah = screens(shared_server).sit(table, SARAH)
    card = sarah.card(SARAH)
    card.get_by_label(TRAIT).check()
    assert sarah.page.evaluate(LOOSE) == []
    sarah.commit(card)
    table.play(f"{OMAR}: say -- {SAID}?")
    expect(sarah.page.locator(".said bdi")).to_have_text([OMAR, f"{SAID}?"])
    expect(sarah.page.locator(".lately bdi").first).to_have_text(SARAH)
    assert len(table.state()["characters"][SARAH]["active"]) == 2
    for path in ("", "/recap", "/sheets"):
        sarah.page.goto(f"/t/{table.id}{path}")
        expect(sarah.page.locator("bdi", has_text=SAID).first).to_have_text(SAID)
        assert sarah.page.evaluate(LOOSE) == []
