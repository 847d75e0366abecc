"""A choice as a private card: who may tap it, what it shows, and what it sends."""

from random import Random

from fracas.discord import cards
from fracas.discord.buttons import tag
from fracas.discord.card_draft import Draft, Entered
from fracas.engine.model.prompts import SomeDice, SomeOf
from fracas.engine.notation.picks import NONE, options_by_id
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit
from fracas.table.table import DICE
from fracas.table.view import View
from fracas.view.cards import card_offer
from tests.discord.guilds import FIGHTS, labels, playing, scenario, text_of
from tests.store.hosts import in_a_loop
from tests.web.visitors import visiting

FIGHT = FIGHTS["ill-harvest"]
OVERWHELMED = [
    FIGHT,
    "Wolf: bring Teeth rolled 6 6 5",
    "Ruth: bring Stubborn, Quick rolled 4 3 2",
    "Sam: bring Quick rolled 1",
    "Wolf: challenge Ruth with 6 6",
]


@in_a_loop
async def test_others_buttons_and_old_ones_are_refused_in_private(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(script=[FIGHT])) as guild:
        ann, bob = guild.ann, guild.bob
        assert "You have no seat" in await bob.tap("Move for Ruth", guild.call)
        await bob.tap("Join as Sam", guild.call)
        posts, head = guild.posts, guild.table.log.head
        assert "is for whoever plays Ruth" in await bob.tap("Move for Ruth", guild.call)
        assert "is for whoever plays Wolf" in await bob.tap("Move for Wolf", guild.call)
        assert (guild.posts, guild.table.log.head) == (posts, head)

        await ann.tap("Move for Ruth", guild.call)
        await ann.pick("Traits", "Quick")
        await ann.tap("Narrate and send…")
        await guild.gm.run("play", line="Ruth: bring Stubborn")
        posts, head = guild.posts, guild.table.log.head
        said = await ann.fill("I run.")
        assert "That button is old" in said and "> I run." in said
        assert "That button is old" in await ann.tap("Bring and roll")
        assert (guild.posts, guild.table.log.head) == (posts, head)

        await guild.gm.run("untie")
        await guild.gm.run("start", scenario="campfire")
        assert "a table that has left" in await ann.tap("Bring and roll")


@in_a_loop
async def test_a_move_goes_only_with_the_cost_that_was_shown(tmp_path, monkeypatch):
    table = scenario("turbopulp", script=[FIGHTS["turbopulp"]])
    async with playing(tmp_path, monkeypatch, table) as guild:
        ann, log = guild.ann, guild.table.log
        await ann.tap("Move for Ruth", guild.call)
        assert "Score 5 (Good)" in await ann.pick("Skill", "Daring")
        await guild.gm.run("play", line="GM: set Ruth {skills: {Daring: Poor}}")
        head = log.head
        said = await ann.tap("Roll")
        assert "This card has changed" in said and "Score 3" in said and log.head == head

        async with guild.bot_down():
            pass
        assert "This card has changed" in await ann.tap("Roll") and log.head == head
        await ann.pick("Skill", "Flair")
        await ann.tap("Roll")
        assert log[head + 1].line == "Ruth: roll Flair against Wolf"


@in_a_loop
async def test_a_grave_move_is_asked_about_twice(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(script=OVERWHELMED)) as guild:
        ann, head = guild.ann, guild.table.log.head
        assert "⚠️" in await ann.tap("Move for Ruth", guild.call)
        assert "`4` `3` `2` · Cool 3" in text_of(ann.card)
        await ann.tap("Narrate and send…")
        assert "Are you sure?" in await ann.fill("So be it.") and guild.table.log.head == head
        await ann.tap("Yes: Answer with everything")
        assert guild.table.log[head + 1].narration == "So be it."


@in_a_loop
async def test_the_tail_of_a_double_tap_sends_nothing(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario(script=OVERWHELMED)) as guild:
        ann, log, head = guild.ann, guild.table.log, guild.table.log.head
        await ann.tap("Move for Ruth", guild.call)
        assert await ann.tap("Answer with everything", seconds_later=0.3) == ""
        assert "Are you sure?" in await ann.tap("Answer with everything")
        assert (
            await ann.tap("Yes: Answer with everything", seconds_later=0.3) == ""
            and log.head == head
        )
        await ann.tap("Yes: Answer with everything")
        assert log.head == head + 1


