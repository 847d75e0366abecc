"""What someone has picked and typed on a card, and the move that it makes."""

import dataclasses
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fracas.discord.buttons import MENU, CustomId, tag
from fracas.engine.model.previews import Preview
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.notation.picks import NONE
from fracas.engine.sheets.kinds import Name, Number
from fracas.engine.text import counted
from fracas.table.cards import FilledCard, move_of, no_longer_offered
from fracas.table.permissions import preview_of
from fracas.table.view import View
from fracas.view.cards import CardOffer, Field, Option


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
    picks: dict[str, list[str]] = dataclasses.field(default_factory=dict)  # options' ids, by slot
    typed: dict[str, Any] = dataclasses.field(default_factory=dict)  # by slot
    pages: Counter[str] = dataclasses.field(default_factory=Counter)  # of long menus, by slot
    screen: int = 0  # of its choices
    faces: str = ""
    tapped_at: float = 0  # by Discord's clock
    request: str = dataclasses.field(
        default_factory=lambda: secrets.token_hex(8)
    )  # a double tap moves once

    def carried_to(self, view: View, prompt: Prompt) -> "Entered":
        """Return what still applies to a prompt.

        Picks last as long as their prompt, and narration lasts as long as its turn, conflict or
        scene.
        """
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
    def __init__(self, view: View, prompt: Prompt, offer: CardOffer, entered: Entered) -> None:
        self.view, self.prompt, self.offer, self.entered = view, prompt, offer, entered
        self._by_slot = {each.slot: each for each in offer.choices}
        if entered.offer != tag(offer.label):
            entered.offer, entered.faces, entered.screen = tag(offer.label), "", 0
            entered.picks, entered.typed = {}, {}

    @property
    def tap(self) -> CustomId:
        return custom_id_for(self.view, self.prompt)._replace(offer=self.entered.offer)

    @property
    def fields(self) -> list[Field]:
        """The offer's fields, without any name that the other picks do not need."""
        return [each for each in self.offer.choices if self._is_needed(each)]

    def _is_needed(self, field: Field) -> bool:
        if not field.needed_for:
            return True
        other, ids = field.needed_for
        return any(each.value in ids for each in self.picked(self._by_slot[other]))

    def options(self, field: Field) -> Sequence[Option]:
        """Return a field's menu.

        A typed field has one too, of likely values and the last one typed.
        """
        if field.options is not None:
            return field.options
        typed = [self.entered.typed[field.slot]] if field.slot in self.entered.typed else []
        if field.widget == "amount":
            sign = "+" if field.least < 0 else ""
            return [Option(str(n), f"{n:{sign}}") for n in sorted({*typed, *_near_usual(field)})]
        names = dict.fromkeys([*typed, str(field.usual), *field.suggestions])
        return [Option(name, name) for name in names if name]

    def picked(self, field: Field) -> list[Option]:
        """Return the options that are picked, without any that the table no longer allows."""
        options = {each.value: each for each in self.options(field)}
        if field.slot in self.entered.picks:
            ids = self.entered.picks[field.slot]
        elif field.options is None:
            ids = [str(field.usual)]
        elif field.preset:
            last = self.entered.target
            is_last = last and field.on_table and last.occasion == self.view.audience.occasion
            ids = [last.id] if last and is_last and last.id in options else list(options)[:1]
        else:
            ids = list(field.picked)
            if field.picked_after:
                other, after = field.picked_after
                ids = list(after.get("".join(self._ids(self._by_slot[other])), ids))
        return [options[each] for each in ids if each in options]

    def _ids(self, field: Field) -> list[str]:
        return [each.value for each in self.picked(field)]

    @property
    def _aimed(self) -> list[Field]:
        """The fields that take a target, and start with one picked."""
        return [each for each in self.offer.choices if each.on_table and each.preset]

    def hold_target(self) -> None:
        """Keep the target that is shown, so that no other takes its place unasked."""
        for each in self._aimed:
            self.entered.picks.setdefault(each.slot, self._ids(each))

    def drop_lost_picks(self) -> None:
        """Clear any pick that the table no longer allows, and then raise a refusal to say why."""
        lost = []
        for field in self.offer.choices:
            if field.options is not None and (ids := self.entered.picks.get(field.slot)):
                offered = self.entered.picks[field.slot] = self._ids(field)
                lost += [each for each in ids if each not in offered]
        if lost:
            raise no_longer_offered(self.view, lost[0])

    def left_once_sent(self) -> Entered:
        targets = [Target(self._ids(each)[0], self.view.audience.occasion) for each in self._aimed]
        return Entered("", target=targets[0] if targets else self.entered.target)

    def page(self, field: Field) -> Sequence[Option]:
        """Return the options on the page that a field's menu now shows."""
        starts = range(0, len(options := self.options(field)) or 1, MENU)
        return options[starts[self.entered.pages[field.slot] % len(starts)] :][:MENU]

    def pick(self, field: Field, keys: Sequence[str]) -> None:
        """Take the tags that a menu sent. Picks on its other pages stay, as does their order."""
        ids = {tag(each.value): each.value for each in self.options(field)}
        if not all(key in ids for key in keys):
            raise Refusal("stale-prompt", "That can no longer be picked. Pick again.")
        sent = [ids[key] for key in keys]
        dropped = {each.value for each in self.page(field)} - {*sent}
        kept = [each for each in self._ids(field) if each not in dropped]
        picks = kept + [each for each in sent if each not in kept]
        is_none = NONE in sent and (NONE not in kept or picks == [NONE])
        picks = [NONE] if is_none else [each for each in picks if each != NONE]
        if self.offer.apart:
            for other, theirs in self.entered.picks.items():
                if self._by_slot[other].widget == "some":
                    theirs[:] = [each for each in theirs if each == NONE or each not in picks]
        self.entered.picks[field.slot] = picks[-most_picks(field) :]

    def type(self, field: Field, text: str) -> None:
        kind = Number(field.least, field.most) if field.widget == "amount" else Name()
        self.entered.typed[field.slot] = value = kind.read(text.strip())
        self.entered.picks[field.slot] = [str(value)]

    @property
    def missing(self) -> list[Field]:
        """The fields that are still to be picked."""
        needed = (f for f in self.fields if f.options or not f.optional)
        return [f for f in needed if len(self.picked(f)) < (f.least if f.options else 1)]

    @property
    def filled(self) -> FilledCard:
        return FilledCard(
            who=self.view.state.name(self.prompt.who),
            occasion=self.entered.occasion,
            offer=self.offer.label,
            picks={f.slot: self._ids(f) for f in self.fields if f.options is not None},
            typed={f.slot: "".join(self._ids(f)) for f in self.fields if f.options is None},
            faces=self.entered.faces,
            narration=self.entered.narration,
        )

    def cost(self) -> Cost:
        """Preview the move. It raises any refusal that the move itself would meet."""
        card = self.filled
        move = move_of(self.view, card)
        preview = preview_of(self.view, move)
        if move.faces and preview.needs:
            more = counted(preview.needs["count"], "more face")
            raise Refusal("dice-needed", f"Add {more}, for {preview.needs['why']}.")
        shown = card.offer, card.picks, card.typed, card.faces, preview.notes
        return Cost(move, preview, tag(self.entered.request, shown))


def custom_id_for(view: View, prompt: Prompt, action: str = "card") -> CustomId:
    return CustomId(action, view.id, tag(view.state.name(prompt.who)), prompt.id)


def most_picks(field: Field) -> int:
    return max(1, field.most) if field.options else 1


def takes_typing(field: Field) -> bool:
    if field.widget == "amount":
        return len(_near_usual(field)) <= field.most - field.least
    return field.options is None


def _near_usual(amount: Field) -> range:
    """Return the numbers around the usual one that fill a menu, with room for a typed one."""
    first = max(amount.least, min(int(amount.usual) - MENU // 2, amount.most - MENU + 2))
    return range(first, min(amount.most + 1, first + MENU - 1))
