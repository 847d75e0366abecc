"""Reading a line as one of a game's moves."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from typing import Any

from fracas.engine import limits
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move, Verb
from fracas.engine.notation import names
from fracas.engine.notation.slots import SOMEONE, Someone, find_character
from fracas.engine.notation.tokenizer import (
    Line,
    Words,
    closing_dice,
    joined,
    read_line,
    spaced_hyphens,
    tight_dashes,
)
from fracas.engine.text import listed, quoted

Rolls = Callable[[Move], bool]  # whether the faces typed for a move are the dice that it rolls

_DASHES = 3  # in one line, that are worth trying as the start of its narration


def read_move(
    verbs: Sequence[Verb], state: State[Any], text: str, speaker: Id | None, rolls: Rolls
) -> Move:
    read = partial(_read, verbs, state, speaker)
    try:
        return read(text)
    except Refusal as fault:
        return _read_to_a_hyphen(read, text, rolls) or _read_to_a_tight_dash(read, text, fault)


def _read_to_a_hyphen(read: Callable[[str], Move], text: str, rolls: Rolls) -> Move | None:
    """Try a hyphen as the start of narration, as in `Daring - I leap rolled 9 9`."""
    if closing_dice(text[-limits.TEXT :])[1]:
        for line in islice(spaced_hyphens(text), _DASHES):
            with suppress(Refusal):
                move = read(line)
                if move.faces is None and with_closing_dice(move, rolls).faces:
                    return move
    return None


def _read_to_a_tight_dash(read: Callable[[str], Move], text: str, fault: Refusal) -> Move:
    """Try an en dash as the start of narration, as in `Daring–she leaps` but not `Jean–Luc`."""
    for letters, line in reversed(list(islice(tight_dashes(text), _DASHES))):
        if fault.code != "unknown-name" or letters in fault.message.partition("”")[0]:
            with suppress(Refusal):
                return read(line)
    raise fault


def _read(verbs: Sequence[Verb], state: State[Any], speaker: Id | None, text: str) -> Move:
    def is_mover(name: str) -> bool:
        return bool(names.matches(name, SOMEONE.choices(state, GM)))

    def is_speech(word: str) -> bool:
        """Whether a word is `say` or the shared `chat`. A game may have its own `chat`."""
        chats = (each.word for each in verbs if each.logged_as == "chat")
        return word == "say" or (word == "chat" and word in chats)

    line = read_line(text, is_mover=is_mover, is_speech=is_speech)
    move = _move(verbs, state, line, speaker)
    slots = move.verb.slots
    if any(slots[s].runs_on(value, line) for s, value in move.arguments.items()):
        return _move(verbs, state, read_line(text, prose=True), speaker)
    return move


def _move(verbs: Sequence[Verb], state: State[Any], line: Line, speaker: Id | None) -> Move:
    if line.who is not None:
        who = GM if names.fold(line.who) == "gm" else find_character(line.who, state)
    elif speaker is not None:
        who = speaker
    else:
        raise Refusal("malformed", "Start with who moves and a colon, as in “GM: scene”.")
    verb, arguments = _read_verb(verbs, line.words, state, who)
    if verb.check:
        verb.check(line)
    return Move(who, verb, arguments, line.narration, line.faces)


def with_closing_dice(move: Move, rolls: Rolls) -> Move:
    """Take a `rolled 9 9` that ends the narration as the dice, if the move rolls just those."""
    narration, faces = closing_dice(move.narration)
    may_roll = move.verb.logged_as == "move" and move.verb.word != "say"
    if move.faces is not None or not (faces and may_roll):
        return move
    with_dice = move._replace(narration=narration, faces=faces)
    return with_dice if rolls(with_dice) else move


def _read_verb(
    verbs: Sequence[Verb], words: Words, state: State[Any], who: Id
) -> tuple[Verb, dict[str, Any]]:
    """Find the verb that these words mean, and read its arguments."""
    faults: list[Refusal] = []
    candidates = _candidates(verbs, words, state, who)
    for each in candidates:
        for reading in each.readings(each.spaced(words[1:], state, who)):
            if _cuts_a_name(each, reading, state):
                continue
            try:
                return each, {s: each.slots[s].read(w, state, who) for s, w in reading.items()}
            except Refusal as fault:
                faults.append(_with_the_order(fault, each, reading))
        if faults:
            raise next((fault for fault in faults if fault.code != "unknown-name"), faults[0])
    raise Refusal("malformed", f"Write that as {_usages(candidates)}. Any story goes after “--”.")


def _cuts_a_name(verb: Verb, reading: Mapping[str, Words], state: State[Any]) -> bool:
    """Whether a parse splits a whole name, as by taking the 7 of `Agent 7` for an amount."""
    for first, second in pairwise(verb.parts):
        if second.keyword or not isinstance(verb.slots.get(first.slot), Someone):
            continue
        cast = {names.fold(character.name) for character in state.cast}
        name, after = reading.get(first.slot, ()), reading.get(second.slot, ())
        if after and names.fold(joined(name)) not in cast:
            return names.fold(joined([*name, *after])) in cast
    return False


def _with_the_order(fault: Refusal, verb: Verb, reading: Mapping[str, Words]) -> Refusal:
    """Add the verb's usage to an unknown name that holds a keyword, which may be misplaced."""
    strays = any(token.keyword in verb.keywords for words in reading.values() for token in words)
    if fault.code != "unknown-name" or not strays:
        return fault
    return Refusal(fault.code, f"{fault.message} The parts go in this order: “{verb.usage}”.")


def _usages(verbs: Sequence[Verb]) -> str:
    return listed((f"“{each.usage}”" for each in verbs), "or")


def _candidates(verbs: Sequence[Verb], words: Words, state: State[Any], who: Id) -> list[Verb]:
    if not words:
        raise Refusal("malformed", "A move needs a verb after the colon, as in “GM: scene”.")
    word = words[0].keyword or names.fold(words[0].text)
    named = [each for each in verbs if each.word == word]
    if not named:
        hint = names.hint(word, list(dict.fromkeys(each.word for each in verbs)))
        raise Refusal("unknown-verb", f"There is no verb {quoted(word)}. {hint}")
    allowed = [each for each in named if each.by in ("anyone", "gm" if who == GM else "character")]
    if allowed:
        return allowed
    if who == GM:
        raise Refusal("not-a-gm-move", f"Name who does that: {_usages(named)}.", named[0].rule)
    raise Refusal("gm-only", f"Only the GM may do that: {_usages(named)}.", named[0].rule)
