"""A simulated Discord server with the bot in it, and people who tap what they are shown."""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import pairwise
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import simcord

from fracas.discord.bot import Bot
from fracas.discord.channels import PERMISSIONS, Server
from fracas.engine.model.prompts import SomeDice, SomeOf
from fracas.engine.model.refusal import Refusal
from fracas.scenario.files import ScenarioError
from fracas.table.table import DICE
from tests.discord import rules
from tests.web.visitors import visiting

SERVER = Server("http://localhost", "the bot's token")

HEROES = {
    "ill-harvest": {"blood": 1, "traits": {"Stubborn": 2, "Quick": 1}},
    "turbopulp": {"skills": {"Daring": "Good"}},
    "standoff": {"grit": 1},
}
REAL_TIME = SimpleNamespace(monotonic=time.monotonic, time=lambda: time.time())
FOES = {
    "ill-harvest": {"blood": 1, "traits": {"Teeth": 3}},
    "turbopulp": {"skills": {"Teeth": 3}, "withstands": 3},
    "standoff": {"grit": 1},
}
FIGHTS = {
    "ill-harvest": "GM: conflict blood Wolf vs Ruth, Sam -- Who sees the morning?",
    "turbopulp": "GM: threat Wolf",
    "standoff": "GM: standoff",
}


def scenario(name="ill-harvest", **more):
    cast = [{"name": each, **HEROES[name]} for each in ("Ruth", "Sam")]
    return {
        "game": name,
        "characters": [*cast, {"name": "Wolf", "npc": True, **FOES[name]}],
        **more,
    }


class Lab:
    """It works in this process."""

    async def run(self, job, *arguments):
        return job(*arguments)


@asynccontextmanager
async def in_discord(host, server=SERVER, lab=None):
    def new_bot():
        return Bot(host, lab or Lab(), server)

    async with AsyncExitStack() as stack:
        # simcord gives the bot's tasks a clock of its own. By that one, a table would seem long
        # idle, and a write's deadline long past.
        stack.enter_context(patch("fracas.table.host.time", REAL_TIME))
        stack.enter_context(rules.enforced())
        running = simcord.run(new_bot(), settle_timeout=60, check_errors=False)
        env = await stack.enter_async_context(running)
        guild = Guild(env, host, new_bot)
        await env.settle()
        try:
            yield guild
        finally:
            env.bot.poster.close()
        # simcord counts a refusal among the errors, though the bot has answered it.
        assert [e for e in env.errors if not isinstance(e.__cause__, Refusal | ScenarioError)] == []


@asynccontextmanager
async def playing(tmp_path, monkeypatch, scenario, seed=0):
    """The GM has started a table from a file, and Ann has taken Ruth. `web` is a new browser."""
    monkeypatch.setattr(DICE, "_random", Random(seed).random)
    async with visiting(tmp_path) as web, in_discord(web.host) as guild:
        started = await guild.gm.run("start", file=("table.json", json.dumps(scenario).encode()))
        web.table, guild.gm_token = re.search(r"/t/(\w+)#([\w-]+)", started).groups()
        guild.web, guild.table = web, await web.host.table(web.table)
        await guild.ann.run("join")
        await guild.ann.tap("Join as Ruth")
        yield guild


class Guild:
    def __init__(self, env, host, new_bot):
        self.env, self.host, self._new_bot = env, host, new_bot
        self.guild = env.create_guild()
        for role in env.backend.guilds[self.guild.id].roles.values():
            if role.managed:  # the bot's, which simcord lets do anything
                role.permissions = PERMISSIONS.value
        self.channel = self.guild.create_text_channel("story")
        self.gm, self.ann, self.bob = map(self.member, ("gil", "ann", "bob"))

    async def move_to_thread(self, is_private=False):
        """From now on everyone plays in a new thread, which the bot is not yet a member of."""
        backend, kind = self.env.backend, 12 if is_private else 11
        thread = backend.create_thread(self.channel.id, "a thread", self.gm.id, type=kind)
        for member in (self.ann, self.bob):
            backend.add_thread_member(thread.id, member.id)
        (self.channel,) = self.channel.threads
        await self.settle()
        return thread

    def member(self, name):
        return Member(self, self.guild.add_member(self.env.create_user(name)))

    async def settle(self):
        while posting := self.env.bot.poster._tasks:
            await asyncio.gather(*posting.values())
        await self.env.settle()

    @asynccontextmanager
    async def bot_down(self):
        await self.settle()
        self.env.bot.poster.close()
        yield
        await self.env.restart_bot(self._new_bot())

    def _messages(self, channel):
        return list(self.env.backend.messages.get(channel.id, {}).values())

    @property
    def posts(self):
        """What everyone can see."""
        return [each for each in self._messages(self.channel) if not each.is_ephemeral]

    @property
    def story(self):
        return "\n".join(each.content for each in self.posts if not each.components)

    @property
    def call(self):
        (call,) = (each for each in self.posts if each.components)
        assert call is self.posts[-1]
        return call


