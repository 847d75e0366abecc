"""What a variant's rules may do to a game, each in a way that keeps the rulebook's own."""

from collections import Counter
from collections.abc import Iterable

from fracas.authoring import GM, Faces, Id, Refusal, limits
from fracas.authoring.text import possessive
from fracas.games.ill_harvest.rules import harm, opening
from fracas.games.ill_harvest.rules.model.conflict_events import HandSet
from fracas.games.ill_harvest.rules.model.sheet_events import PainChanged, Recovered
from fracas.games.ill_harvest.rules.model.state import STATS, Play, hand_without


class Actions(Play):
    """The `play` that a hook is given. `docs/variants.md` repeats each docstring's first line."""

    def give_dice(self, who: Id, dice: Iterable[int]) -> None:
        """Add these faces to their Active Dice."""
        if faces := opening.as_dice(self.state, dice)[: limits.HAND - len(self.state.active(who))]:
            self._set_hand(who, self.state.active(who) + faces, "gained", faces)

    def take_dice(self, who: Id, dice: Iterable[int]) -> None:
        """Take these faces from their Active Dice. The move is refused if they lack one."""
        hand, faces = self.state.active(who), tuple(dice)
        if lacking := Counter(faces) - Counter(hand):
            name = possessive(self.state.name(who))
            raise Refusal("dice-not-held", f"{name} hand has no {max(lacking)}.")
        if faces:
            self._set_hand(who, hand_without(hand, faces), "lost", faces)

    def roll_dice(self, who: Id, count: int) -> None:
        """Roll free dice into their Active Dice."""
        if self.state.is_in(who):
            self.give_dice(who, opening.roll_active_dice(self, who, count))

    def _set_hand(self, who: Id, hand: Faces, did: str, dice: Faces) -> None:
        if self.state.is_in(who):
            self.emit(HandSet(who, hand, quietly=True))
            self.tell(f"{self.state.name(who)} {did}", dice)

    def give_pain(self, who: Id, amount: int) -> None:
        """Add Pain, or with an amount below zero take some away."""
        if amount > 0:
            harm.take_pain(self, who, amount, by=who)
        elif amount and (pain := self.state.sheet(who).pain):
            self.emit(PainChanged(who, max(0, pain + amount)))

    def hit(self, who: Id, stat: str, by: Id = GM) -> None:
        """Lower a stat by one, unless it is 0, with all that follows."""
        if who >= 0 and self.state.characters[who].now(_checked(stat)):
            harm.hit(self, who, stat, by)

    def heal(self, who: Id, stat: str) -> None:
        """Raise a stat by one, unless it is full or they are dead."""
        sheet = self.state.sheet(who)
        if (to := sheet.now(_checked(stat)) + 1) <= sheet.full(stat) and not sheet.dead:
            self.emit(Recovered(who, stat, to, stat in sheet.recovering and to < sheet.full(stat)))

    def end_turn(self) -> None:
        """End the turn that has come, with no Challenge. It is no pass, so it brings no draw."""
        if (now := self.state.conflict) and now.turn is not None:
            used = now.turns_used + 1
            self.set(conflict=now.but(turn=None, last_turn=now.turn, turns_used=used, passed=()))

    def redirect_challenge(self, to: Id) -> None:
        """Have them Answer instead. The move is refused unless they oppose the challenger."""
        now = self.state.conflict
        if not (now and now.challenge and to in now.opponents(now.challenge.by)):
            raise Refusal("no-challenge", f"{self.state.name(to)} has no Challenge to take up.")
        told = f"The Challenge fell to {self.state.name(to)}."
        self.set(told, conflict=now.but(challenge=now.challenge._replace(target=to)))

    def drop_challenge(self) -> None:
        """End the open Challenge with no Answer. Its dice stay spent."""
        if (now := self.state.conflict) and now.challenge:
            self.set("The Challenge came to nothing.", conflict=now.but(challenge=None))

    def put_out(self, who: Id, why: str) -> None:
        """Put them out of the conflict. `why` ends the sentence “Ruth went out: …”."""
        harm.put_out(self, who, why)


def _checked(stat: str) -> str:
    if stat not in STATS:
        raise ValueError(f"a stat is one of {STATS}, not {stat!r}")
    return stat
