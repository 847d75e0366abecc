"""A prepared scene's fight as a form, made from the moves with which the game starts one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from fracas.engine.model.dice import RandomDice
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM
from fracas.engine.model.prompts import Amount, Choice, Offer, OneOf, SomeOf
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation.picks import item_of
from fracas.engine.notation.slots import COMPANY, THE_PLAYERS
from fracas.engine.shared_verbs import add_character
from fracas.engine.sheets.kinds import Invalid, Name, Number, Text
from fracas.engine.text import listed, quoted
from fracas.lab.kits import kit_of

STAND_INS = ("A player’s character", "Another player’s character")  # no form offers them


def has_players(state: State[Any]) -> bool:
    return any(not (each.npc or each.dead) for each in state.cast)


def idle_state(game: Game[Any], state: State[Any], party: Iterable[object] = ()) -> State[Any]:
    """Return a state with this cast and no fight running, since a scene is prepared for later.

    The sheets of the `party` stand in for players, if none has a character yet.
    """
    fresh = game.state(state.options, state.title, state.characters)
    play = game.play(game, fresh, RandomDice(Random(0)))
    for sheet in () if has_players(state) else party:
        with suppress(Refusal):  # the name is taken, or the cast is full
            add_character(play, "", sheet)
    game.consequences.begin(play)
    begun: State[Any] = play.state
    return begun


def opening_offers(game: Game[Any], state: State[Any]) -> dict[str, Offer]:
    """Return the offers that start a fight, by verb.

    Of a verb's offers, the one with the most choices is kept.
    """
    staging = kit_of(game.name).staging
    offers = (offer for offer in game.prompting.offers(state, GM, None) if offer.verb in staging)
    return {each.verb.pattern: each for each in sorted(offers, key=lambda o: len(o.choices))}


def is_repeatable(game: Game[Any], state: State[Any], offer: Offer) -> bool:
    """Whether a fight may be made of several such moves, as when each brings on one foe."""
    try:
        after = game.decide(state, offer.pick(GM, Random(0)), RandomDice(Random(0))).state
    except Refusal:
        return False
    return offer.verb.pattern in opening_offers(game, after)


class Step(NamedTuple):
    """One move of the fight, as the form holds it."""

    offer: Offer
    state: State[Any]
    picks: Mapping[str, list[str]] = {}  # for each slot: labels, or what was typed
    said: str = ""

    @classmethod
    def of(cls, move: Move, offer: Offer, state: State[Any]) -> "Step | None":
        """Make the step for a move, or return None if the form cannot show all of that move."""
        blank, picks = cls(offer, state), {}
        for slot, value in move.arguments.items():
            values = value if isinstance(value, tuple) else (value,)
            picks[slot] = [blank._label(slot, each) for each in values if each is not None]
        step = cls(offer, state, picks, move.narration)
        try:
            is_whole = step.is_begun and step.move().whole_line(state) == move.whole_line(state)
        except Refusal:
            return None
        return step if is_whole and move.faces is None else None

    @property
    def is_begun(self) -> bool:
        return bool(self.said or any(self.picks.values()))

    def is_needed(self, slot: str) -> bool:
        return not any(part.optional for part in self.offer.verb.parts if part.slot == slot)

    def options(self, slot: str) -> dict[str, Any]:
        """Return a slot's options by label.

        Those picked come first, since their order may matter.
        """
        choice = self.offer.choices[slot]
        values = choice.options if isinstance(choice, OneOf | SomeOf) else ()
        if self.offer.verb.slots[slot] is COMPANY:
            values = (THE_PLAYERS, *values)
        every = {self._label(slot, value): value for value in values if value is not None}
        every = {label: value for label, value in every.items() if label not in STAND_INS}
        picked = self.picks.get(slot, []) if isinstance(choice, SomeOf) else []
        return {label: every[label] for label in picked if label in every} | every

    def notes(self, slot: str) -> dict[str, str]:
        """Return what the game says of a slot's options, by label."""
        notes = getattr(self.offer.choices[slot], "notes", {})
        return {label: notes.get(value, "") for label, value in self.options(slot).items()}

    def move(self) -> Move:
        arguments = dict(self._arguments())
        lists = [each for value in arguments.values() if isinstance(value, tuple) for each in value]
        if self.offer.apart and len(set(lists)) < len(lists):
            raise Invalid("Nobody can be on two sides of the fight.")
        return self.offer.move(GM, **arguments)._replace(narration=Text().read(self.said))

    def _arguments(self) -> Iterator[tuple[str, Any]]:
        lacking = []
        for slot, choice in self.offer.choices.items():
            picks = self.picks.get(slot, [])
            if picks or (self.is_needed(slot) and isinstance(choice, SomeOf) and not choice.least):
                yield slot, self._value(slot, choice, picks)
            elif self.is_needed(slot):
                lacking.append(f"“{choice.label}”")
        if lacking:
            raise Invalid(f"The fight still needs {listed(lacking)}.")

    def _value(self, slot: str, choice: Choice, picks: list[str]) -> Any:
        if isinstance(choice, Amount):
            return Number(choice.least, choice.most).read(picks[0])
        if not isinstance(choice, OneOf | SomeOf):
            return Name().read(picks[0])
        options = self.options(slot)
        if gone := [pick for pick in picks if pick not in options]:
            raise Invalid(f"{quoted(gone[0])} can no longer be picked for “{choice.label}”.")
        values = tuple(options[pick] for pick in picks)
        return values if isinstance(choice, SomeOf) else values[0]

    def _label(self, name: str, value: Any) -> str:
        return item_of(self.offer.verb.slots[name]).label(value, self.state)
