"""A table in the terminal."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from fracas.cli.console import fail, open_scenario, out, plain, print_entry, reading
from fracas.cli.stores import described, find_table, hosting
from fracas.cli.terminal.sheets import dice_of, look
from fracas.engine.model.dice import DiceNeeded
from fracas.engine.model.previews import legal_lines, preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM
from fracas.engine.model.verbs import Note
from fracas.engine.notation.completion import complete
from fracas.engine.notation.lines import read_line, spell
from fracas.engine.notation.names import fold
from fracas.lab import at_table
from fracas.lab.reports.finding import LabError
from fracas.scenario.bundled import bundled
from fracas.store.rows import Seat, StoreError
from fracas.table.founding import found
from fracas.table.host import Host
from fracas.table.table import Table

# Whoever has the database has the GM's powers.
_KEYBOARD = Seat("keyboard", "gm", (), "")
_RECALLED = 8  # entries told on sitting down
_HELP = """\
Type a move as WHO: VERB … rolled FACES -- narration. Tab completes. Leave out WHO for whoever is
awaited. Start a move with ? to see what it would cost.
Also: look (the sheets), verbs (every kind of move), hint, log, pause, resume, quit."""


async def sit_down(db: str | None, file: Path | None, resume: str | None) -> None:
    scenario = open_scenario(file) if file else None
    async with hosting(db) as host:
        keyboard = Keyboard(host)
        if not (scenario or resume):
            resume = await keyboard.choose()
            scenario = bundled()[resume].scenario if resume in bundled() else None
        if scenario:
            with reading(file or Path()):
                table = (await found(host, scenario)).table
        else:
            table = await host.table(find_table(host, resume or ""))
        with host.watching(table):  # else an idle table leaves memory, and this one goes stale
            await keyboard.play(table)


class _Completer(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        table, typed = self._table, document.text_before_cursor.lstrip("? ")
        for line in complete(table.game, table.state, table.state.movers, typed, most=40):
            yield Completion(line + " ", -len(typed), display=line)


_KEYS = KeyBindings()


@_KEYS.add("tab")
def _tab(event: KeyPressEvent) -> None:
    """Take the only completion, and offer the next part; with several, step through them."""
    buffer = event.current_buffer
    if buffer.complete_state and len(buffer.complete_state.completions) > 1:
        buffer.complete_next()
        return
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent()))
    if len(found) == 1:
        buffer.apply_completion(found[0])
    buffer.start_completion()


class Keyboard:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._terminal: PromptSession[str] | None = (
            PromptSession(key_bindings=_KEYS) if sys.stdin.isatty() else None
        )
        self._told = 0

    async def choose(self) -> str:
        """A saved table's id or a bundled scenario's name."""
        choices = {h.id: f"Go on with {described(h)}" for h in self._host.store.headings()}
        choices |= {name: f"Start {each.scenario.title}" for name, each in bundled().items()}
        numbered = {str(number): key for number, key in enumerate(choices, 1)}
        for number, key in numbered.items():
            out.print(plain(f"{number:>3}  {choices[key]}"))
        while (typed := await self._ask("Which? ")) is not None:
            if typed in numbered:
                return numbered[typed]
            out.print(f"Type a number from 1 to {len(numbered)}.")
        fail("Nothing was chosen.")

    async def play(self, table: Table) -> None:
        out.print(plain(table.title, "bold"))
        self._told = max(0, table.log.head - _RECALLED)
        self._tell(table)
        look(table)
        out.print("Type help for the legal moves.", style="dim")
        if self._terminal:
            self._terminal.completer = _Completer(table)
        kept = ""
        await self._let_bots_play(table)
        while (line := await self._ask(_prompt(table), kept)) not in (None, "quit", "exit"):
            kept = ""
            try:
                await self._host.table(table.id)  # others may be playing it in a browser
                await self._obey(table, line or "")
                await self._let_bots_play(table)
            except (Refusal, StoreError, LabError) as fault:
                out.print(plain(fault, "red"))
                kept = f"{line} " if isinstance(fault, DiceNeeded) else ""
            self._tell(table)
        out.print(plain(f"Saved. Go on with: fracas play --resume {table.id}"))

    async def _let_bots_play(self, table: Table) -> None:
        # After an undo they wait for the next line, or they would just play it again.
        waits = table.paused or table.log[table.log.head].kind == "undo"
        while not waits and (due := at_table.bot_due(table.game.name, table.state)):
            line = at_table.bot_line(table.game.name, table.state, *due)
            await self._host.change(table.id, partial(Table.bot_move, seen=table.state, line=line))
        self._tell(table)

    async def _ask(self, prompt: str, default: str = "") -> str | None:
        if not self._terminal:
            line = sys.stdin.buffer.readline().decode(errors="replace")
            return line.strip() if line else None
        try:
            return (await self._terminal.prompt_async(prompt, default=default)).strip()
        except (EOFError, KeyboardInterrupt):
            return None

    async def _obey(self, table: Table, line: str) -> None:
        word = fold(line)
        if word in ("help", "?"):
            legal = "\n  ".join(legal_lines(table.game, table.state, each=6, most=30))
            out.print(plain(f"Legal moves include:\n  {legal}\n{_HELP}"))
        elif word == "verbs":
            for verb in table.game.verbs:
                out.print(plain(verb.usage, "bold"), plain(f"\n    {verb.help}"))
        elif word == "look":
            look(table)
        elif word == "hint":
            who = next(iter(table.game.due(table.state)), GM)
            out.print(plain(" ".join(at_table.hint(table.game.name, table.state, who))))
        elif word == "log":
            self._told = max(0, table.log.head - 5 * _RECALLED)
        elif word in ("pause", "resume"):
            await self._host.change(table.id, lambda t: t.pause(_KEYBOARD, word == "pause"))
        elif line.startswith("?"):
            move = table.read(_KEYBOARD, _with_mover(table, line[1:]))
            for note in preview(table.game, table.state, move).notes or [Note("That is legal.")]:
                out.print(plain(note.text, "red" if note.warning else ""))
        elif line and not line.startswith("#"):
            await self._host.change(table.id, lambda t: t.move(_KEYBOARD, _with_mover(t, line)))

    def _tell(self, table: Table) -> None:
        """Tell what is new, and then what is awaited."""
        if self._told == table.log.head:
            return
        for seq in range(self._told + 1, table.log.head + 1):
            print_entry(table.log[seq])
        self._told = table.log.head
        game, state = table.game, table.state
        sheets = game.as_json(state)["characters"]
        if len(game.awaited(state)) > 1:
            out.print(plain(game.waiting(state), "bold cyan"))
            return
        for who in game.awaited(state):
            held = dice_of(sheets.get(state.name(who), {}))
            asked = plain(f"{state.name(who)}: {game.prompt(state, who).text}", "bold cyan")
            out.print(asked, held)


def _only_awaited(table: Table) -> str | None:
    awaited = list(table.game.awaited(table.state))
    return table.state.name(awaited[0]) if len(awaited) == 1 else None


def _prompt(table: Table) -> str:
    return "paused> " if table.paused else f"{_only_awaited(table) or ''}> "


def _with_mover(table: Table, line: str) -> str:
    """A line that names nobody is for whoever is awaited, unless only the GM could say it."""
    who, words, _, _ = read_line(line)
    verb = words[0].keyword if words else ""
    theirs = any(each.word == verb and each.by == "character" for each in table.game.verbs)
    awaited = _only_awaited(table)
    if who is None and theirs and awaited and GM not in table.game.awaited(table.state):
        return f"{spell(awaited)}: {line}"
    return line
