"""What someone has picked and typed on a card, and the move that it makes."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fracas.discord.controls import MENU, Tap, tag
from fracas.engine.model.dice import high_to_low
from fracas.engine.model.previews import Preview
from fracas.engine.model.prompts import Amount, AnyName, Offer, OneOf, Prompt, SomeDice, SomeOf
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.notation.slots import Several
from fracas.engine.sheets.kinds import Name, Number
from fracas.engine.text import counted
from fracas.table.view import View

_NONE = "none"  # taking none is a pick too, so that a stray tap cannot send an untouched card


class Option(NamedTuple):
    key: str  # the same for as long as it is offered, whatever else is
    label: str
    value: Any
    note: str = ""


@dataclass
class Entered:
    """All that is kept between taps, for one seat and one mover."""

    prompt: str
    narration: str = ""
    offer: str = ""  # a tag
    picks: dict[str, list[str]] = field(default_factory=dict)  # options' keys, by slot
    typed: dict[str, Any] = field(default_factory=dict)  # by slot
    pages: Counter[str] = field(default_factory=Counter)  # of long menus, by slot
    screen: int = 0  # of its choices
    faces: str = ""
    request: str = field(default_factory=lambda: secrets.token_hex(8))  # a double tap moves once


class Cost(NamedTuple):
    move: Move
    preview: Preview
    seal: str  # on the button that sends it, so that a move goes only as it was shown

    @property
    def is_grave(self) -> bool:
        return any(note.grave for note in self.preview.notes)


class Draft:
    def __init__(self, view: View, prompt: Prompt, offer: Offer, entered: Entered) -> None:
        self.view, self.prompt, self.offer, self.entered = view, prompt, offer, entered
        if entered.offer != tag(offer.label):
            entered.offer, entered.faces, entered.screen = tag(offer.label), "", 0
            entered.picks, entered.typed = {}, {}

    @property
    def tap(self) -> Tap:
        return tap_for(self.view, self.prompt)._replace(offer=self.entered.offer)

    @property
    def slots(self) -> list[str]:
        """In the order of the line, less any name that the other picks do not need."""
        parts = self.offer.verb.parts
        return [p.slot for p in parts if p.slot in self.offer.choices and self._is_needed(p.slot)]

    def _is_needed(self, slot: str) -> bool:
        choice = self.offer.choices[slot]
        if not (isinstance(choice, AnyName) and choice.needed_for):
            return True
        other, values = choice.needed_for
        return any(each.value in values for each in self.picked(other))

    def options(self, slot: str) -> list[Option]:
        return list({each.key: each for each in self._options(slot)}.values())

    def _options(self, slot: str) -> Iterator[Option]:
        choice, state, kind = self.offer.choices[slot], self.view.state, self.offer.verb.slots[slot]
        typed = [self.entered.typed[slot]] if slot in self.entered.typed else []
        match choice:
            case OneOf() | SomeOf():
                is_list = isinstance(choice, SomeOf)
                kind = kind.item if is_list and isinstance(kind, Several) else kind
                for value in choice.options:
                    if value is None:
                        yield Option(_NONE, getattr(choice, "unset", "") or "None", None)
                    else:
                        key, note = tag(kind.spell(value, state)), choice.notes.get(value, "")
                        yield Option(key, kind.label(value, state), value, note)
                if isinstance(choice, SomeOf) and not choice.least:
                    yield Option(_NONE, "None", None)
            case SomeDice():
                for place, face in enumerate(choice.hand):
                    yield Option(tag(face, choice.hand[:place].count(face)), str(face), face)
            case Amount():
                for value in sorted({*typed, *_near_the_usual(choice)}):
                    yield Option(tag(value), f"{value:{'+' * (choice.least < 0)}}", value)
            case AnyName():
                for name in filter(None, [*typed, choice.usual, *choice.suggestions]):
                    yield Option(tag(name), name, name)

    def picked(self, slot: str) -> list[Option]:
        """Less any that the table no longer allows."""
        choice, options = self.offer.choices[slot], {o.key: o for o in self.options(slot)}
        if slot in self.entered.picks:
            keys = self.entered.picks[slot]
        elif isinstance(choice, Amount | AnyName):
            keys = [tag(choice.usual)]
        else:
            keys = list(options)[: isinstance(choice, OneOf) and choice.is_preset]
        return [options[key] for key in keys if key in options]

    def most(self, slot: str) -> int:
        choice = self.offer.choices[slot]
        return max(1, choice.most) if isinstance(choice, SomeOf | SomeDice) else 1

    def takes_typing(self, slot: str) -> bool:
        choice = self.offer.choices[slot]
        if isinstance(choice, Amount):
            return len(_near_the_usual(choice)) <= choice.most - choice.least
        return isinstance(choice, AnyName)

    def page(self, slot: str) -> list[Option]:
        """The options that its menu shows just now."""
        starts = range(0, len(options := self.options(slot)) or 1, MENU)
        return options[starts[self.entered.pages[slot] % len(starts)] :][:MENU]

    def pick(self, slot: str, keys: Sequence[str]) -> None:
        """Take what a menu sent. Picks on its other pages stay, and so does their order."""
        dropped = {each.key for each in self.page(slot)} - {*keys}
        kept = [each.key for each in self.picked(slot) if each.key not in dropped]
        picks = kept + [key for key in keys if key not in kept]
        is_none = _NONE in keys and (_NONE not in kept or picks == [_NONE])
        picks = [_NONE] if is_none else [key for key in picks if key != _NONE]
        if self.offer.apart:
            for other, theirs in self.entered.picks.items():
                if isinstance(self.offer.choices[other], SomeOf):
                    theirs[:] = [key for key in theirs if key == _NONE or key not in picks]
        self.entered.picks[slot] = picks[-self.most(slot) :]

    def type(self, slot: str, text: str) -> None:
        choice = self.offer.choices[slot]
        kind = Number(choice.least, choice.most) if isinstance(choice, Amount) else Name()
        self.entered.typed[slot] = value = kind.read(text.strip())
        self.entered.picks[slot] = [tag(value)]

    @property
    def missing(self) -> list[str]:
        """The slots that are still to be picked."""

        def least(slot: str) -> int:
            choice = self.offer.choices[slot]
            return max(1, choice.least) if isinstance(choice, SomeOf) else 1

        return [slot for slot in self.slots if len(self.picked(slot)) < least(slot)]

    def cost(self) -> Cost:
        """Refused as the move would be. Its line is read back, which checks all that was typed."""
        arguments = {slot: self._argument(slot) for slot in self.slots}
        line = Move(self.prompt.who, self.offer.verb, arguments).line(self.view.state)
        faces, narration = self.entered.faces, self.entered.narration
        bare = self.view.checked(f"{line} rolled {faces}" if faces else line)
        if bare.narration:
            raise Refusal("bad-dice", "Give only the faces, such as 4 2 6.")
        move = self.view.checked(f"{line} -- {narration}") if narration else bare
        preview = self.view.preview(move := move._replace(faces=bare.faces))
        if faces and preview.needs:
            more = counted(preview.needs["count"], "more face")
            raise Refusal("dice-needed", f"Add {more}, for {preview.needs['why']}.")
        return Cost(move, preview, tag(self.entered.request, line, faces, preview.notes))

    def _argument(self, slot: str) -> Any:
        values = [each.value for each in self.picked(slot) if each.value is not None]
        match self.offer.choices[slot]:
            case SomeDice():
                return high_to_low(values)
            case SomeOf():
                return tuple(values)
        return next(iter(values), None)


def tap_for(view: View, prompt: Prompt, action: str = "card") -> Tap:
    return Tap(action, view.id, tag(view.state.name(prompt.who)), prompt.id)


def _near_the_usual(amount: Amount) -> range:
    """They fill a menu, but for one that is typed."""
    first = max(amount.least, min(amount.usual - MENU // 2, amount.most - MENU + 2))
    return range(first, min(amount.most + 1, first + MENU - 1))
