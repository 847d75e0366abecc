"""Drafts: sheets that their players edit, until the GM accepts them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from fracas.engine.campaign.hiding import make_way
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Event, Talk
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import C, Character, State
from fracas.engine.model.verbs import Note
from fracas.engine.notation.inline_sheets import InBraces, check_no_secret
from fracas.engine.notation.slots import SOMEONE
from fracas.engine.sheets.keys import NOTES, Key, check_name, players_keys
from fracas.engine.sheets.kinds import Gauge, Invalid, entries, inside
from fracas.engine.text import listed


@dataclass(frozen=True)
class Edited(Talk, Generic[C]):
    """An edit of a draft. It sets only the changed fields, so that an undo can pass over it."""

    edited: C
    fields: tuple[str, ...]

    def apply(self, state: State[C]) -> State[C]:
        changes = {name: getattr(self.edited, name) for name in self.fields}
        return state.changed(self.edited.id, **changes)


@dataclass(frozen=True)
class DraftRenamed(Event):
    """A draft's new name. It blocks an undo, which could give two characters one name."""

    who: Id
    name: str

    def apply(self, state: State[C]) -> State[C]:
        return state.changed(self.who, name=self.name)

    def tell(self, state: State[C]) -> str:
        return f"{state.name(self.who)} took the name {self.name}."


@dataclass(frozen=True)
class DraftSet(Event):
    who: Id
    draft: bool

    def apply(self, state: State[C]) -> State[C]:
        return state.changed(self.who, draft=self.draft)

    def tell(self, state: State[C]) -> str:
        if self.draft:
            return f"The GM handed back the sheet of {state.name(self.who)}, as a draft."
        return f"The GM accepted the sheet of {state.name(self.who)}."


def why_locked(game: Game[Any], state: State[Any], who: Id) -> str:
    """Return why a player may change only this sheet's notes, or "" if it is not locked."""
    sheet = state.characters[who]
    if not sheet.draft:
        return f"The sheet of {sheet.name} is not a draft. The GM can hand it back as one."
    if sheet.dead:
        return f"{sheet.name} died."
    # A game that does not list the players' characters in a conflict has the whole scene in it.
    staged = [each for each in game.on_stage(state) if each >= 0 and not state.characters[each].npc]
    is_in_it = who in staged if staged else sheet.in_scene and game.is_fighting(state)
    if is_in_it or who in game.awaited(state):
        return "A draft stays as it is until the conflict is over."
    return ""


def with_changes(game: Game[Any], state: State[C], who: Id, changes: object) -> C:
    """Return the sheet with the changes that its player typed."""
    sheet, keys = state.characters[who], players_keys(game.keys, state.options)
    for name, typed, value in entries(changes, game.keys, "sheet key"):
        with inside(typed, name):
            if name not in keys:
                raise Invalid(f"Only the GM changes that. A draft has {listed(keys)}.")
            sheet = keys[name].onto(sheet, _read(keys[name], state, who, value))
    return sheet


def _read(key: Key, state: State[Any], who: Id, typed: object) -> Any:
    """Read a typed value. For a gauge it is the new maximum, and damage taken is kept."""
    value = key.kind.read(typed)
    if not isinstance(key.kind, Gauge):
        return value
    (now, was_full), full = key.value(state, who), value[1] or value[0]
    return max(0, full - (was_full - now)), full


@shared_verb("edit {sheet}", by="character", sheet=InBraces())
def edit(play: Play[Any], who: Id, sheet: Mapping[str, Any]) -> None:
    """Change your draft, or at any time your notes."""
    game, state = play.game, play.state
    if who < 0 or state.characters[who].npc:
        raise Refusal("not-a-draft", "That is for a player’s character. The GM has “set”.")
    check_no_secret(play.narration)
    old, new = state.characters[who], with_changes(game, state, who, sheet)
    changed = [name for name, value in vars(new).items() if value != getattr(old, name)]
    if not changed:
        raise Refusal("no-change", "Nothing is changed.")
    if changed != [NOTES.name] and (why := why_locked(game, state, who)):
        raise Refusal("not-a-draft", f"{why} Its notes and picture can always be changed.")
    if new.name != old.name:
        make_way(play, new)
        check_name(play.state, new, game.checks.reserved_names)
        play.emit(DraftRenamed(who, new.name))
        changed.remove("name")
    if changed:
        play.emit(Edited(new, tuple(changed)))
    if any(game.checks.faults(play.state)):
        message = f"That does not fit what has happened to {old.name} in play. Ask the GM."
        raise Refusal("invalid-value", message)


@shared_verb("admit {character}", by="gm", character=SOMEONE)
def admit(play: Play[Any], who: Id, character: Id) -> None:
    """Accept a player’s draft, even one that is over budget."""
    if not _players_sheet(play.state, character).draft:
        raise Refusal("not-a-draft", f"The sheet of {play.state.name(character)} is not a draft.")
    play.emit(DraftSet(character, draft=False))


@admit.previewed
def _over_budget(state: State[Any], who: Id, character: Id) -> Iterator[Note]:
    if over := state.options.overspent(state.characters[character]):
        yield Note(f"It is over budget: {listed(map(str, over))}.", warning=True)


@shared_verb("reopen {character}", by="gm", character=SOMEONE)
def reopen(play: Play[Any], who: Id, character: Id) -> None:
    """Hand a sheet back to its player, as a draft."""
    if _players_sheet(play.state, character).draft:
        raise Refusal("no-change", f"The sheet of {play.state.name(character)} is a draft already.")
    play.emit(DraftSet(character, draft=True))


def _players_sheet(state: State[Character], who: Id) -> Character:
    if who < 0 or state.characters[who].npc:
        raise Refusal("not-a-draft", f"The GM plays {state.name(who)}, so there is no draft.")
    return state.characters[who]


VERBS = (edit, admit, reopen)


def events_for(character: type[C]) -> dict[str, Any]:
    return {
        "edited/1": Edited[character],  # type: ignore[valid-type]
        "draft-renamed/1": DraftRenamed,
        "draft-set/1": DraftSet,
    }
