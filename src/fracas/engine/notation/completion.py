"""Completing a half-typed line, one part at a time, from the prompts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.prompts import Offer, SomeOf, follows_a_pick
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Part
from fracas.engine.notation.names import fold
from fracas.engine.notation.slots import Several
from fracas.engine.notation.tokenizer import spell

_VALUES = 60  # of one slot, that are worth trying


def complete(
    game: Game[Any], state: State[Any], movers: Iterable[Id], typed: str, most: int = 12
) -> list[str]:
    """Return longer lines that `typed` could be the start of, with or without its `WHO:`."""
    text = fold(typed)
    movers = list(movers)
    own = [prompt for prompt in game.prompts(state) if prompt.who in movers]
    found: list[str] = []
    for prompt in own:
        for offer in prompt.offers:
            head = offer.head(state, prompt.who)
            listed = [slot for slot, each in offer.choices.items() if not follows_a_pick(each)]
            parts = [part for part in offer.verb.parts if part.slot in listed]
            for start in _starts(state, prompt.who, text):
                found += _extend(state, offer, head, parts, start)
    for who in movers if len(movers) == 1 else [GM] if GM in movers else []:
        for line in _unprompted(game, state, who):
            stem = line if len(text.split()) > 1 else " ".join(line.split()[:2])
            found += [stem for s in _starts(state, who, text) if _continues(stem, s)]
    return list(dict.fromkeys(found))[:most]


def _starts(state: State[Any], who: Id, text: str) -> list[str]:
    """Return the typed text as it would read with this mover's whole name in front."""
    name, (before, colon, after) = fold(spell(state.name(who))), text.partition(":")
    if colon:
        return [f"{name}: {after.strip()}".strip()] if f" {before.strip()}" in f" {name}" else []
    return [text, f"{name}: {text}"]


def _continues(line: str, typed: str) -> bool:
    return fold(line) != typed and fold(line).startswith(typed)


def _extend(
    state: State[Any], offer: Offer, stem: str, parts: Sequence[Part], typed: str
) -> Iterator[str]:
    if not typed.startswith(fold(stem)):
        if _continues(stem, typed):
            yield stem
        return
    for index, part in enumerate(parts):
        lead = f"{stem} {part.keyword}".rstrip()
        for words in _spellings(state, offer, part, typed.removeprefix(fold(lead))):
            yield from _extend(state, offer, f"{lead} {words}", parts[index + 1 :], typed)
        if not part.optional:
            return


def _spellings(state: State[Any], offer: Offer, part: Part, rest: str) -> list[str]:
    choice, slot = offer.choices[part.slot], offer.verb.slots[part.slot]
    if not (isinstance(choice, SomeOf) and isinstance(slot, Several)):
        values = [value for value in islice(choice.values(), _VALUES) if value is not None]
        return list(filter(None, (slot.spell(value, state) for value in values)))
    # A list grows by one name at a time, after those that are typed in full.
    left = {fold(name): name for name in (slot.item.spell(v, state) for v in choice.options)}
    done = []
    for item in rest.split(",")[:-1]:
        if item.strip() not in left:
            break
        done.append(left.pop(item.strip()))
    return [", ".join([*done, name]) for name in left.values()]


def _unprompted(game: Game[Any], state: State[Any], who: Id) -> Iterator[str]:
    """Yield the starts of the shared verbs' lines, which no prompt lists."""
    name = spell(state.name(who))
    yield from (f"{name}: say --", f"{name}: chat --", f"{name}: undo")
    if who == GM:
        cast = [spell(each.name) for each in state.cast]
        yield from ("GM: add", "GM: redo", *(f"GM: {each.word}" for each in game.new_scene.verbs))
        yield from (f"GM: rule {option}" for option in state.options.declared())
        yield from (f"GM: {verb} {each}" for verb in ("set", "retire") for each in cast)
