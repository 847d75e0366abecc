"""The GM's characters as they were written, read back from a table's log."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

from fracas.engine.campaign.drafts import DraftRenamed
from fracas.engine.campaign.scene_start import SceneHeld, SceneRun
from fracas.engine.log.history import History
from fracas.engine.model.events import Added, Event, Hidden, Overruled, Retired
from fracas.engine.model.ids import Id
from fracas.engine.model.state import Character, State
from fracas.engine.notation import names
from fracas.engine.sheets.keys import HIDDEN, NPC
from fracas.engine.sheets.kinds import Gauge


@dataclass
class OriginalCast:
    log: History[Any]
    sheets: dict[Id, Character] = field(default_factory=dict)  # the GM's own
    players: set[Id] = field(default_factory=set)  # whoever began as a player's character
    players_names: set[str] = field(default_factory=set)  # those that they once had, too
    unmet: list[str] = field(default_factory=list)  # who were retired while still hidden

    @property
    def state(self) -> State[Any]:
        """A state in which the scenes' names can be looked up. Anyone else has left it."""
        now = self.log.state
        cast = (
            self.sheets.get(each.id) or each.but(retired=each.id not in self.players)
            for each in now.characters
        )
        state: State[Any] = now.but(characters=tuple(cast))
        return state

    def add_sheet(self, sheet: Character, by_a_scene: bool = False) -> None:
        if not sheet.npc:
            self.players.add(sheet.id)
            self.players_names.add(sheet.name)
        elif not (sheet.extra or by_a_scene):  # that scene will add them again
            self.sheets[sheet.id] = sheet.but(retired=False)

    def apply_edit(self, event: Overruled[Any]) -> None:
        """Apply a change that the GM made with `set`, unless it records harm."""
        who, now = event.sheet.id, self.log.state
        key = self.log.game.keys.get(event.key.replace(" ", "-"))
        if who in self.players:
            self.players_names.add(event.sheet.name)
        if not (key and who in self.sheets and event.sheet.npc):
            return
        if key.harm or key.in_play or key.name in (NPC.name, HIDDEN.name):
            return
        value = key.value(now.with_sheet(event.sheet), who)
        if isinstance(key.kind, Gauge):
            if value[1] == key.value(now.with_sheet(self.sheets[who]), who)[1]:
                return
            value = value[1], value[1]
        self.sheets[who] = key.at(now.options).onto(self.sheets[who], value)

    def apply(self, event: Event, in_a_scene: bool) -> None:
        if isinstance(event, Added):
            self.add_sheet(event.sheet, in_a_scene)
        elif isinstance(event, DraftRenamed) and event.who in self.players:
            self.players_names.add(event.name)
        elif in_a_scene:
            return  # what a scene does to someone, it will do again
        elif isinstance(event, Overruled):
            self.apply_edit(event)
        elif isinstance(event, Hidden) and event.who in self.sheets:
            self.sheets[event.who] = self.sheets[event.who].but(hidden=True)
        elif isinstance(event, Retired) and self.log.state.is_hidden(event.who):
            sheet = self.sheets.pop(event.who, None)
            if sheet:
                self.unmet.append(sheet.name)


def read_original_cast(log: History[Any]) -> Generator[None, None, OriginalCast]:
    """Return the cast, yielding after each move of the log. The log must not grow meanwhile."""
    found = OriginalCast(log)
    # A player's export opens with a whole state, in which nobody is added.
    for sheet in log.state_after(0).guessed().characters:
        found.add_sheet(sheet)
    for seq in log.live[1:]:
        in_a_scene = False
        for event in log.events_of(log[seq]):
            in_a_scene |= isinstance(event, SceneRun | SceneHeld)
            found.apply(event, in_a_scene)
        yield
    # Of those who have had one name, the last stands for all.
    last = {names.fold(each.name): who for who, each in found.sheets.items()}
    found.sheets = {who: found.sheets[who] for who in sorted(last.values())}
    return found
