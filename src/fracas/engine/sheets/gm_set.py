"""The verb `GM: set`, which changes any key of a sheet."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.hiding import hide, reveal
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import SecretKept
from fracas.engine.model.game import Play
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Verb
from fracas.engine.notation import names
from fracas.engine.notation.inline_sheets import (
    InBraces,
    check_no_secret,
    read_data,
    spell_data,
    spell_sheet,
    without_secret,
)
from fracas.engine.notation.slots import SOMEONE, Slot, Typed, find_character
from fracas.engine.notation.tokenizer import Line, Words, joined
from fracas.engine.papers.scenes import MentionKind
from fracas.engine.sheets.keys import HIDDEN, NPC, SECRET, Key
from fracas.engine.sheets.kinds import (
    Flag,
    Invalid,
    ListOf,
    Name,
    Text,
    entries,
    inside,
    key_form,
    known_key,
)

_MANY = ("ratings", "list")
_LONGEST_FIELD = 4  # words


def set_verb(keys: Mapping[str, Key], refused: Mapping[str, str] = {}) -> Verb:
    """Return the verb `GM: set`, for these sheet keys. `refused` says why not, of other fields."""
    slot = _Setting(keys, refused)
    return shared_verb("set {who_field_value}", by="gm", who_field_value=slot)(_set)


def cannot_set(field: str) -> str:
    """Say why people cannot set one of a variant's fields."""
    return (
        f"Only the rules can change “{field}”. "
        "People can set a whole number, a flag, text or a list of names."
    )


class _InALine(dict[str, Any]):
    """Changes that were typed in a line, and not in a form's separate fields."""


class _Setting(Slot):
    """`X FIELD VALUE`, or `X {FIELD: VALUE, ...}`: who, and the changes to their sheet."""

    placeholder = "CHARACTER FIELD VALUE"

    def __init__(self, keys: Mapping[str, Key], refused: Mapping[str, str]) -> None:
        self._keys = keys
        self._refused = {key_form(name): why for name, why in refused.items()}
        # `trait NAME N` changes one of the `traits`.
        self._singular = {n[:-1]: n for n, key in keys.items() if key.kind.widget in _MANY}

    def mentions(self, words: Words, state: State[Any]) -> Iterable[tuple[MentionKind, Words]]:
        cut = self._cut(words, state)
        return [("character", words[:cut])] if cut else ()

    def _cut(self, words: Words, state: State[Any]) -> int | None:
        """Return the index of the word after the name: the field, or the braces."""
        fields = {key_form(name) for name in (*self._keys, *self._singular)}
        if (
            len(words) > 1
            and InBraces().fits(words[-1:], ())
            and (len(words) == 2 or key_form(words[-2].keyword) not in fields)
        ):
            return len(words) - 1
        cuts = [n for n in range(1, len(words)) if key_form(words[n].keyword) in fields]
        whole = {names.fold(character.name) for character in state.cast}
        # A name may hold a field's word, as in Cool Hand or Bad Blood.
        cuts.sort(
            key=lambda n: -n if n <= limits.NAME and names.fold(joined(words[:n])) in whole else 0
        )
        return cuts[0] if cuts else None

    def read(self, words: Words, state: State[Any], who: Id) -> tuple[Id, _InALine]:
        if not (cut := self._cut(words, state)):
            self._check_field(words, state)
            raise Refusal("malformed", "Write that as “GM: set X FIELD VALUE”.")
        target = find_character(joined(words[:cut]), state)
        if InBraces().fits(words[cut:], ()):
            changes = _InALine(read_data(words[cut:]))
            self._check_not_refused(changes)
            return target, changes
        field = known_key(words[cut].text, [*self._keys, *self._singular])
        rest = words[cut + 1 :]
        key = self._keys[self._singular.get(field, field)]
        if not isinstance(key.kind, Name | Text | ListOf):
            check_not_added(rest)
        if field in self._singular:
            return target, _InALine({key.name: _amended(key, state, target, rest)})
        if not rest and not isinstance(key.kind, Flag):
            raise Refusal("malformed", f"Say what to set {field} to.")
        return target, _InALine({field: read_data(rest) if rest else "true"})

    def _check_field(self, words: Words, state: State[Any]) -> None:
        """Refuse the word that was meant as the field, in a line that does not fit."""
        starts = (joined(words[:count]) for count in range(2, _LONGEST_FIELD + 1))
        self._check_not_refused([*starts, *(each.text for each in words)])
        lacks_value = len(words) == 2 and names.matches(words[0].text, SOMEONE.choices(state, GM))
        meant = words[-1] if lacks_value or len(words) == 1 else words[-2]
        known_key(meant.text, self._keys, "field")

    def _check_not_refused(self, typed: Iterable[str]) -> None:
        for name in typed:
            if why := self._refused.get(key_form(str(name))):
                raise Invalid(why)

    def runs_on(self, value: tuple[Id, dict[str, Any]], line: Line) -> bool:
        last = line.words[-1]
        if InBraces().fits([last], ()):
            return False
        ((field, given),) = value[1].items()
        in_quotes = not last.keyword and given == last.text
        if in_quotes or not isinstance(self._keys[field].kind, Text):
            return False
        if field != SECRET.name:
            check_no_secret(line.narration)
        return True

    def spell(self, value: tuple[Id, dict[str, Any]], state: State[Any]) -> str:
        target, changes = value
        changes = without_secret(changes) or changes
        if len(changes) != 1 or None in changes.values():
            return f"{SOMEONE.spell(target, state)} {spell_sheet(changes)}"
        ((field, given),) = changes.items()
        field = known_key(field, self._keys, "field")
        shown = "…" if field == SECRET.name else spell_data(given)
        return f"{SOMEONE.spell(target, state)} {field} {shown}"


