"""Verbs: a pattern of words, the rule behind it, and the function that decides it.

A pattern reads `challenge {target} with {dice}`. Square brackets mark a part as optional.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import Any, Literal, NamedTuple

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Id, State
from fracas.engine.notation import names
from fracas.engine.notation.lines import Words, joined, spell
from fracas.engine.notation.slots import Slot, Someone
from fracas.engine.text import listed, quoted

# When a verb may be used: while nothing is awaited, at any time, or when the game
# awaits one of the named choices from the mover.
When = Literal["quiet", "anytime"] | tuple[str, ...]
By = Literal["character", "gm", "anyone"]

_SYNONYMS = {"vs.": "vs", "versus": "vs", "v": "vs"}
_READINGS = 50  # ways to cut one line that are worth trying
_WORDS_READ = 10_000  # over all of them, so a long line is cut in fewer ways


class Part(NamedTuple):
    keyword: str
    slot: str
    optional: bool


class Note(NamedTuple):
    """One thing to know before making a move."""

    text: str
    warning: bool = False


@dataclass(eq=False)
class Verb:
    pattern: str
    rule: str | None
    help: str
    by: By
    when: When
    slots: Mapping[str, Slot]
    decide: Callable[..., None]
    foresee: Callable[..., Iterator[Note]] | None = None

    @cached_property
    def word(self) -> str:
        return self.pattern.split()[0]

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        found = re.findall(r"(\[?)(?:(\w+) )?\{(\w+)\}|(\w+)", self.pattern.removeprefix(self.word))
        return tuple(Part(word or alone, slot, bool(mark)) for mark, word, slot, alone in found)

    @cached_property
    def keywords(self) -> set[str]:
        return {part.keyword for part in self.parts if part.keyword}

    @cached_property
    def usage(self) -> str:
        shown = re.sub(r"\{(\w+)\}", lambda slot: slot[1].upper(), self.pattern)
        return f"{'GM' if self.by == 'gm' else 'X'}: {shown}"

    def previewed(self, foresee: Callable[..., Iterator[Note]]) -> Callable[..., Iterator[Note]]:
        """Register what to tell a player before they commit to this verb."""
        self.foresee = foresee
        return foresee

    def readings(self, words: Words) -> Iterator[dict[str, Words]]:
        """The first few ways to share these words out among the slots."""
        most = max(2, min(_READINGS, _WORDS_READ // (len(words) or 1)))
        typed = [word.keyword for word in words]
        meant = [_SYNONYMS.get(word, word) for word in typed]
        # The keyword itself comes first: the V of Henry V is more likely his.
        tries = [typed] if typed == meant else [typed, meant]
        return chain.from_iterable(self._shared(words, keywords, most) for keywords in tries)

    def _shared(self, words: Words, keywords: Sequence[str], most: int) -> list[dict[str, Words]]:
        known: dict[tuple[int, int], list[dict[str, Words]]] = {(len(self.parts), len(words)): [{}]}

        def share(place: int, start: int) -> list[dict[str, Words]]:
            """The ways to share the words from `start` among the parts from `place`."""
            if place < len(self.parts) and (place, start) not in known:
                known[place, start] = list(islice(ways(place, start), most))
            return known.get((place, start), [])

        def ways(place: int, start: int) -> Iterator[dict[str, Words]]:
            part = self.parts[place]
            first = start + bool(part.keyword)
            if not part.keyword or part.keyword in keywords[start:first]:
                if not part.slot:
                    yield from share(place + 1, first)
                elif first < len(words):
                    slot, last = self.slots[part.slot], place == len(self.parts) - 1
                    reach = first if last else min(first + slot.longest + 1, len(words))
                    for end in chain(range(first + 1, reach), [len(words)]):
                        rest = share(place + 1, end)
                        if rest and slot.fits(taken := words[first:end], self.keywords):
                            yield from ({part.slot: taken, **others} for others in rest)
            if part.optional:
                yield from share(place + 1, start)

        return share(0, 0)

    def spaced(self, words: Words, state: State[Any], who: Id) -> Words:
        first = self.slots.get(self.parts[0].slot) if self.parts else None
        return first.spaced(words, state, who) if first else words


def verb(
    pattern: str,
    rule: str | None,
    help: str,
    *,
    by: By = "character",
    when: When = "quiet",
    **slots: Slot,
) -> Callable[[Callable[..., None]], Verb]:
    """Declare a verb. The function takes the play, the mover, and one argument for each slot."""
    return lambda decide: Verb(pattern, rule, help, by, when, slots, decide)


class Move(NamedTuple):
    who: Id
    verb: Verb
    arguments: Mapping[str, Any] = {}
    narration: str = ""
    faces: tuple[str, ...] | None = None  # real dice, as typed

    def line(self, state: State[Any]) -> str:
        """The move in notation, without its dice and narration."""
        words = [f"{spell(state.name(self.who))}:", self.verb.word]
        for part in self.verb.parts:
            if not part.slot:
                words.append(part.keyword)
            elif (value := self.arguments.get(part.slot)) is not None:
                words += [part.keyword, self.verb.slots[part.slot].spell(value, state)]
        return " ".join(word for word in words if word)

    def whole_line(self, state: State[Any]) -> str:
        return self.line(state) + (f" -- {self.narration}" if self.narration else "")


def read_verb(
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
    """A whole name wins: in `stress Agent 7`, the 7 is no amount unless there is an Agent too."""
    for first, second in pairwise(verb.parts):
        if second.keyword or not isinstance(verb.slots.get(first.slot), Someone):
            continue
        cast = {names.fold(character.name) for character in state.cast}
        name, after = reading.get(first.slot, ()), reading.get(second.slot, ())
        if after and names.fold(joined(name)) not in cast:
            return names.fold(joined([*name, *after])) in cast
    return False


def _with_the_order(fault: Refusal, verb: Verb, reading: Mapping[str, Words]) -> Refusal:
    """A keyword inside a name that nobody has is most likely out of its place."""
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
