"""The verbs that every game has."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from fracas.engine import names
from fracas.engine.document import read_document
from fracas.engine.events import Added, Overruled, Retired, Ruled, SecretKept
from fracas.engine.game import Play
from fracas.engine.kinds import Flag, Invalid, Number, entries, inside, key_form, known_key
from fracas.engine.notation import Words, joined, spell
from fracas.engine.refusal import Refusal
from fracas.engine.sheets import NAME, SECRET, Key, check_name, read_sheet
from fracas.engine.slots import NEW_NAME, SOMEONE, Slot, Typed, find_character
from fracas.engine.state import Id, State
from fracas.engine.text import printable
from fracas.engine.verbs import verb

_ODD_SPACE = re.compile(r"[\x0b\x0c\x1c-\x1f\x85]|\r(?!\n)")  # a name takes these for spaces


def _data(words: Words) -> Any:
    """Words as a value: a mapping or a list if they are in brackets, else text."""
    in_brackets = len(words) == 1 and words[0].source.lstrip().startswith(("{", "["))
    return read_document(words[0].text).value if in_brackets else joined(words)


def _spell_data(value: object) -> str:
    value = _printable(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if isinstance(value, dict | list) else spell(text)


def _printable(value: object) -> object:
    """A line is stored and shown, so its texts are spelled as a sheet would keep them."""
    if isinstance(value, Mapping):
        return {printable(" ".join(key.split())): _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return printable(_ODD_SPACE.sub(" ", value)) if isinstance(value, str) else value


def _public(sheet: Mapping[str, Any]) -> dict[str, Any]:
    return {key: item for key, item in sheet.items() if key_form(key) != SECRET.name}


def _spell_sheet(sheet: Mapping[str, Any]) -> str:
    return _spell_data(_public(sheet))


def _check_no_secret(public: str) -> None:
    """A slip in a line can leave its sheet in the name or the narration, which everyone reads."""
    if re.search(r"[{\[(,] ?'?secret'? ?:", names.fold(public)):
        raise Refusal(
            "malformed",
            "That would show the secret to everyone. Put it in braces, after the name and before "
            "any dash: “{secret: like this}”.",
        )


class _Sheet(Slot):
    """Sheet keys in braces. A secret among them is never written back."""

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return len(words) == 1 and words[0].source.lstrip().startswith("{")

    def read(self, words: Words, state: Any, who: Id) -> Any:
        return _data(words)

    def spell(self, value: Mapping[str, Any], state: Any) -> str:
        return _spell_sheet(value)


class _NameBeforeSheet(Typed):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        # Else a slip after the braces would make a name of the sheet, secret and all.
        return not any(
            token.source.lstrip().startswith(("{", "[")) or re.search("[{:]", token.keyword)
            for token in words
        )


class _Setting(Slot):
    """`X FIELD VALUE`, or `X {FIELD: VALUE, ...}`: who, and the changes to their sheet."""

    def __init__(self, keys: Mapping[str, Key]) -> None:
        self._keys = keys
        # `trait NAME N` changes one of the `traits`.
        self._singular = {n[:-1]: n for n, key in keys.items() if key.kind.widget in _MANY}

    def read(self, words: Words, state: State[Any], who: Id) -> tuple[Id, dict[str, Any]]:
        fields = {key_form(name) for name in (*self._keys, *self._singular)}
        if (
            len(words) > 1
            and _Sheet().fits(words[-1:], ())
            and (len(words) == 2 or key_form(words[-2].keyword) not in fields)
        ):
            return find_character(joined(words[:-1]), state), _data(words[-1:])
        cuts = [n for n in range(1, len(words)) if key_form(words[n].keyword) in fields]
        whole = {names.fold(character.name) for character in state.cast}
        # A name may hold a field's word, as in Cool Hand or Bad Blood.
        cuts.sort(key=lambda n: -n if names.fold(joined(words[:n])) in whole else 0)
        if not cuts:
            known_key(words[-2 if len(words) > 2 else -1].text, self._keys, "field")
            raise Refusal("malformed", "Write that as “GM: set X FIELD VALUE”.")
        target = find_character(joined(words[: cuts[0]]), state)
        field = known_key(words[cuts[0]].text, [*self._keys, *self._singular])
        rest = words[cuts[0] + 1 :]
        if field in self._singular:
            key = self._keys[self._singular[field]]
            return target, {key.name: _amended(key, state, target, rest)}
        if not rest and not isinstance(self._keys[field].kind, Flag):
            raise Refusal("malformed", f"Say what to set {field} to.")
        return target, {field: _data(rest) if rest else "true"}

    def spell(self, value: tuple[Id, dict[str, Any]], state: State[Any]) -> str:
        target, changes = value
        changes = _public(changes) or changes
        if len(changes) != 1 or None in changes.values():
            return f"{SOMEONE.spell(target, state)} {_spell_sheet(changes)}"
        ((field, given),) = changes.items()
        field = known_key(field, self._keys, "field")
        shown = "…" if field == SECRET.name else _spell_data(given)
        return f"{SOMEONE.spell(target, state)} {field} {shown}"


_MANY = ("ratings", "list")


def _amended(key: Key, state: State[Any], who: Id, words: Words) -> object:
    """A whole list or mapping, after `NAME N` adds to it, changes it or (with 0) cuts it."""
    if who < 0:
        raise Invalid(f"{state.name(who)} has no {key.name}.")
    held: Any = key.kind.write(key.value(state, who))
    rated = isinstance(held, dict)
    has_value = len(words) > 1 and (rated or words[-1].keyword in ("0", "1"))
    if not (has_value or (words and not rated)):
        raise Refusal("malformed", f"Write that as “GM: set X {key.name[:-1]} NAME N”.")
    typed, value = (joined(words[:-1]), words[-1].text) if has_value else (joined(words), "1")
    known = list(dict.fromkeys([*held, *getattr(key.kind, "usual", ())]))
    cut = value == "0"
    name = names.find(typed, known, key.name[:-1]) if cut or names.matches(typed, known) else typed
    changed = (held if rated else dict.fromkeys(held)) | {name: value}
    if cut:
        del changed[name]
    return changed if rated else list(changed)


@verb("say", None, "Narrate, or talk to the table.", by="anyone", when="anytime")
def say(play: Play[Any], who: Id) -> None:
    if not play.narration:
        raise Refusal("nothing-said", "Put the words after two dashes: “say -- like this”.")


@verb(
    "add {name} [{sheet}]",
    None,
    "Add a character.",
    by="gm",
    when="anytime",
    name=_NameBeforeSheet(NEW_NAME.kind),
    sheet=_Sheet(),
)
def add(play: Play[Any], who: Id, name: str, sheet: object = None) -> None:
    _check_no_secret(name)
    _check_no_secret(play.narration)
    add_character(play, name, sheet)


def add_character(play: Play[Any], name: str, sheet: object) -> None:
    game, state = play.game, play.state
    character, secret = read_sheet(game.keys, game.character(len(state.characters), name), sheet)
    check_name(state, character, game.reserved_names)
    play.emit(Added(character))
    play.secrets[character.id] = secret
    game.arrive(play, character.id)


def _set(play: Play[Any], who: Id, who_field_value: tuple[Id, Mapping[str, Any]]) -> None:
    target, changes = who_field_value
    if not changes:
        raise Refusal("malformed", "Nothing is changed.")
    for name, typed, value in entries(changes, play.game.keys, "field"):
        key = play.game.keys[name]
        with inside(typed, name):
            if target >= 0:
                key.check_suits(play.state.characters[target])
            elif not (key.in_play and key.of == "all" and key.overrule):
                raise Invalid(f"{play.state.name(target)} has no sheet.")
            if key is SECRET:
                _keep_secret(play, target, value, alone=len(changes) == 1)
            elif key.overrule:
                key.overrule(play, target, key.kind.read(value))
            else:
                overrule(play, target, key, key.kind.read(value))
    _check_no_secret(play.narration)


def overrule(play: Play[Any], who: Id, key: Key, value: object, **implied: object) -> None:
    """Set one key of a sheet, with any other fields that must change with it."""
    sheet = key.onto(play.state.characters[who], value).but(**implied)
    if key is NAME:
        check_name(play.state, sheet, play.game.reserved_names)
    now = key.kind.say(key.value(play.state.with_sheet(sheet), who))
    play.emit(Overruled(sheet, key.name.replace("-", " "), now))


def _keep_secret(play: Play[Any], who: Id, secret: object, alone: bool) -> None:
    secret = SECRET.kind.read(secret)
    if alone and secret and play.narration:
        # A dash in the secret must not turn the rest of it into public narration.
        secret, play.narration = f"{secret} — {play.narration}", ""
    play.secrets[who] = SECRET.kind.read(secret)
    play.emit(SecretKept(who))


@verb(
    "retire {who_leaves}", None, "Take a character out of the story.", by="gm", who_leaves=SOMEONE
)
def retire(play: Play[Any], who: Id, who_leaves: Id) -> None:
    play.emit(Retired(who_leaves))


class _Ruling(Slot):
    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return len(words) > 1

    def read(self, words: Words, state: State[Any], who: Id) -> tuple[str, Any]:
        declared = state.options.declared()
        name = known_key(joined(words[:-1]), declared, "option")
        with inside(name, name):
            return name, declared[name].kind.read(words[-1].text)

    def spell(self, value: tuple[str, Any], state: State[Any]) -> str:
        return f"{value[0]} {state.options.declared()[value[0]].kind.say(value[1])}"


@verb(
    "rule {option_value}",
    None,
    "Change an option from now on.",
    by="gm",
    when="anytime",
    option_value=_Ruling(),
)
def rule(play: Play[Any], who: Id, option_value: tuple[str, Any]) -> None:
    name, value = option_value
    option = play.state.options.declared()[name]
    if not option.of_table:
        play.game.expect(play.state, who, "quiet", None)
    play.emit(Ruled(name, option.kind.write(value)))


@verb(
    "undo [{moves}]",
    None,
    "Take back your last move. The GM may take back any number.",
    by="anyone",
    when="anytime",
    moves=Typed(Number(1, 1_000_000)),
)
def undo(play: Play[Any], who: Id, moves: int = 1) -> None:
    raise Refusal("nothing-to-undo", "Only a game with a log can undo.")


def shared_verbs(keys: Mapping[str, Key]) -> tuple[Any, ...]:
    """The shared verbs, for a game with these sheet keys."""
    set_ = verb(
        "set {who_field_value}",
        None,
        "Overrule the game: change any field of a character.",
        by="gm",
        when="anytime",
        who_field_value=_Setting(keys),
    )(_set)
    return say, set_, add, retire, rule, undo
