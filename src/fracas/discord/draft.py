"""What someone has picked and typed on a card, and the move that it makes."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fracas.discord.controls import MENU, Tap, tag
from fracas.engine.model.ids import GM
from fracas.engine.model.previews import Preview
from fracas.engine.model.prompts import Amount, AnyName, Offer, OneOf, Prompt, SomeDice, SomeOf
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.notation.picks import NONE, label_of, options_by_id
from fracas.engine.sheets.kinds import Name, Number
from fracas.engine.text import counted
from fracas.table.cards import FilledCard, move_of, no_longer_offered
from fracas.table.view import View


class Option(NamedTuple):
    id: str  # the same for as long as it is offered, whatever else is
    label: str
    value: Any
    note: str = ""

    @property
    def key(self) -> str:
        """Its id, short enough for a menu."""
        return tag(self.id)


class Target(NamedTuple):
    """What a mover last aimed at. Their cards start from it until the conflict ends."""

    id: str
    occasion: str


@dataclass
class Entered:
    """All that is kept between taps, for one seat and one mover."""

    prompt: str
    occasion: str = ""  # see `Game.occasion_id`
    narration: str = ""
    target: Target | None = None
    offer: str = ""  # a tag
    picks: dict[str, list[str]] = field(default_factory=dict)  # options' ids, by slot
    typed: dict[str, Any] = field(default_factory=dict)  # by slot
    pages: Counter[str] = field(default_factory=Counter)  # of long menus, by slot
    screen: int = 0  # of its choices
    faces: str = ""
    tapped_at: float = 0  # by Discord's clock
    request: str = field(default_factory=lambda: secrets.token_hex(8))  # a double tap moves once

    def carried_to(self, view: View, prompt: Prompt) -> "Entered":
        """What still holds. Picks belong to their prompt, and words to its occasion."""
        occasion = view.game.occasion_id(view.state, prompt.who, prompt.awaited)
        if not occasion.startswith(self.occasion):
            return Entered(prompt.id, occasion, target=self.target)
        if self.prompt != prompt.id:
            return Entered(prompt.id, occasion, self.narration, self.target)
        return replace(self, occasion=occasion)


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
        return list({each.id: each for each in self._options(slot)}.values())

    def _options(self, slot: str) -> Iterator[Option]:
        choice, state, kind = self.offer.choices[slot], self.view.state, self.offer.verb.slots[slot]
        typed = [self.entered.typed[slot]] if slot in self.entered.typed else []
        match choice:
            case OneOf() | SomeOf():
                for id_, value in options_by_id(state, choice, kind).items():
                    if value is None:
                        yield Option(NONE, getattr(choice, "unset", "") or "None", None)
                    else:
                        yield Option(id_, label_of(id_), value, choice.notes.get(value, ""))
                # Taking none is a pick too, so that a stray tap cannot send an untouched card.
                if isinstance(choice, SomeOf) and not choice.least:
                    yield Option(NONE, "None", None)
            case SomeDice():
                for id_, face in options_by_id(state, choice, kind).items():
                    yield Option(id_, str(face), face)
            case Amount():
                for value in sorted({*typed, *_near_the_usual(choice)}):
                    yield Option(str(value), f"{value:{'+' * (choice.least < 0)}}", value)
            case AnyName():
                for name in filter(None, [*typed, choice.usual, *choice.suggestions]):
                    yield Option(name, name, name)

    def picked(self, slot: str) -> list[Option]:
        """Less any that the table no longer allows."""
        choice, options = self.offer.choices[slot], {o.id: o for o in self.options(slot)}
        if slot in self.entered.picks:
            ids = self.entered.picks[slot]
        elif isinstance(choice, Amount | AnyName):
            ids = [str(choice.usual)] if choice.usual != "" else []
        elif isinstance(choice, OneOf) and choice.is_preset:
            last = self.entered.target
            is_last = last and choice.on_table and last.occasion == self._conflict
            ids = [last.id] if last and is_last and last.id in options else list(options)[:1]
        else:
            ids = []
        return [options[each] for each in ids if each in options]

    @property
    def _conflict(self) -> str:
        return self.view.game.occasion_id(self.view.state, GM, None)

    @property
    def _aimed(self) -> list[str]:
        """The slots that take a target which starts out picked."""
        choices = self.offer.choices.items()
        return [slot for slot, c in choices if isinstance(c, OneOf) and c.on_table and c.is_preset]

    def hold_target(self) -> None:
        """A target that has been shown is theirs, and no other takes its place unasked."""
        for slot in self._aimed:
            self.entered.picks.setdefault(slot, [each.id for each in self.picked(slot)])

    def drop_lost_picks(self) -> None:
        """Clear any that the table no longer allows, and then refuse, to say why."""
        lost = []
        for slot, ids in self.entered.picks.items():
            choice = self.offer.choices.get(slot)
            if isinstance(choice, OneOf | SomeOf | SomeDice):
                offered = [each.id for each in self.options(slot)]
                lost += [each for each in ids if each not in offered]
                ids[:] = [each for each in ids if each in offered]
        if lost:
            raise no_longer_offered(self.view, lost[0])

    def left_once_sent(self) -> Entered:
        targets = [Target(self.picked(slot)[0].id, self._conflict) for slot in self._aimed]
        return Entered("", target=targets[0] if targets else self.entered.target)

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
        ids = {each.key: each.id for each in self.options(slot)}
        if not all(key in ids for key in keys):
            raise Refusal("stale-prompt", "That can no longer be picked. Pick again.")
        sent = [ids[key] for key in keys]
        dropped = {each.id for each in self.page(slot)} - {*sent}
        kept = [each.id for each in self.picked(slot) if each.id not in dropped]
        picks = kept + [each for each in sent if each not in kept]
        is_none = NONE in sent and (NONE not in kept or picks == [NONE])
        picks = [NONE] if is_none else [each for each in picks if each != NONE]
        if self.offer.apart:
            for other, theirs in self.entered.picks.items():
                if isinstance(self.offer.choices[other], SomeOf):
                    theirs[:] = [each for each in theirs if each == NONE or each not in picks]
        self.entered.picks[slot] = picks[-self.most(slot) :]

    def type(self, slot: str, text: str) -> None:
        choice = self.offer.choices[slot]
        kind = Number(choice.least, choice.most) if isinstance(choice, Amount) else Name()
        self.entered.typed[slot] = value = kind.read(text.strip())
        self.entered.picks[slot] = [str(value)]

    @property
    def missing(self) -> list[str]:
        """The slots that are still to be picked."""

        def least(slot: str) -> int:
            choice = self.offer.choices[slot]
            return max(1, choice.least) if isinstance(choice, SomeOf) else 1

        return [slot for slot in self.slots if len(self.picked(slot)) < least(slot)]

    @property
    def filled(self) -> FilledCard:
        picks, typed = {}, {}
        for slot in self.slots:
            ids = [each.id for each in self.picked(slot)]
            if isinstance(self.offer.choices[slot], Amount | AnyName):
                typed[slot] = "".join(ids)
            else:
                picks[slot] = ids
        return FilledCard(
            who=self.view.state.name(self.prompt.who),
            occasion=self.entered.occasion,
            offer=self.offer.label,
            picks=picks,
            typed=typed,
            faces=self.entered.faces,
            narration=self.entered.narration,
        )

    def cost(self) -> Cost:
        """Refused as the move would be."""
        card = self.filled
        move = move_of(self.view, card)
        preview = self.view.preview(move)
        if move.faces and preview.needs:
            more = counted(preview.needs["count"], "more face")
            raise Refusal("dice-needed", f"Add {more}, for {preview.needs['why']}.")
        shown = card.offer, card.picks, card.typed, card.faces, preview.notes
        return Cost(move, preview, tag(self.entered.request, shown))


def tap_for(view: View, prompt: Prompt, action: str = "card") -> Tap:
    return Tap(action, view.id, tag(view.state.name(prompt.who)), prompt.id)


def _near_the_usual(amount: Amount) -> range:
    """They fill a menu, but for one that is typed."""
    first = max(amount.least, min(amount.usual - MENU // 2, amount.most - MENU + 2))
    return range(first, min(amount.most + 1, first + MENU - 1))
