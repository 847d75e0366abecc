"""A table with a marker in every secret, played at random.

`Campaign.leaks` says which markers in some text a seat has no right to. It goes by the true state
and by who was spoken to, and never asks the filter that is being tested.
"""

import json
import re
from collections import Counter, defaultdict
from itertools import count
from random import Random

from fracas.engine.notation.tokenizer import spell
from fracas.table.table import DICE
from tests.secrecy.listening import invited, token_of
from tests.table.pictures import photo

STEM = "Zq"
_MARKER = re.compile(rf"{STEM}\d{{3,}}x|\b[0-9a-f]{{32}}\b", re.IGNORECASE)  # or a picture's id
_EVERYONE = "everyone"

HEROES = {
    "ill-harvest": {"traits": {"Stubborn": 3, "Quick": 2, "Kind": 2}},
    "turbopulp": {"skills": {"Daring": "Superb", "Audacity": "Good"}, "traits": ["Lucky"]},
    "standoff": {},
}


def _foe(game, marker):
    own = {
        "ill-harvest": {"traits": {marker(): 2 for _ in range(4)}},
        "turbopulp": {"skills": {marker(): 3}, "withstands": 2},
        "standoff": {"grit": 2},
    }
    return {"npc": True, "secret": marker(), "notes": marker(), **own[game]}


