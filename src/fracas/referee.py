"""The Python API: one game, in memory."""

from collections.abc import Iterator, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from fracas.engine.documents.reader import Document
from fracas.engine.model.ids import THE_GM
from fracas.plugins import choose_game
from fracas.scenario.playing import play_script
from fracas.scenario.reading import load_scenario, read_scenario
from fracas.view.seen_log import SeenLog, gm_json


class Referee:
    """Referees one game, from a scenario's file, an adventure, or the same keys in a mapping.

    The scenario's script is played first. Raises `ScenarioError` if it cannot be. `game` is
    what `--game` takes: a game's .py file, or its name.
    """

    def __init__(
        self, scenario: str | PathLike[str] | Mapping[str, Any], game: str | PathLike[str] = ""
    ) -> None:
        played = choose_game(fspath(game)).name if game else ""
        if isinstance(scenario, Mapping):
            read = read_scenario(Document(scenario), game=played)
        else:
            read = load_scenario(Path(scenario), played)
        self._dice = read.dice()
        self._run = play_script(read, self._dice).whole()
        self._log, self._game = self._run.log, read.game

    @property
    def state(self) -> dict[str, Any]:
        """The state, as `fracas run --json` prints it."""
        return gm_json(self._log)

    def play(self, line: str) -> list[str]:
        """Make a move, and return the sentences that tell it. Raises `Refusal` if it is illegal."""
        step = self._log.propose(self._game.read(self._log.state, line), self._dice)
        self._run.take(step)
        return list(map(str, step.entry.story))

    def preview(self, line: str) -> list[str]:
        """What a move would cost. It changes nothing, and raises `Refusal` as `play` would."""
        move = self._game.read(self._log.state, line)
        return [note.text for note in SeenLog(self._log, THE_GM).preview(move).notes]

    def legal_moves(self) -> Iterator[str]:
        """The lines that the prompts offer, those awaited first. There may be very many."""
        state = self._log.state
        return (m.whole_line(state) for prompt in self._game.prompts(state) for m in prompt.moves())

    def export(self) -> bytes:
        """A file that `fracas import` or the front page turns into a table."""
        from fracas.table.export.files import write_export  # slow to load, and seldom needed

        secrets = {who: text for who, text in self._run.secrets.items() if text}
        return write_export(self._log, secrets, self._run.pictures)
