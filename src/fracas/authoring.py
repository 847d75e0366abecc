"""The public API for writing a game. `docs/writing-a-game.md` explains each name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, fields, replace
from functools import partial
from typing import Any, Literal

from fracas import plugins
from fracas.engine.model.events import Beat, Changed, Event, shared_events
from fracas.engine.model.game import Game, Play, S, Wait
from fracas.engine.model.options import Options, option
from fracas.engine.model.prompts import Offer, OneOf, SomeDice
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Character, Id, State
from fracas.engine.model.verbs import Note, Verb
from fracas.engine.notation.slots import SOMEONE, Held, Slot, Term, Typed
from fracas.engine.shared_verbs import shared_verbs
from fracas.engine.sheets.keys import Key, all_keys
from fracas.engine.sheets.kinds import Flag, Kind, Number, Word

__all__ = [
    "GM",
    "SOMEONE",
    "Beat",
    "Character",
    "Event",
    "Flag",
    "Held",
    "Note",
    "Number",
    "Offer",
    "OneOf",
    "Options",
    "Play",
    "Refusal",
    "SomeDice",
    "State",
    "Word",
    "change",
    "game",
    "option",
    "sheet_key",
    "variant",
    "verb",
]


def sheet_key(default: Any, kind: Kind, help: str) -> Any:
    """Declare a field of a `Character` class that files, forms and `GM: set` can give."""
    return field(default=default, metadata={"kind": kind, "help": help})


def verb(
    pattern: str,
    help: str,
    *,
    by: Literal["character", "gm"] = "character",
    when: str | tuple[str, ...] = (),
    **slots: Slot | Kind,
) -> Callable[[Callable[..., None]], Verb]:
    """Declare a verb, for the choices named in `when`, or else for when nothing is awaited."""
    choices = (when,) if isinstance(when, str) else when
    read = {name: _slot(name, each) for name, each in slots.items()}

    def declare(decide: Callable[..., None]) -> Verb:
        made = Verb(pattern, None, help, by, choices or "quiet", read, decide, of_table=False)
        if {part.slot for part in made.parts if part.slot} != set(slots):
            raise TypeError(f"“{pattern}” needs one keyword argument for each name in braces")
        return made

    return declare


def _slot(name: str, given: Slot | Kind) -> Slot:
    if isinstance(given, Word):
        return Term(name, given.words)
    return Typed(given) if isinstance(given, Kind) else given


def change(play: Play[Any], who: Id, told: str = "", /, **values: Any) -> None:
    """Change fields of a character's sheet, and tell the table so."""
    play.emit(Changed(play.state.characters[who].but(**values), told))


def game(
    name: str,
    title: str,
    blurb: str,
    *,
    state: type[S],
    character: type[Character] = Character,
    options: type[Options] = Options,
    verbs: Sequence[Verb],
    events: Mapping[str, type[Event]] = {},
    waits: Mapping[str, str],
    awaited: Callable[[S], Mapping[Id, str]],
    offers: Callable[[S, Id, str | None], Iterable[Offer]],
    winners: Callable[[S], Sequence[Id] | None],
    settle: Callable[[Play[S]], None] = lambda play: None,
    shown: Callable[[S], Mapping[str, Any]] = lambda state: {},
) -> Game[S]:
    """Put a game together, for an entry point in the group `fracas.games`."""
    own = fields(character)[len(fields(Character)) :]
    keys = all_keys(
        [Key(f.name.replace("_", "-"), **f.metadata, basic=True) for f in own if f.metadata]
    )
    shared, stored = shared_verbs(keys), shared_events(character) | _changes(character)
    if taken := {each.word for each in verbs} & {each.word for each in shared}:
        raise ValueError(f"every game has the verbs {taken} already")
    if taken := set(events) & set(stored):
        raise ValueError(f"every game has the events {taken} already")
    for each in verbs:
        if unknown := set(each.when if each.when != "quiet" else ()) - set(waits):
            raise ValueError(f"the verb “{each.word}” is for {unknown}, which is not in `waits`")

    def sheet(one: Character) -> dict[str, Any]:
        return {f.name: _plain(getattr(one, f.name)) for f in own}

    def to_json(now: S) -> dict[str, Any]:
        facts = {key: _plain(value) for key, value in shown(now).items()}
        won = winners(now)
        return {
            "characters": {one.name: sheet(one) for one in now.cast},
            "out": [],
            "winners": None if won is None else [now.name(who) for who in won],
            **facts,
        }

    def ask(now: S, who: Id, choice: str | None) -> tuple[str, object]:
        if not choice:
            return "", None
        # Where several choose at once, one's choice must not make another's stale.
        about = to_json(now) if len(awaited(now)) == 1 or who < 0 else sheet(now.characters[who])
        return f"It is for you {waits[choice]}.", about

    return Game(
        name,
        title,
        blurb,
        state=state,
        character=character,
        options=options,
        keys=keys,
        verbs=[*verbs, *shared],
        events={**stored, **events},
        waits={choice: Wait(phrase) for choice, phrase in waits.items()},
        awaited=awaited,
        offers=offers,
        ask=ask,
        winners=winners,
        to_json=to_json,
        settle=settle,
    )


def variant(
    of: str, name: str, title: str, blurb: str, *, verbs: Mapping[str, Callable[..., None]]
) -> Game[Any]:
    """An installed game under a new name, with some verbs decided another way.

    Each function takes the usual way to decide its verb, and then what that takes.
    """
    if isinstance(base := plugins.load(of), str):
        raise LookupError(base)
    replaced = dict(base.replaced)
    for wanted, decide in verbs.items():
        found = [each for each in base.verbs if each.pattern == wanted]
        found = found or [each for each in base.verbs if each.word == wanted]
        if len(found) != 1:
            patterns = [each.pattern for each in found or base.verbs]
            raise LookupError(f"“{wanted}” must be one of {patterns}")
        replaced[found[0]] = partial(decide, replaced.get(found[0], found[0].decide))
    events = {**base.events, **_changes(base.character)}
    return replace(
        base, name=name, title=title, blurb=blurb, events=events, base=base, replaced=replaced
    )


def _changes(character: type[Character]) -> dict[str, Any]:
    return {"changed/1": Changed[character]}  # type: ignore[valid-type]


def _plain(value: object) -> object:
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value