class Member:
    def __init__(self, guild, actor):
        self.guild, self.actor, self.id = guild, actor, actor.id

    @property
    def private(self):
        every = self.guild._messages(self.guild.channel)
        return [each for each in every if each.is_ephemeral and each.visible_to(self.id)]

    @property
    def direct(self):
        return "\n".join(each.content for each in self.guild._messages(self.actor.user.dm_channel))

    @property
    def card(self):
        return [each for each in self.private if each.components][-1]

    async def _replies(self, doing):
        """The private messages that are new or changed, as text."""
        before = {each.id: text_of(each) for each in self.private}
        self.result = await doing
        assert self.result.acknowledged
        await self.guild.settle()
        now = {each.id: text_of(each) for each in self.private}
        said = "\n".join(text for id_, text in now.items() if before.get(id_) != text)
        assert "Something went wrong" not in said and "would not take the reply" not in said
        return said

    async def run(self, command, **options):
        slash = self.actor.slash(self.guild.channel, f"fracas {command}", **options)
        return await self._replies(slash)

    async def complete(self, command, option, typed):
        found = await self.actor.autocomplete(
            self.guild.channel, f"fracas {command}", option, typed
        )
        return [each["value"] for each in found]

    def _shown(self, message):
        return simcord.ResponseMessage(self.guild.env, message or self.card)

    async def tap(self, label, message=None, seconds_later=1):
        self.guild.env.backend.advance_clock(seconds_later)
        return await self._replies(self.actor.click(self._shown(message), label=label))

    async def fill(self, text):
        return await self._replies(self.actor.submit_modal(self.result, {"text": text}))

    def menu(self, label):
        """The one under this label, on the card."""
        parts = self.card.components[0]["components"]
        for heading, below in pairwise(parts):
            if text_of_part(heading).startswith(f"**{label}**") and below["type"] == 1:
                return below["components"][0]
        return None

    async def pick(self, label, *options):
        menu = self.menu(label)
        left, values = list(menu["options"]), []
        for wanted in options:
            left.remove(option := next(each for each in left if each["label"] == wanted))
            values.append(option["value"])
        shown = self._shown(None)
        return await self._replies(self.actor.select(shown, values, custom_id=menu["custom_id"]))

    async def make(self, offer, move, state):
        """A move, by buttons alone."""
        own = f"Move for {state.name(move.who)}"
        await self.tap(own if own in labels(self.guild.call) else "My moves", self.guild.call)
        if not text_of(self.card).split("\n")[0].endswith(offer.label):
            await self.tap(offer.label)
        for slot, choice in offer.choices.items():
            kind, value = offer.verb.slots[slot], move.arguments.get(slot)
            if slot in offer.minor or not self.menu(choice.label):
                continue
            if isinstance(choice, SomeDice):
                await self.pick(choice.label, *map(str, value))
            elif isinstance(choice, SomeOf):
                named = [kind.item.label(each, state) for each in value]
                await self.pick(choice.label, *named or ["None"])
            else:
                await self.pick(
                    choice.label, kind.label(value, state) if value is not None else choice.unset
                )
        if move.narration:
            await self.tap("Narrate and send…")
            said = await self.fill(move.narration)
        else:
            said = await self.tap(offer.label)
        if "Are you sure?" in said:
            await self.tap(f"Yes: {offer.label}")


def labels(message):
    return [part["label"] for part in _walk(message.components) if part["type"] == 2]


def text_of(message):
    return "\n".join(filter(None, [message.content, *map(text_of_part, message.components)]))


def text_of_part(part):
    def words(each):
        picks = [
            f"[{o['label']}]" if o.get("default") else o["label"] for o in each.get("options", ())
        ]
        return each.get("content") or each.get("label") or " ".join(picks)

    return "\n".join(filter(None, map(words, _walk([part]))))


def _walk(parts):
    for part in parts:
        yield part
        yield from _walk([*part.get("components", ()), *filter(None, [part.get("accessory")])])