@in_a_loop
async def test_thirty_choices_come_in_pages(tmp_path, monkeypatch):
    table = scenario(script=[FIGHT], rules={"real-dice": True})
    table["characters"][0]["traits"] = {f"Knack {n}": 1 for n in range(1, 31)}
    table["characters"] += [{"name": f"Extra {n}"} for n in range(1, 31)]
    async with playing(tmp_path, monkeypatch, table) as guild:
        ann, bob, log = guild.ann, guild.bob, guild.table.log
        assert "1 to 25 of 31" in await ann.tap("Move for Ruth", guild.call)
        await ann.pick("Traits", "Knack 2")
        await ann.tap("More…")
        assert "Ruth: bring Knack 2, Knack 30" in await ann.pick("Traits", "Knack 30")
        await ann.tap("Real dice…")
        assert "Add 1 more face" in await ann.fill("6")
        await ann.tap("Real dice…")
        await ann.fill("6 5")
        await ann.tap("Bring and roll")
        assert log[log.head].line_with_dice == "Ruth: bring Knack 2, Knack 30 rolled 6 5"

        await bob.tap("Take a character", guild.call)
        await bob.tap("More…")
        assert "You play **Extra 30**" in await bob.tap("Join as Extra 30")
        assert len(await bob.complete("sheet", "name", "")) == 25
        assert await bob.complete("sheet", "name", "a 30") == ["Extra 30"]


@in_a_loop
async def test_the_gm_types_a_name_and_a_number(tmp_path, monkeypatch):
    async with playing(tmp_path, monkeypatch, scenario("turbopulp")) as guild:
        gm, log = guild.gm, guild.table.log
        await gm.run("move")
        await gm.tap("Set the pool")
        await gm.tap("Type…")
        assert "lots" in await gm.fill("lots")
        await gm.tap("Type…")
        await gm.fill("77")
        await gm.tap("Set the pool")
        assert "Threat 77" in await guild.bob.tap("Sheets", guild.call)

        await gm.tap("My moves", guild.call)
        await gm.tap("Spend Threat")
        await gm.tap("Type…")
        await gm.fill("Fire -- and smoke")
        await gm.tap("Spend Threat")
        assert "Fire -- and smoke" in log[log.head].line and not log[log.head].narration

        await gm.tap("My moves", guild.call)
        await gm.tap("Someone else")
        assert labels(gm.card) == ["GM", "Ruth", "Sam"]
        await gm.tap("Sam")
        await gm.tap("More options")
        assert "[+2]" in await gm.pick("Modifier", "+2")


@in_a_loop
async def test_every_offer_can_be_entered_on_a_card_that_fits(game, tmp_path, monkeypatch):
    random = Random(0)
    monkeypatch.setattr(DICE, "_random", random.random)
    async with visiting(tmp_path, scenario(game, script=[FIGHTS[game]])) as gm:
        view = View(await gm.host.table(gm.table), TERMINAL)
        for _ in range(25):
            due = [each for each in view.prompts if each.who in view.game.due(view.state)]
            prompt = random.choice(due * 3 + view.prompts)
            for offer in random.sample(prompt.offers, len(prompt.offers)):
                move = offer.pick(prompt.who, random)
                draft = Draft(view, prompt, card_offer(view.state, offer), Entered(""))
                for field in draft.offer.choices:
                    if field.picked:
                        draft.entered.picks[field.slot] = []
                    if field.slot in move.arguments:
                        _enter(draft, field, offer, move.arguments[field.slot])
                assert not draft.missing
                assert draft.cost().move.line(view.state) == move.line(view.state)
                assert cards.card(draft).content_length() <= 4_000
            view = (await submit(gm.host, gm.table, TERMINAL, move)).view


def _enter(draft, field, offer, value):
    if field.options is None:
        draft.type(field, str(value))
        return
    choice, kind = offer.choices[field.slot], offer.verb.slots[field.slot]
    left, keys = {NONE: None} | options_by_id(draft.view.state, choice, kind), []
    for each in (value or [None]) if isinstance(choice, SomeOf | SomeDice) else [value]:
        del left[option := next(key for key in left if left[key] == each)]
        keys.append(tag(option))
    draft.pick(field, keys)
