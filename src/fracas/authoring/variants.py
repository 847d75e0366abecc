"""A variant: a game that is made from another by adding to it."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import Field, fields, replace
from inspect import cleandoc, getdoc, signature
from typing import Any, get_args, get_origin

from fracas import plugins
from fracas.authoring import games
from fracas.authoring.fields import (
    added_keys,
    check_declarations,
    check_frozen,
    constants,
    extended,
)
from fracas.authoring.hook_checks import check_hook
from fracas.authoring.offering import check_offerable, offers_of
from fracas.authoring.variant_play import play_class, with_last_words
from fracas.authoring.verbs import change, verb
from fracas.engine.model.events import Event, StateChanged
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import Id
from fracas.engine.model.moments import Hook
from fracas.engine.model.prompts import Offer
from fracas.engine.model.value import explain
from fracas.engine.model.variant_changes import Changes, Rule
from fracas.engine.model.verbs import Verb
from fracas.engine.secrecy.player_state import Secrecy
from fracas.engine.shared_events import shared_events
from fracas.engine.sheets.gm_set import cannot_set, set_verb
from fracas.engine.sheets.keys import NOTES, Key
from fracas.game_faults import located

_Fields = tuple[Field[Any], ...]
_Decide = Callable[..., None]


def on(moment: str, name: str = "") -> Callable[[Callable[[Any, Any], object]], Hook]:
    """Declare a hook: what a variant does when its game reaches this moment.

    Reports and scores call it by `name`, or else by its function's.
    """
    if not isinstance(moment, str):
        raise TypeError('`on` needs a moment’s name, as in @on("scene_begins")')

    def declare(act: Callable[[Any, Any], object]) -> Hook:
        try:
            signature(act).bind("play", "moment")
        except TypeError:
            raise TypeError(f"a hook on “{moment}” needs a function of (play, moment)") from None
        return Hook(moment, act, name or act.__name__.replace("_", " ").strip() or moment)

    return declare


def variant(
    of: str | Game[Any],
    name: str,
    title: str,
    blurb: str,
    *,
    rules: str = "",
    options: type | None = None,
    character: type | None = None,
    state: type | None = None,
    public: Sequence[str] = (),
    hooks: Sequence[Hook] = (),
    verbs: Sequence[Verb] | Mapping[str, Verb | _Decide] = (),
    offers: Callable[[Any, Id, str | None], Iterable[Offer]] | None = None,
    events: Mapping[str, type[Event]] = {},
) -> Game[Any]:
    """A game under a new name, with more rules. `docs/variants.md` explains each argument."""
    if isinstance(base := plugins.load(of) if isinstance(of, str) else of, str):
        raise LookupError(base)
    new_options = extended(base.options, options, name, "options")
    new_character = extended(base.character, character, name, "character")
    new_state = extended(base.state, state, name, "state")
    check_declarations(new_options, new_character)
    on_sheets = fields(new_character)[len(fields(base.character)) :]
    in_state = fields(new_state)[len(fields(base.state)) :]

    new_keys = list(added_keys(on_sheets))
    keys = _with_keys(base.keys, new_keys)
    added, replacing = _sorted_verbs(base, verbs)
    for each in () if offers else added:
        check_offerable(each)
    own_rules = _Rules(base.changes.rules)
    replaced = dict(base.replaced)
    for each, decide in replacing.items():
        rule = own_rules.add(each.word, "replaced", each.usage, getdoc(decide))
        replaced[each] = _instead(decide, replaced.get(each, each.decide), rule)
    verb_rules = {each: own_rules.add(each.word, "verb", each.usage, each.help) for each in added}
    all_hooks = _with_hooks(base, hooks, own_rules, on_sheets, in_state, new_options())
    secrecy = _secrecy(base.secrecy, public, on_sheets, in_state, events)
    setting = set_verb(keys, _not_of_sheets(base.original, new_character, new_state, keys))
    if base.set_verb in replaced:
        replaced[setting] = replaced.pop(base.set_verb)
    stored = _events(base, new_character, new_state, events)
    settle = base.consequences.settle
    if not base.secrecy.unguarded:  # any other game checks already
        settle = games.storing_only(settle)

    def all_offers(now: Any, who: Id, awaited: str | None) -> Iterator[Offer]:
        yield from base.prompting.offers(now, who, awaited)
        try:
            by_hand = list(offers(now, who, awaited)) if offers else []
            for each in added:
                if each.choose or not offers:
                    by_hand += offers_of(now.variant, each, now, who, awaited)
        except AttributeError as fault:
            explain(fault)
            raise
        yield from by_hand

    def to_json(now: Any) -> dict[str, Any]:
        shown = base.to_json(now)
        for one in now.cast:
            shown["characters"][one.name] |= {f.name: now.plain(one, f.name) for f in on_sheets}
        # Players have the default of a private field, which would mislead them.
        known = (
            f
            for f in in_state
            if f.name not in secrecy.private or getattr(now, f.name) != f.default
        )
        return shown | {f.name: now.plain(now, f.name) for f in known}

    made = replace(
        base,
        name=name,
        title=title,
        blurb=blurb,
        state=new_state,
        character=new_character,
        options=new_options,
        keys=keys,
        verbs=[
            *added,
            *(_setting(key, key.attribute in secrecy.private) for key in added_keys(in_state)),
            *(setting if each is base.set_verb else each for each in base.verbs),
        ],
        events=stored,
        prompting=replace(base.prompting, offers=all_offers) if added or offers else base.prompting,
        consequences=replace(base.consequences, settle=with_last_words(settle)),
        secrecy=secrecy,
        to_json=to_json,
        play=play_class(base, all_hooks, verb_rules),
        base=base,
        replaced=replaced,
        changes=base.changes
        + Changes(
            tuple(each for each in cleandoc(rules).split("\n\n") if each),
            tuple(each for each in new_options.declared() if each not in base.options.declared()),
            tuple(n for n, o in base.options.declared().items() if o != new_options.declared()[n]),
            tuple(filter(vars(options or object).__contains__, constants(base.options))),
            tuple(key.name for key in new_keys),
            tuple(f.name for f in on_sheets),
            tuple(f.name for f in in_state),
            tuple(added),
            tuple(own_rules),
        ),
    )
    new_state.hooks, new_state.variant = all_hooks, made
    return made


class _Rules(list[Rule]):
    def __init__(self, earlier: Sequence[Rule]) -> None:
        self._earlier = earlier

    def add(self, name: str, kind: Any, at: str, help: str | None) -> str:
        """Add a rule, under a name that no other has."""
        taken, unique, count = {each.name for each in (*self._earlier, *self)}, name, 1
        while unique in taken:
            unique = f"{name} {(count := count + 1)}"
        self.append(Rule(unique, kind, at, " ".join((help or "").split())))
        return unique


def _with_keys(keys: Mapping[str, Key], new: Sequence[Key]) -> dict[str, Key]:
    if taken := [key.name for key in new if key.name in keys]:
        raise ValueError(f"the game has the sheet key “{taken[0]}” already. Choose another name")
    every = list(keys.values())
    place = every.index(NOTES)
    return {key.name: key for key in (*every[:place], *new, *every[place:])}


def _sorted_verbs(base: Game[Any], given: Any) -> tuple[list[Verb], dict[Verb, _Decide]]:
    """The new verbs, and the new way to decide each of some old ones."""
    added, replacing = [], {}
    for wanted, each in given.items() if isinstance(given, Mapping) else (("", v) for v in given):
        if isinstance(each, Verb) or not wanted:
            added.append(each)
            continue
        found = [old for old in base.verbs if old.pattern == wanted]
        found = found or [old for old in base.verbs if old.word == wanted]
        if len(found) != 1:
            patterns = [old.pattern for old in found or base.verbs]
            raise LookupError(f"“{wanted}” must be one of {patterns}")
        replacing[found[0]] = each
    games.check_verbs(added, base.turns.waits)
    # A verb of the table's may share a word with a new one, which is tried first.
    old = {each.word for each in base.verbs if not each.of_table} | games.FIRST_VERBS
    for each in added:
        if each.word in old:
            slip = ValueError(
                f"the game has the verb “{each.word}” already. Choose another first word"
            )
            raise located(slip, each.decide)
    return added, replacing


def _instead(decide: _Decide, usual: _Decide, rule: str) -> _Decide:
    """The rule comes into play unless all that it does is the usual thing."""

    def instead(play: Play[Any], who: Id, /, *values: Any, **arguments: Any) -> None:
        mark, calls = play.mark(), []

        def watched(play: Play[Any], who: Id, /, *values: Any, **arguments: Any) -> None:
            count = len(play.events)
            usual(play, who, *values, **arguments)
            calls.append((who, *values, *arguments.values(), len(play.events) - count))

        decide(watched, play, who, *values, **arguments)
        fired = play.fired
        play.credit(rule, mark, has_changed=True)
        if calls == [(who, *values, *arguments.values(), len(play.events) - mark[0])]:
            play.fired = fired

    return instead


def _with_hooks(
    base: Game[Any],
    hooks: Sequence[Hook],
    rules: _Rules,
    on_sheets: _Fields,
    in_state: _Fields,
    options: Any,
) -> dict[str, tuple[Hook, ...]]:
    """The hooks of each moment: first those that reset a field, then the base's, then these."""
    every = [
        _reset(each, each in on_sheets)
        for each in (*on_sheets, *in_state)
        if "resets" in each.metadata
    ]
    every += [hook for some in base.hooks.values() for hook in some]
    for hook in hooks:
        if not isinstance(hook, Hook):
            raise TypeError(f"{getattr(hook, '__name__', hook)} is in `hooks`, so it needs @on")
        every.append(
            hook._replace(rule=rules.add(hook.rule, "hook", hook.moment, getdoc(hook.act)))
        )
    by_moment: dict[str, tuple[Hook, ...]] = {}
    for hook in every:
        check_hook(hook, base, options)
        by_moment[hook.moment] = (*by_moment.get(hook.moment, ()), hook)
    return by_moment


