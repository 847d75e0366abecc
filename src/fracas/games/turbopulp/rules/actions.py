"""What a variant's code can do to a game of TurboPulp, as methods of its `play`."""

from fracas.authoring import Id
from fracas.games.turbopulp.rules import roll
from fracas.games.turbopulp.rules.conditions import suffer_harm
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.hero_events import Cleared, Marked
from fracas.games.turbopulp.rules.model.scene_events import PoolChanged
from fracas.games.turbopulp.rules.model.state import Play
from fracas.games.turbopulp.rules.stress import take_stress
from fracas.games.turbopulp.rules.threat import go_out


class Actions(Play):
    """Each of these is told in the story, and passes through the moments that the rules would."""

    def make_roll(self, who: Id, skill: str, modifier: int = 0, harmful: bool = True) -> None:
        """Make a hero’s usual roll, or test. It stands after your code, and after any Trait."""
        known = self.state.characters[who].skill_names
        if skill not in known:
            raise LookupError(f"there is no skill “{skill}”. There are: {', '.join(known)}")
        self.game.expect(self.state, who, "quiet", "TP-7")
        self.do(roll.roll if harmful else roll.test, who, skill=skill, modifier=modifier)

    def give_stress(self, who: Id, amount: int) -> None:
        """Deal Stress, which armour does not stop. It does nothing without the option `stress`."""
        if amount > 0 and self.state.options.stress and not self.state.characters[who].dead:
            take_stress(self, who, amount)

    def give_harm(self, who: Id, conditions: int = 1) -> None:
        """Give a hero Conditions to mark, or a foe Conditions to take."""
        if conditions > 0 and not self.state.characters[who].dead:
            suffer_harm(self, who, conditions)

    def mark_condition(self, who: Id, condition: str) -> None:
        """Mark a Condition for a hero, with its lasting effect only. If they cannot, it is Harm."""
        hero, name = self.state.characters[who], self._condition(condition)
        is_full = hero.doomed or len(hero.conditions) >= self.state.options.doomed_at
        if hero.npc or hero.dead or is_full or name in hero.conditions:
            self.give_harm(who)
        else:
            self.emit(Marked(who, name, owed=False))
            moments.CONDITION_MARKED(self, who=who, condition=name)

    def clear_condition(self, who: Id, condition: str) -> None:
        """Clear a Condition, if it is marked. Doom stays until the next scene."""
        if (name := self._condition(condition)) in self.state.characters[who].conditions:
            self.emit(Cleared(who, name, owed=False))
            moments.CONDITION_CLEARED(self, who=who, condition=name)

    def put_out(self, who: Id) -> None:
        """Put a hero out of the conflict, if one is running."""
        if not self.state.characters[who].npc:
            go_out(self, who)

    def add_threat(self, amount: int) -> None:
        """Add to the GM’s pool, or with a negative amount take from it, down to 0."""
        if (threat := max(0, self.state.threat + amount)) != self.state.threat:
            self.emit(PoolChanged(threat, self.state.mustering))

    def _condition(self, name: str) -> str:
        known = self.state.options.conditions
        if name.lower() not in known:
            raise LookupError(f"there is no Condition “{name}”. There are: {', '.join(known)}")
        return name.lower()