class Campaign:
    """Make a table from `scenario`, `seat` its GM, and then call `step` again and again."""

    def __init__(self, game, seed, monkeypatch, sheets="veiled"):
        self.random, self._numbers = Random(seed), count(100)
        monkeypatch.setattr(DICE, "_random", Random(seed).random)
        self.game, marker = game, self.marker
        self.scenario = {
            "game": game,
            "rules": {"foe-sheets": sheets, "hints": True},
            "characters": [
                {"name": marker(), "hidden": True, **_foe(game, marker)},
                {"name": "Ruth", "secret": marker(), **HEROES[game]},
                {"name": marker(), "hidden": True, **_foe(game, marker)},
                {"name": "Tall Man", **_foe(game, marker)},
                {"name": "Doc", **HEROES[game]},
            ],
            "notebook": [{"title": marker(), "text": marker(), "private": True}],
            "scenes": [{"title": marker(), "text": marker()}],
        }
        self.seats = {}  # visitors by name, but for the GM
        self.pictures = []
        self.made = Counter()  # the moves that were accepted, by their first words
        self.lines = []
        self.replies = []  # to players' own moves: the seat, the line and the reply
        self._known = defaultdict(set)  # by seat
        self._players = {}  # seats, by the id of their character

    def marker(self):
        return f"{STEM}{next(self._numbers)}x"

    async def seat(self, gm):
        self.gm, self.table = gm, await gm.host.table(gm.table)
        for each in self.table.state.cast:
            if not each.npc:
                self.seats[each.name] = await gm.other(gm.tokens[each.name])
        self.seats["spectator"] = await invited(gm, "spectator")
        self._look()

    def leaks(self, seat, text):
        planted = {m for m in _markers(text) if m.startswith(STEM.lower()) or m in self.pictures}
        return planted - self._known[seat] - self._known[_EVERYONE]

    async def step(self):
        """One move, of the game or of a campaign. It may be refused."""
        others = [self._stage, self._edit, self._talk, self._write, self._prepare, self._undo]
        kinds = [self._play] * 8 + others + [self.random.choice([self._picture, self.join])]
        await self.random.choice(kinds)()

    async def join(self):
        """A latecomer, who gives their character the name of a hidden one if there is any."""
        guest, seat = await invited(self.gm, "guest"), f"latecomer {len(self.seats)}"
        name = next((each.name for each in self.table.state.cast if each.hidden), seat)
        reply = await guest.http.post(f"/t/{self.table.id}/join", data={"name": name})
        assert reply.status_code == 303, reply.text
        self.seats[seat] = guest
        self.lines.append(f"# {seat} makes {name}")
        self._look()

    async def _send(self, line, who=-1, tells=()):
        """Its markers are for the seats in `tells`, if it is accepted."""
        seat = self._players.get(who)
        reply = await (self.seats[seat] if seat else self.gm).move(line)
        assert reply.status_code < 500, f"{line}: {reply.text}"
        if reply.is_success:
            self.lines.append(line)
            self.made[line.split(": ")[1].split()[0]] += 1
            for each in tells:
                self._known[each] |= _markers(line.split(": ", 1)[1])
            self._look()
        if seat and reply.is_success:  # a refusal may quote its line
            self.replies.append((seat, line, reply.text))
        return reply.is_success

    def _look(self):
        """Note all that now lies in the open."""
        state = self.table.state
        there = {each.id for each in state.cast if not each.npc}
        held = {name: self.table.seat(token_of(each)) for name, each in self.seats.items()}
        self._players = {w: name for name, s in held.items() for w in s.characters if w in there}
        for each in state.characters:
            if not each.hidden:
                is_open = not each.npc or state.options.foe_sheets == "open"
                shown = each if is_open else (each.name, each.notes, each.picture)
                self._known[_EVERYONE] |= _markers(repr(shown))
        for page in self.table.log.papers.notebook:
            reader = self._players.get(page.author) if page.private else _EVERYONE
            words = page.title, re.sub("%%.*?%%", "", page.text), page.picture
            self._known[reader] |= _markers(repr(words))
            self._known[self._players.get(page.author)] |= _markers(repr(page))
        self._known[_EVERYONE] |= _markers(self.table.log.papers.backdrop)

    def _someone(self, suits=lambda each: True):
        cast = self.table.state.cast
        one = self.random.choice([each for each in cast if suits(each)] or cast)
        return one, spell(one.name)

    async def _play(self):
        state, game = self.table.state, self.table.game
        prompts = game.prompts(state)
        prompt = self.random.choice([p for p in prompts if p.who in game.due(state)] or prompts)
        usual = [offer for offer in prompt.offers if not offer.rare]
        offer = self.random.choice(usual * 3 + list(prompt.offers))
        line = offer.pick(prompt.who, self.random).whole_line(state)
        brings = offer.verb.word in ("bring", "exhaust")
        await self._send(line, prompt.who, [_EVERYONE] * brings)

    async def _stage(self):
        foe, name = self._someone(lambda each: each.npc)
        sheet = json.dumps({"hidden": True, **_foe(self.game, self.marker)})
        added = f"GM: add {self.marker()} {sheet} -- {self.marker()}"
        turned = f"GM: {'reveal' if foe.hidden else 'hide'} {name}"
        await self._send(self.random.choice([added, turned, turned]))

    async def _edit(self):
        one, name = self._someone(lambda each: each.npc or self.random.random() < 0.3)
        changes = [{key: self.marker()} for key in ("name", "notes", "secret")]
        if one.npc:
            sheet = _foe(self.game, self.marker)
            changes.append({key: sheet[key] for key in sheet if key not in ("npc", "traits")})
        line = f"GM: set {name} {json.dumps(self.random.choice(changes))}"
        lines = [line + f" -- {self.marker()}" * one.hidden]
        if one.npc and self.game == "ill-harvest":
            lines.append(f"GM: set {name} trait {self.marker()} 2")
        await self._send(self.random.choice(lines))

    async def _talk(self):
        (speaker, name), (hearer, to) = self._someone(), self._someone()
        own, theirs = self._players.get(speaker.id), self._players.get(hearer.id)
        words = self.marker()
        line, tells = self.random.choice(
            [
                (f"{name}: whisper {to} -- {words}", [own, theirs]),
                (f"{name}: throw d20 privately -- {words}", [own]),
                (f"{name}: say -- {words}", [_EVERYONE]),
            ]
        )
        if await self._send(line, speaker.id):
            for seat in tells:
                self._known[seat].add(words.lower())

    async def _write(self):
        writer, name = self._someone()
        title, text = self.marker(), f"{self.marker()} %%{self.marker()}%%"
        await self._send(f"{name}: note {title} privately -- {self.marker()}", writer.id)
        await self._send(f"{name}: note {title} -- {text}", writer.id)
        page = self.random.choice(self.table.log.papers.notebook or [None])
        if page and self.random.random() < 0.5:
            await self._send(f"GM: {self.random.choice(['share', 'discard'])} {page.title}")

    async def _prepare(self):
        title, text = self.marker(), self.marker()
        added = f"GM: add {self.marker()} {{npc: true, hidden: true}} -- {self.marker()}"
        moves, name = [added, f"GM: throw d6 privately -- {self.marker()}"], self.marker()
        script = json.dumps({"name": name, "script": moves})
        await self._send(f"GM: prepare {title} {script} -- {text}")
        if self.random.random() < 0.6 and await self._send(f"GM: run {title}"):
            self._known[_EVERYONE].update([name.lower(), text.lower()])

    async def _undo(self):
        player, name = self._someone(lambda each: each.id in self._players)
        if not await self._send(f"{name}: undo", player.id):
            await self._send(f"GM: undo {self.random.choice([1, 1, 4])}")
        if self.random.random() < 0.3:
            await self._send("GM: redo")

    async def _picture(self):
        state, papers = self.table.state, self.table.log.papers
        subjects = [each.name for each in state.cast if each.npc]
        subjects += [f"scene {each.title}" for each in papers.prepared[:1]]
        subjects += [f"page {each.title}" for each in papers.notebook[:2]]
        reply = await self.gm.http.post(
            f"/api/tables/{self.table.id}/pictures",
            params={"of": self.random.choice(subjects)},
            content=photo(size=(next(self._numbers), 9)),
        )
        self.pictures += {*re.findall(r"[0-9a-f]{32}", reply.text)} - {*self.pictures}
        self._look()


def _markers(text):
    return {each.lower() for each in _MARKER.findall(text)}