def _reset(reset: Field[Any], is_on_sheets: bool) -> Hook:
    def act(play: Play[Any], moment: object) -> None:
        for each in play.state.characters if is_on_sheets else [play.state]:
            if getattr(each, reset.name) == reset.default:
                continue
            if is_on_sheets:
                change(play, each.id, **{reset.name: reset.default})
            else:
                play.set(**{reset.name: reset.default})

    return Hook(reset.metadata["resets"], act)


def _secrecy(
    base: Secrecy[Any],
    public: Sequence[str],
    on_sheets: _Fields,
    in_state: _Fields,
    events: Mapping[str, Any],
) -> Secrecy[Any]:
    public = [public] if isinstance(public, str) else public
    names = [each.name for each in (*on_sheets, *in_state)]
    if unknown := [name for name in public if name not in names]:
        has = ", ".join(names) or "none"
        raise LookupError(f"`public` has “{unknown[0]}”, which is no field of the variant’s: {has}")
    unveiled = [each.name for each in on_sheets if each.name in public]

    def known(sheet: Any) -> dict[str, Any]:
        return {
            **(base.known(sheet) if base.known else {}),
            **{n: getattr(sheet, n) for n in unveiled},
        }

    return replace(
        base,
        public=(*base.public, *(each.name for each in in_state if each.name in public)),
        private=(*base.private, *(each.name for each in in_state if each.name not in public)),
        known=known if unveiled else base.known,
        unguarded=(*base.unguarded, *games.unguarded(events)),
    )


