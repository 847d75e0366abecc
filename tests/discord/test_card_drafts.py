"""What a card keeps between taps and between moves, and for how long."""

from tests.discord.guilds import playing, scenario, text_of
from tests.store.hosts import in_a_loop

DECK = scenario(
    "turbopulp",
    script=["GM: set threat 9", "GM: threat Deckhand", "GM: threat Deckhand", "GM: threat Wolf"],
    rules={"real-dice": True},
)


@in_a_loop
async def test_a_roll_at_one_who_has_just_fallen_hits_no_other(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, DECK) as guild:
        ann, log = guild.ann, guild.table.log
        await ann.tap("My moves", guild.call)
        assert "[Deckhand]" in await ann.pick("Skill", "Daring")
        for line in ("Sam: roll Daring against Deckhand rolled 1 1", "GM: threat Deckhand"):
            await guild.gm.run("play", line=line)
        head = log.head
        said = await ann.tap("Roll")
        assert "“Deckhand” can no longer be picked" in said and "Still to pick: Against" in said
        assert log.head == head


@in_a_loop
async def test_a_target_stays_and_words_go_when_the_conflict_ends(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, DECK) as guild:
        ann, log = guild.ann, guild.table.log
        await ann.tap("My moves", guild.call)
        await ann.pick("Skill", "Daring")
        await ann.pick("Against", "Wolf")
        await ann.tap("Real dice…")
        await ann.fill("1 1")
        await ann.tap("Roll")
        assert log[log.head].line == "Ruth: roll Daring against Wolf"
        assert "[Wolf]" in await ann.tap("My moves", guild.call)

        await ann.tap("Narrate…")
        assert "Down, boy" in await ann.fill("Down, boy.")
        await ann.pick("Skill", "Daring")
        for line in ("GM: end won", "GM: threat Door", "GM: threat Wolf"):
            await guild.gm.run("play", line=line)
        await ann.tap("My moves", guild.call)
        card = text_of(ann.card)
        assert "[Door]" in card and "[Daring]" not in card and "Down, boy" not in card
