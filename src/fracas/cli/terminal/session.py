"""A table in the terminal."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from fracas.cli.console import fail, open_scenario, out, plain, print_entry, reporting_errors_in
from fracas.cli.database import described, find_table, open_host
from fracas.cli.terminal.papers import show_notes, show_scenes
from fracas.cli.terminal.sheets import look, styled
from fracas.engine.model.dice import DiceNeeded
from fracas.engine.model.ids import GM
from fracas.engine.model.previews import legal_lines
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Note
from fracas.engine.notation.completion import complete
from fracas.engine.notation.names import fold, matches
from fracas.engine.notation.tokenizer import read_line, spell
from fracas.hosting.bots import Bots
from fracas.hosting.new_table import create_table
from fracas.hosting.solo import coaching, go_on
from fracas.lab import at_table
from fracas.lab.reports.finding import LabError
from fracas.plugins import files, games
from fracas.scenario.bundled import bundled, bundled_for
from fracas.store.rows import StoreError
from fracas.table.host import Host
from fracas.table.permissions import preview_of
from fracas.table.seats import TERMINAL
from fracas.table.submit import submit
from fracas.table.view import View
from fracas.view.as_text import dice_held

_RECALLED = 8  # entries told on sitting down
_PAPERS = {"notes": show_notes, "scenes": show_scenes}
_HELP = """\
Type a move as WHO: VERB … rolled FACES -- narration. Tab completes. Leave out WHO for whoever is
awaited. Start a move with ? to see what it would cost.
Also: look (the sheets), notes and scenes (add a title to read one), verbs (every kind of move),
hint, log, pause, resume, quit."""


async def play_in_terminal(
    db: str | None, file: Path | None, resume: str | None, game: str
) -> None:
    with reporting_errors_in(file or Path()):
        scenario = open_scenario(file, game) if file else None
    async with open_host(db) as host:
        session = Session(host)
        chosen = "" if scenario else resume or await session.choose(game)
        with reporting_errors_in(file or Path(chosen)):
            if not resume and chosen in bundled():
                scenario = bundled()[chosen].read_as(game)
            if scenario:
                table = (await create_table(host, scenario.with_party())).table
            else:
                table = await host.table(find_table(host, chosen))
        bots = Bots(host)
        with host.subscribed(bots, table.id):
            bots(table)
            await session.play(View(table, TERMINAL), bots)


class _Completer(Completer):
    def __init__(self, view: View) -> None:
        self._view = view

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        view, typed = self._view.renewed(), document.text_before_cursor.lstrip("? ")
        for line in complete(view.game, view.state, view.state.movers, typed, most=40):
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


class Session:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._terminal: PromptSession[str] | None = (
            PromptSession(key_bindings=_KEYS) if sys.stdin.isatty() else None
        )
        self._told = 0

    async def choose(self, game: str) -> str:
        """Ask which table to play. Return a saved table's id or a bundled scenario's name."""
        choices = {h.id: f"Go on with {described(h)}" for h in self._host.store.headings()}
        starts = bundled_for(games()[game]) if game else bundled().values()
        choices |= {each.name: f"Start {each.scenario.title}" for each in starts}
        numbered = {str(number): key for number, key in enumerate(choices, 1)}
        for number, key in numbered.items():
            out.print(plain(f"{number:>3}  {choices[key]}"))
        while (typed := await self._ask("Which? ")) is not None:
            if typed in numbered:
                return numbered[typed]
            out.print(f"Type a number from 1 to {len(numbered)}.")
        fail("Nothing was chosen.")

    async def play(self, view: View, bots: Bots) -> None:
        out.print(plain(view.title, "bold"))
        if (game := view.game).base:
            out.print(plain(f"{game.title} is a variant of {game.original.title}.", "bold"))
            out.print(plain("\n".join(game.changes.text) or game.blurb))
        self._told = max(0, view.log.head - _RECALLED)
        self._tell(view)
        look(view)
        out.print("Type help for the legal moves.", style="dim")
        if self._terminal:
            self._terminal.completer = _Completer(view)
        kept = ""
        await bots.finished()
        view = self._tell(view)
        while (line := await self._ask(_prompt(view), kept)) not in (None, "quit", "exit"):
            kept = ""
            try:
                await self._host.table(view.id)  # others may be playing it in a browser
                await self._run_line(view.renewed(), line or "")
                await bots.finished()
            except (Refusal, StoreError, LabError) as fault:
                out.print(plain(fault, "red"))
                kept = f"{line} " if isinstance(fault, DiceNeeded) else ""
            view = self._tell(view)
        flags = "".join(f" --game {shlex.quote(file.path)}" for file in files())
        out.print(plain(f"Saved. Go on with: fracas play --resume {view.id}{flags}"))

    async def _ask(self, prompt: str, default: str = "") -> str | None:
        if not self._terminal:
            line = sys.stdin.buffer.readline().decode(errors="replace")
            return line.strip() if line else None
        try:
            return (await self._terminal.prompt_async(prompt, default=default)).strip()
        except (EOFError, KeyboardInterrupt):
            return None

    async def _run_line(self, view: View, line: str) -> None:
        word = fold(line)
        first, _, title = line.partition(" ")
        if word in ("help", "?"):
            legal = "\n  ".join(legal_lines(view.game, view.state, each=6, most=30))
            out.print(plain(f"Legal moves include:\n  {legal}\n{_HELP}"))
        elif word == "verbs":
            for verb in view.game.verbs:
                out.print(plain(verb.usage, "bold"), plain(f"\n    {verb.help}"))
        elif word == "look":
            look(view)
        elif fold(first) in _PAPERS and not _is_a_move(view, line):
            _PAPERS[fold(first)](view, title.strip())
        elif word == "hint":
            who = next(iter(view.game.due(view.state)), GM)
            out.print(plain(" ".join(at_table.hint(view.game.name, view.state_known_to(who), who))))
        elif word == "log":
            self._told = max(0, view.log.head - 5 * _RECALLED)
        elif word in ("pause", "resume"):
            await self._host.change(view.id, lambda t: t.pause(TERMINAL, word == "pause"))
        elif word == "go on" and coaching(view):
            await go_on(self._host, view.id)
        elif line.startswith("?"):
            for note in preview_of(view, _with_mover(view, line[1:])).notes or [
                Note("That is legal.")
            ]:
                out.print(plain(note.text, "red" if note.warning else ""))
        elif line and not line.startswith("#"):
            await submit(self._host, view.id, TERMINAL, _with_mover(view, line))

    def _tell(self, view: View) -> View:
        """Print the new entries, and then whose move it is. Return the latest view."""
        view = view.renewed()
        if news := view.log.between(self._told, view.log.head):
            for entry in news:
                print_entry(view.log[entry.moves[0]] if entry.is_line_edit else entry)
            self._told = view.log.head
            _tell_awaited(view)
            _tell_coaching(view)
        return view


def _tell_awaited(view: View) -> None:
    game, state = view.game, view.state
    if len(game.awaited(state)) > 1:
        out.print(plain(game.waiting(state), "bold cyan"))
        return
    for who in game.awaited(state):
        held = styled(dice_held(view.audience.board, state.name(who)))
        out.print(plain(f"{state.name(who)}: {game.prompt(state, who).text}", "bold cyan"), held)


def _tell_coaching(view: View) -> None:
    if (said := coaching(view)) and said.heading:
        how = {"retry": "Type “GM: undo” to try again.", "ready": "Type “go on”."}.get(said.stage)
        text = " ".join(filter(None, [f"{said.heading}.", said.text, how]))
        out.print(plain(text, "bold yellow"))


def _only_awaited(view: View) -> str | None:
    awaited = list(view.game.awaited(view.state))
    return view.state.name(awaited[0]) if len(awaited) == 1 else None


def _is_a_move(view: View, line: str) -> bool:
    """Whether a line is a move, and not a command. A name may start with a word such as `notes`."""
    mover, colon, _ = line.partition(":")
    return bool(colon) and bool(matches(mover, [each.name for each in view.state.cast]))


def _prompt(view: View) -> str:
    return "paused> " if view.paused else f"{_only_awaited(view) or ''}> "


def _with_mover(view: View, line: str) -> str:
    """Put the awaited character's name on a line that has none, unless only the GM could say it."""
    who, words, *_ = read_line(line)
    verb = words[0].keyword if words else ""
    theirs = any(each.word == verb and each.by == "character" for each in view.game.verbs)
    awaited = _only_awaited(view)
    if who is None and theirs and awaited and GM not in view.game.awaited(view.state):
        return f"{spell(awaited)}: {line}"
    return line