def _not_of_sheets(
    original: Game[Any], character: Any, state: Any, keys: Container[str]
) -> dict[str, str]:
    """Say why `GM: set X FIELD VALUE` does not take each added field that is no sheet key."""
    on_sheets = fields(character)[len(fields(original.character)) :]
    in_state = fields(state)[len(fields(original.state)) :]
    names = (each.name.replace("_", "-") for each in (*on_sheets, *in_state))
    reasons = {name: cannot_set(name) for name in names}
    for key in added_keys(in_state):
        usage = f"GM: set {key.name.replace('-', ' ')} VALUE"
        reasons[key.name] = f"“{key.name}” belongs to the table. Write that as “{usage}”."
    return {name: why for name, why in reasons.items() if name not in keys}


def _setting(key: Key, is_private: bool) -> Verb:
    """`GM: set omens 3`, for a field of the state."""
    words = key.name.replace("-", " ")
    pattern, help = f"set {words} {{value}}", f"Overrule the game: set the {words}."

    @verb(pattern, help, by="gm", when="anytime", of_table=True, value=key.kind)
    def set_field(play: Play[Any], gm: Id, value: Any) -> None:
        play.is_discreet |= is_private
        told = f"The GM set the {words} to: {key.kind.say(value)}"
        play.emit(StateChanged({key.attribute: value}, told, is_private))

    return set_field


def _events(base: Game[Any], character: Any, state: Any, own: Mapping[str, Any]) -> dict[str, Any]:
    """Any event that holds a sheet or the state must hold the variant's."""
    check_frozen(*own.values())
    swapped = {base.character: character, base.state: state}
    stored = {
        name: origin[tuple(swapped.get(part, part) for part in get_args(each))]
        if (origin := get_origin(each))
        else each
        for name, each in base.events.items()
    }
    stored |= shared_events(character, state) | games.ready_made_events(character, state)
    if taken := own.keys() & stored.keys():
        raise ValueError(f"the game has the event “{min(taken)}” already. Choose another name")
    return stored | dict(own)
