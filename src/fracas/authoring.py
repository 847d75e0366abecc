"""The public API for writing a game. `docs/writing-a-game.md` explains each name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, fields, replace
from functools import partial
from inspect import get_annotations, signature
from typing import Any, Literal, get_origin

from fracas import plugins
from fracas.engine.campaign import directing
from fracas.engine.model.events import Beat, Changed, Event
from fracas.engine.model.game import Consequences, Game, Play
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.options import Options, option
from fracas.engine.model.prompts import Offer, OneOf, SomeDice
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character, S, State
from fracas.engine.model.turns import Prompting, Turns, Wait
from fracas.engine.model.verbs import Note, Verb
from fracas.engine.notation.slots import SOMEONE, Held, Slot, Term, Typed
from fracas.engine.secrecy.concealing import Secrecy
from fracas.engine.shared_events import shared_events
from fracas.engine.shared_verbs import shared_verbs
from fracas.engine.sheets.keys import Key, all_keys
from fracas.engine.sheets.kinds import Flag, Invalid, Kind, Number, Word
from fracas.engine.text import quoted

__all__ = [
    "GM",
    "SOMEONE",
    "Beat",
    "Character",
    "Event",
    "Flag",
    "Held",
    "Id",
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

_IN_EVERY_STATE = {"game", "title", "waiting", "characters", "out", "winners"}
# A game's own verb wins over any other shared one, which may have come after the game did.
_FIRST_VERBS = {"say", "set", "add", "retire", "rule", "undo"}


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
    if by not in ("character", "gm"):
        raise ValueError(f'“{pattern}” takes by="character" or by="gm", not {by!r}')
    choices = (when,) if isinstance(when, str) else when
    read = {name: _slot(name, each) for name, each in slots.items()}

    def declare(decide: Callable[..., None]) -> Verb:
        made = Verb(pattern, None, help, by, choices or "quiet", read, decide, of_table=False)
        if {part.slot for part in made.parts if part.slot} != set(slots):
            raise TypeError(f"“{pattern}” needs one keyword argument for each name in braces")
        _check_parameters(made)
        return made

    return declare


def _check_parameters(made: Verb) -> None:
    required = [part.slot for part in made.parts if part.slot and not part.optional]
    try:
        for given in (made.slots, required):
            signature(made.decide).bind("play", "who", **dict.fromkeys(given))
    except TypeError:
        wanted = ["play", "who", *(n if n in required else f"{n}=None" for n in made.slots)]
        raise TypeError(f"“{made.pattern}” needs a function of ({', '.join(wanted)})") from None


def _slot(name: str, given: Slot | Kind) -> Slot:
    if not isinstance(given, Slot | Kind):
        raise TypeError(f"the slot “{name}” needs SOMEONE, or a Held, Number, Word or Flag")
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
    on_stage: Callable[[S], Iterable[Id]] = lambda state: (),
    veil: Callable[[Any], Mapping[str, Any]] | None = None,
) -> Game[S]:
    """Put a game together, for an entry point in the group `fracas.games`."""
    _check_classes(state, character, options, *events.values())
    _check_options(options)
    _check_defaults(options, character)
    if bare := [each for each in verbs if not isinstance(each, Verb)]:
        raise TypeError(f"{getattr(bare[0], '__name__', bare[0])} is in `verbs`, so it needs @verb")
    own = fields(character)[len(fields(Character)) :]
    keys = all_keys(
        [Key(f.name.replace("_", "-"), **f.metadata, basic=True) for f in own if f.metadata]
    )
    shared, stored = shared_verbs(keys), shared_events(character, state) | _changes(character)
    words = {each.word for each in verbs}
    _check_free(words & _FIRST_VERBS, "verb")
    _check_free(events.keys() & stored.keys(), "event")
    for each in verbs:
        for choice in each.when if each.when != "quiet" else ():
            if choice not in waits:
                raise ValueError(f"the verb “{each.word}” is for “{choice}”, which `waits` lacks")

    def sheet(one: Character) -> dict[str, Any]:
        return {f.name: _plain(getattr(one, f.name)) for f in own}

    def to_json(now: S) -> dict[str, Any]:
        facts = {key: _plain(value) for key, value in shown(now).items()}
        if taken := facts.keys() & _IN_EVERY_STATE:
            raise _slip(name, f"`shown` gives {quoted(min(taken))}, as every game does")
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
        if choice not in waits:
            raise _slip(name, f"`awaited` gives “{choice}”, which `waits` lacks")
        # Where several choose at once, one's choice must not make another's stale.
        about = to_json(now) if len(awaited(now)) == 1 or who < 0 else sheet(now.characters[who])
        return f"It is for you {waits[choice]}.", about

    def all_offers(now: S, who: Id, choice: str | None) -> Iterable[Offer]:
        yield from offers(now, who, choice)
        if who == GM and not awaited(now):
            staging = (
                directing.new_scene(now),
                *directing.comings_and_goings(now, [*on_stage(now)]),
            )
            yield from (o._replace(rare=True) for o in staging if o.verb.word not in words)

    return Game(
        name,
        title,
        blurb,
        state=state,
        character=character,
        options=options,
        keys=keys,
        verbs=[*verbs, *(each for each in shared if each.word not in words)],
        events={**stored, **events},
        turns=Turns(
            {choice: Wait(phrase) for choice, phrase in waits.items()}, awaited, winners, on_stage
        ),
        prompting=Prompting(all_offers, ask),
        consequences=Consequences(_storing_only({**stored, **events}, name, settle)),
        # Its offers and previews may need any field of its state. Players are sent only `shown`.
        secrecy=Secrecy(
            public=tuple(each.name for each in fields(state)[len(fields(State)) :]),
            known=veil,
            unguarded=(Changed, *(get_origin(each) or each for each in events.values())),
        ),
        to_json=to_json,
    )


def _check_classes(*classes: type) -> None:
    for each in classes:
        # Without the decorator, a subclass’s own fields would be ignored in silence.
        if get_annotations(each) and not getattr(
            vars(each).get("__dataclass_params__"), "frozen", False
        ):
            raise TypeError(f"{each.__name__} needs @dataclass(frozen=True)")


def _check_options(options: type[Options]) -> None:
    if plain := [each.name for each in fields(options) if not each.metadata]:
        raise TypeError(f"{options.__name__}.{plain[0]} needs option(default, kind, help)")


def _check_defaults(*classes: type[Options | Character]) -> None:
    for each in (f for one in classes for f in fields(one) if f.metadata):
        kind, name = each.metadata["kind"], each.name.replace("_", "-")
        try:
            kind.read(kind.write(each.default))
        except Invalid as fault:
            raise ValueError(f"the default of “{name}” does not fit. {fault}") from None


def _check_free(taken: set[str], what: str) -> None:
    if taken:
        raise ValueError(f"every game has the {what} {quoted(min(taken))} already")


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
    settle = _storing_only(events, name, base.consequences.settle)
    return replace(
        base,
        name=name,
        title=title,
        blurb=blurb,
        events=events,
        consequences=replace(base.consequences, settle=settle),
        secrecy=replace(base.secrecy, unguarded=(Changed, *base.secrecy.unguarded)),
        base=base,
        replaced=replaced,
    )


def _storing_only(
    events: Mapping[str, Any], name: str, settle: Callable[[Play[S]], None]
) -> Callable[[Play[S]], None]:
    """Settle a move, and then see that each of its events can be stored."""
    known = {get_origin(each) or each for each in events.values()}

    def checked(play: Play[S]) -> None:
        settle(play)
        for event in play.events:
            if type(event) not in known:
                raise _slip(name, f"it emits {type(event).__name__}, which `events` lacks")

    return checked


def _slip(name: str, what: str) -> Exception:
    return plugins.GameFault(f"The game {quoted(name)} has a fault: {what}.")


def _changes(character: type[Character]) -> dict[str, Any]:
    return {"changed/1": Changed[character]}  # type: ignore[valid-type]


def _plain(value: object) -> object:
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value