class NewValue(Typed):
    """A slot for the value in a `set` verb of a game's own."""

    def read(self, words: Words, state: Any, who: Id) -> Any:
        check_not_added(words)
        return super().read(words, state, who)


def check_not_added(value: Words) -> None:
    """Refuse `+1`, since whoever types it means one more and `set` would make it 1."""
    if value and value[-1].keyword and re.search(r"(?:^|(?<!\d) )\+ ?\d+\.?$", joined(value)):
        raise Refusal("malformed", "“set” takes the new value, not an amount to add.")


def _check_field_not_added(key: Key, value: object) -> None:
    if not isinstance(key.kind, Name | Text | ListOf):
        rows = value if isinstance(value, list) else [{"": value}]
        given = (each for row in rows if isinstance(row, Mapping) for each in row.values())
        if any(re.match(r"\s*\+ ?\d", str(each)) for each in given):
            raise Invalid("Give the new value, not an amount to add.")


def _amended(key: Key, state: State[Any], who: Id, words: Words) -> object:
    """Return a list or a mapping after `NAME N` adds, changes or (with 0) removes an item."""
    if who < 0:
        raise Invalid(f"There are no {key.name} for {state.name(who)}.")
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


def _set(play: Play[Any], who: Id, who_field_value: tuple[Id, Mapping[str, Any]]) -> None:
    """Overrule the game: change any field of a character."""
    target, changes = who_field_value
    if not changes:
        raise Refusal("malformed", "Nothing is changed.")
    in_a_line = isinstance(changes, _InALine)
    for name, typed, value in entries(changes, play.game.keys, "field"):
        key = play.game.keys[name].at(play.state.options)
        with inside(typed, name):
            if target >= 0:
                key.check_suits(play.state.characters[target])
            elif not (key.in_play and key.of == "all" and key.overrule):
                raise Invalid(f"There is no sheet for {play.state.name(target)}.")
            if not in_a_line:
                _check_field_not_added(key, value)
            if name == NPC.name and not key.kind.read(value):
                play.reveal([target])
            if key is SECRET:
                _keep_secret(play, target, value, may_run_on=in_a_line and len(changes) == 1)
            elif key is HIDDEN:
                if key.kind.read(value) != play.state.is_hidden(target):
                    play.do(hide if key.kind.read(value) else reveal, who, target)
            elif key.overrule:
                key.overrule(play, target, key.kind.read(value))
            else:
                key.set(play, target, key.kind.read(value))
    check_no_secret(play.narration)
    # The line spells out every change but a secret.
    spelled = (step for step in play.steps if not isinstance(step[1], SecretKept))
    play.is_discreet |= any(event.audience(state) is not None for state, event in spelled)


def _keep_secret(play: Play[Any], who: Id, secret: object, may_run_on: bool) -> None:
    secret = SECRET.kind.read(secret)
    if may_run_on and secret and play.narration:
        # A dash in the secret must not turn the rest of it into public narration.
        secret, play.narration = f"{secret} — {play.narration}", ""
    play.secrets[who] = SECRET.kind.read(secret)
    play.emit(SecretKept(who))
