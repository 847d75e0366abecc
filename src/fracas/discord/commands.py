"""`/fracas` and its subcommands. A docstring here is the help that Discord shows."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Choice, Range, describe

from fracas.discord import cards, markup, replies, sheets
from fracas.discord.buttons import MENU, CustomId
from fracas.discord.channels import OWN_LINK, Channels
from fracas.discord.interactions import Interactions
from fracas.discord.markup import plain
from fracas.discord.recipients import recipients
from fracas.engine import limits
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.notation.completion import complete
from fracas.engine.notation.tokenizer import spell
from fracas.hosting.new_table import read_source
from fracas.plugins import games
from fracas.scenario.bundled import bundled, bundled_for
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import Scenario, parse_scenario
from fracas.store.rows import StoreError
from fracas.table import seating
from fracas.table.undos import open_undo
from fracas.table.view import View

Words = Range[str, 1, limits.TEXT]

_COMPLETION = 100  # characters in one
_WHISPERS = 10  # that are shown again
_SEARCHED = 500  # entries, for those
_JOINING = "Players take a character with the green buttons. You move for whoever is left."
_CASTING = [
    "There is nobody to play yet. Give /fracas play a line such as `add Ruth`, or "
    "`add Wolf {npc: true}` for one of your own.",
    "To make characters by form, open your link and press **Invite**. "
    "Each player then brings theirs here with /fracas tie.",
]


@app_commands.guild_only()
class Fracas(app_commands.Group):
    """Play a story game in this channel."""

    def __init__(self, channels: Channels, interactions: Interactions) -> None:
        super().__init__(name="fracas")
        self._channels, self._interactions = channels, interactions

    # Setting a table

    @app_commands.command()
    @describe(
        scenario="One that comes with Fracas, or a game for an empty table.",
        file="A scenario, a cast or an export of your own.",
        key="The host’s key, if you are asked for it.",
    )
    async def start(
        self,
        interaction: Interaction,
        scenario: str = "",
        file: Attachment | None = None,
        key: str = "",
    ) -> None:
        """Start a table in this channel, with you as its GM."""
        await self._channels.check_key(interaction, key)
        if file and file.size > limits.EXPORT_BYTES:
            raise ScenarioError(f"That file is over {limits.EXPORT_BYTES // 1_000_000} MB.")
        if file:
            source = await read_source(await file.read(), file.filename)
        elif not scenario:
            raise Refusal("not-found", "Pick a scenario, or attach a file.")
        else:
            name, _, variant = _scenario_named(scenario).partition(" as ")
            if name in bundled():
                source = await asyncio.to_thread(bundled()[name].read_as, variant)
            else:
                source = parse_scenario(f"game: {name}".encode())
        await self._channels.start(interaction, source)
        view = await self._channels.seated(interaction)
        ready = ["You are the GM. “My moves” has all that you can do from a card."]
        ready += [_JOINING] if seating.unclaimed(view) else _CASTING
        warnings = (
            [f"⚠️ {plain(str(w))}" for w in source.warnings] if isinstance(source, Scenario) else []
        )
        await replies.say(interaction, [*ready, *self._link(view), *warnings])

    @app_commands.command()
    @describe(link=f"Your own link. {OWN_LINK}")
    async def tie(self, interaction: Interaction, link: str) -> None:
        """Bring your seat from the web. The GM’s link brings the whole table to this channel."""
        view = await self._channels.bind(interaction, link)
        await replies.say(interaction, [f"You are **{plain(view.label)}** at {plain(view.title)}."])

    @app_commands.command()
    async def untie(self, interaction: Interaction) -> None:
        """Stop playing in this channel. The table goes on, on the web."""
        view = await self._channels.view(interaction)
        await self._channels.unbind(interaction)
        link = self._link(view) if view.is_gm else []
        await replies.say(
            interaction, ["The table has left. The GM’s link can tie it again.", *link]
        )

    @app_commands.command()
    async def join(self, interaction: Interaction) -> None:
        """Take a character."""
        table = await self._channels.table(interaction)
        await replies.show(interaction, cards.cast(table, CustomId("cast", table.id)))

    @app_commands.command()
    async def web(self, interaction: Interaction) -> None:
        """Get your own link to this table on the web."""
        await replies.say(interaction, self._link(await self._channels.seated(interaction)))

    def _link(self, view: View) -> list[str]:
        if link := self._channels.link(view):
            return [f"Your own link to the table on the web, to keep private: <{link}>"]
        return ["This seat was taken on the web, so open the link that you gave to /fracas tie."]

    # Playing

    @app_commands.command()
    async def move(self, interaction: Interaction) -> None:
        """Open your card, with buttons for what you may do."""
        await self._interactions.open(interaction)

    @app_commands.command()
    @describe(line="A move in the notation. Narration goes after --")
    async def play(self, interaction: Interaction, line: str) -> None:
        """Type a move."""
        await self._play(interaction, await self._channels.seated(interaction), line)

    @app_commands.command()
    @describe(words="What you say or do. Everyone sees it.")
    async def say(self, interaction: Interaction, words: Words) -> None:
        """Narrate, or talk in character, as part of the story."""
        await self._speak(interaction, f"say -- {words}")

    @app_commands.command()
    @describe(
        to="A character, GM or @someone. For several, use commas.",
        words="What you say. The GM sees every whisper.",
    )
    async def whisper(self, interaction: Interaction, to: str, words: Words) -> None:
        """Say something to some alone."""
        view, table = (
            await self._channels.seated(interaction),
            await self._channels.table(interaction),
        )
        spelt = ", ".join(map(spell, recipients(view, table.seats, to)))
        await self._speak(interaction, f"whisper {spelt} -- {words}")

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last move. The GM can take back anyone’s."""
        view = await self._channels.seated(interaction)
        undoer = undo.who if (undo := open_undo(view)) else None
        await self._play(interaction, view, f"{_speaker(view, undoer)}undo")

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Stop the game. Nobody is told who asked."""
        await self._pause(interaction, True)

    @app_commands.command()
    async def resume(self, interaction: Interaction) -> None:
        """For the GM: go on after a pause."""
        await self._pause(interaction, False)

    async def _pause(self, interaction: Interaction, paused: bool) -> None:
        view = await self._channels.view(interaction)
        await self._channels.host.change(view.id, lambda table: table.pause(view.seat, paused))
        await replies.say(interaction, ["The game is paused." if paused else "The game goes on."])

    async def _speak(self, interaction: Interaction, line: str) -> None:
        view = await self._channels.seated(interaction)
        await self._play(interaction, view, _speaker(view) + line)

    async def _play(self, interaction: Interaction, view: View, line: str) -> None:
        await replies.finish(
            interaction, await self._interactions.play(view, line, str(interaction.id))
        )

    # Looking

    @app_commands.command()
    @describe(name="Whose. By default, your own.")
    async def sheet(self, interaction: Interaction, name: str = "") -> None:
        """See a character’s sheet."""
        view = await self._channels.view(interaction)
        cast = {each.name: each for each in view.state.cast}
        own = [each for each in cast.values() if each.id in view.characters]
        wanted = [cast[names.find(name, cast, "character")]] if name else own
        lines = [line for each in wanted for line in sheets.sheet(view, each)]
        await replies.say(interaction, lines or sheets.board(view))

    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """Ask for a good move, if the GM allows hints."""
        view = await self._channels.seated(interaction)
        due = [who for who in view.game.due(view.state) if who != GM and view.moves_for(who)]
        if not due:
            raise Refusal("not-asked", "There is no hint, since it is not your move.")
        await self._interactions.hint(
            interaction, view, min(due, key=lambda who: who not in view.awaited)
        )

    @app_commands.command()
    async def whispers(self, interaction: Interaction) -> None:
        """Read again the last things that were for you alone."""
        log = (await self._channels.seated(interaction)).log
        lately = log.between(max(0, log.head - _SEARCHED), log.head)
        heard = list(filter(None, map(markup.told_in_private, lately)))[-_WHISPERS:]
        await replies.say(
            interaction, [line for each in heard for line in each] or ["There are none."]
        )

    # Completion

    @start.autocomplete("scenario")
    async def _complete_scenario(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = await asyncio.to_thread(_scenarios)
        return [
            Choice(name=markup.cut(title, _COMPLETION), value=name)
            for name, title in found.items()
            if names.fold(typed) in names.fold(f"{name} {title}")
        ][:MENU]

    @play.autocomplete("line")
    async def _complete_line(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with suppress(Refusal, StoreError):
            view = await self._channels.seated(interaction)
            if len(typed) < _COMPLETION:
                return _choices(complete(view.game, view.state, view.movers, typed, MENU))
        return []

    @whisper.autocomplete("to")
    @sheet.autocomplete("name")
    async def _complete_name(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with suppress(Refusal, StoreError):
            cast = [each.name for each in (await self._channels.view(interaction)).state.cast]
            known = ["GM", *cast] if interaction.command is self.whisper else cast
            return _choices(name for name in known if names.fold(typed) in names.fold(name))
        return []


def _speaker(view: View, who: int | None = None) -> str:
    """Return the `WHO: ` that starts a line. A seat with several characters speaks as its first."""
    own = [GM] if view.is_gm else view.characters
    who = next(iter(own), None) if who is None else who
    return "" if who is None else f"{spell(view.state.name(who))}: "


def _scenario_named(typed: str) -> str:
    """Find a scenario by its name, or by its title, which a phone may send instead."""
    titles = _scenarios()
    titled = [name for name, title in titles.items() if names.matches(typed, [title])]
    if len(titled) == 1 and not names.matches(typed, titles):
        return titled[0]
    return names.find(typed, titles, "scenario")


def _scenarios() -> dict[str, str]:
    """Return the titles of the scenarios and games that a table can start from, by name."""
    empty = {name: f"An empty table of {game.title}" for name, game in games().items()}
    ready = {}
    for name, game in games().items():
        for each in bundled_for(game):
            if not each.scenario.solo:
                key = f"{each.name} as {name}" if game.base else each.name
                ready[key] = f"{each.scenario.title} ({game.title})"
    return ready | {name: title for name, title in empty.items() if name not in ready}


def _choices(values: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=each, value=each) for each in values if len(each) <= _COMPLETION][:MENU]
