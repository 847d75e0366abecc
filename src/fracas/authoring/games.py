"""Putting a game together from its parts, with a plain default for each that is left out."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from inspect import cleandoc
from typing import Any, get_origin

from typing_extensions import TypedDict  # pydantic takes no other before Python 3.12

from fracas import game_faults
from fracas.authoring.fields import check_declarations, check_frozen, declared_keys
from fracas.engine.campaign import scene_offers
from fracas.engine.campaign.scene_start import go_on
from fracas.engine.log.entry import stored_names
from fracas.engine.model.events import Changed, Event, StateChanged, Told
from fracas.engine.model.game import Checks, Consequences, Game, Play, Tell, plainly
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.moments import Moment
from fracas.engine.model.options import Options
from fracas.engine.model.prompts import Offer
from fracas.engine.model.state import Character, S, State
from fracas.engine.model.turns import NewScene, Prompting, Turns, Wait
from fracas.engine.model.value import field_types, suggestion
from fracas.engine.model.verbs import Move, Note, Verb
from fracas.engine.secrecy.player_state import Secrecy
from fracas.engine.shared_events import shared_events
from fracas.engine.shared_verbs import shared_verbs
from fracas.engine.sheets.keys import Key, all_keys
from fracas.engine.text import quoted

_IN_EVERY_STATE = {"game", "title", "waiting", "characters", "out", "winners"}
# A game's own verb wins over any other shared one, which may have come after the game did.
FIRST_VERBS = {"say", "set", "add", "retire", "rule", "undo"}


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
    waits: Mapping[str, str | tuple[str, str]],
    awaited: Callable[[S], Mapping[Id, str]],
    offers: Callable[[S, Id, str | None], Iterable[Offer]],
    winners: Callable[[S], Sequence[Id] | None],
    settle: Callable[[Play[S]], None] = lambda play: None,
    shown: Callable[[S], Mapping[str, Any]] = lambda state: {},
    on_stage: Callable[[S], Iterable[Id]] = lambda state: (),
    veil: Callable[[Any], Mapping[str, Any]] | None = None,
    rules: str = "",
    moments: Sequence[Moment] = (),
    play: type[Play[S]] = Play,
    # The rest is for a game that wants more say. Each is explained where the engine keeps it.
    keys: Sequence[Key] | None = None,
    ready: Callable[[S], Sequence[Id]] = lambda state: (),
    in_conflict: Callable[[S], bool] | None = None,
    ask: Callable[[S, Id, str | None], tuple[str, object]] | None = None,
    occasion: Callable[[S, Id, str | None], Sequence[object]] = lambda state, *_: [state.scene],
    plight: Callable[[S, Id], str] = lambda state, who: "",
    begin: Callable[[Play[S]], None] = lambda play: None,
    arrive: Callable[[Play[S], Id], None] = lambda play, who: None,
    foretell: Callable[[S, Move, Play[S]], Iterable[Note]] | None = None,
    whole_preview: Callable[[Any, S, Move], Iterable[Note] | None] = lambda game, state, move: None,
    recount: Tell[S] = plainly,
    secrecy: Secrecy[S] | None = None,
    faults: Callable[[S], Iterable[str]] = lambda state: (),
    check_options: Callable[[S, Any], None] = lambda state, options: None,
    reserved_names: Sequence[str] = (),
    death_rule: str | None = None,
    new_scene: tuple[Any, ...] = (),
    to_json: Callable[[S], dict[str, Any]] | None = None,
) -> Game[S]:
    """Put a game together. `docs/writing-a-game.md` explains each argument."""
    check_frozen(state, character, options, *events.values())
    check_declarations(options, character)
    own = fields(character)[len(fields(Character)) :]
    if any("resets" in each.metadata for each in (*own, *fields(state))):
        raise TypeError("`resetting` is for a variant. A game resets its own fields")
    all_its_keys = all_keys(declared_keys(own) if keys is None else keys)
    phrases = {key: Wait(w) if isinstance(w, str) else Wait(*w) for key, w in waits.items()}
    check_verbs(verbs, phrases)
    if chosen := [each.word for each in verbs if each.choose]:
        raise TypeError(f"`offered` is for a variant. Offer “{chosen[0]}” in `offers`")
    words = {each.word for each in verbs if not each.of_table}
    _check_free(words & FIRST_VERBS, "verb")
    stored = shared_events(character, state)
    _check_free(events.keys() & {*stored, "changed/1"}, "event")
    scenes = NewScene(*new_scene)
    if scenes.waits:
        settle = _then_going_on(settle)
    if not secrecy:
        stored |= ready_made_events(character, state)
        settle = storing_only(settle)
        # Its offers and previews may need any field of its state. Players are sent only `shown`.
        public = tuple(each.name for each in fields(state)[len(fields(State)) :])
        secrecy = Secrecy(public, veil, unguarded=unguarded(events))

    def sheet(one: Character) -> dict[str, Any]:
        return {f.name: _plain(getattr(one, f.name)) for f in own}

    def plain_json(now: S) -> dict[str, Any]:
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

    def plain_ask(now: S, who: Id, choice: str | None) -> tuple[str, object]:
        if not choice:
            return "", None
        if choice not in waits:
            raise _slip(name, f"`awaited` gives “{choice}”, which `waits` lacks")
        # Where several choose at once, one's choice must not make another's stale.
        about = plain_json(now) if len(awaited(now)) == 1 or who < 0 else sheet(now.characters[who])
        return f"It is for you {phrases[choice].phrase}.", about

    def all_offers(now: S, who: Id, choice: str | None) -> Iterable[Offer]:
        yield from offers(now, who, choice)
        if who == GM and not awaited(now):
            staging = (
                scene_offers.new_scene(now),
                *scene_offers.comings_and_goings(now, [*on_stage(now)]),
            )
            yield from (o._replace(rare=True) for o in staging if o.verb.word not in words)

    return Game(
        name,
        title,
        blurb,
        state=state,
        character=character,
        options=options,
        keys=all_its_keys,
        verbs=[*verbs, *(each for each in shared_verbs(all_its_keys) if each.word not in words)],
        events={**stored, **events},
        turns=Turns(phrases, awaited, winners, on_stage, ready, in_conflict),
        prompting=Prompting(
            offers if new_scene else all_offers, ask or plain_ask, occasion, plight
        ),
        consequences=Consequences(settle, begin, arrive, foretell, whole_preview),
        secrecy=secrecy,
        to_json=to_json or plain_json,
        checks=Checks(faults, check_options, reserved_names, death_rule),
        new_scene=scenes,
        recount=recount,
        rules=cleandoc(rules),
        moments={each.name: each for each in moments},
        play=play,
    )


def check_verbs(verbs: Sequence[Verb], waits: Collection[str]) -> None:
    for each in verbs:
        if not isinstance(each, Verb):
            raise TypeError(f"{getattr(each, '__name__', each)} is in `verbs`, so it needs @verb")
        for choice in () if isinstance(each.when, str) else each.when:
            if choice not in waits:
                slip = ValueError(
                    f"the verb “{each.word}” is for “{choice}”, which the game never waits for."
                    f"{suggestion(choice, waits)} Its `when` may be: {', '.join(waits)}, anytime"
                )
                raise game_faults.located(slip, each.decide)


def _check_free(taken: set[str], what: str) -> None:
    if taken:
        raise ValueError(f"every game has the {what} {quoted(min(taken))} already")


def _then_going_on(settle: Callable[[Play[S]], None]) -> Callable[[Play[S]], None]:
    def both(play: Play[S]) -> None:
        settle(play)
        go_on(play)

    return both


def storing_only(settle: Callable[[Play[S]], None]) -> Callable[[Play[S]], None]:
    """Settle a move, and then see that each of its events can be stored."""

    def checked(play: Play[S]) -> None:
        settle(play)
        known = stored_names(play.game)
        for event in play.events:
            if type(event) not in known:
                emitted = type(event).__name__
                raise _slip(play.game.name, f"it emits {emitted}, which `events` lacks")

    return checked


def _slip(name: str, what: str) -> Exception:
    return game_faults.GameFault(f"The game {quoted(name)} has a fault: {what}.")


def ready_made_events(character: Any, state: Any) -> dict[str, Any]:
    """Those that `change`, `play.set` and `play.tell` emit."""
    values = TypedDict("values", field_types(state, State), total=False)  # type: ignore[misc]
    return {
        "changed/1": Changed[character],
        # Their names have a dot, so that they clash with none that a game has chosen.
        "play.set/1": StateChanged[values],
        "play.tell/1": Told,
    }


def unguarded(events: Mapping[str, Any]) -> tuple[type[Event], ...]:
    return (Changed, StateChanged, Told, *(get_origin(each) or each for each in events.values()))


def _plain(value: object) -> object:
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value
