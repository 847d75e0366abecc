"""Playing a quest: a story, a fight, and so on to one of two endings."""

from typing import Any

from fracas.engine.campaign.talk import say
from fracas.engine.log.log import Log, Step
from fracas.engine.model.dice import Dice
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.scenario.reading import Scenario
from fracas.scenario.solo.guide import Coaching, Cue, Guide, cued, players_own
from fracas.scenario.solo.plans import Quest

_ENDINGS = ("won", "lost")
_BETWEEN_FIGHTS = "Any harm that you have taken comes with you. You need make no move first."


class Storyteller(Guide):
    """Leads a quest. Its cues are `story`, `script` (with the lines played), `won`, `lost`."""

    def __init__(self, scenario: Scenario, quest: Quest, difficulty: str) -> None:
        super().__init__(scenario, difficulty)
        self.quest = quest

    def coaching(self, log: Log[Any]) -> Coaching:
        cue, fights = self._last_cue(log), self.quest.fights
        if not cue:
            return Coaching("")
        if cue.kind == "won":
            on = f" on {self.difficulty}" if self.difficulty else ""
            return Coaching(f"The end: you won{on}", stage="won")
        if cue.kind == "lost":
            return Coaching("The end: you lost", stage="lost")
        fight = f"{cue.part + 1} of {len(fights)}: {fights[cue.part].title}"
        if cue.kind == "script":
            return Coaching(f"Fight {fight}")
        carried = _BETWEEN_FIGHTS if cue.part else ""
        return Coaching(f"Next, fight {fight}", carried, "ready" if _is_quiet(log) else "playing")

    def go_on(self, log: Log[Any], dice: Dice) -> Step[Any] | None:
        """Start the fight whose story has been told, unless the player is busy with another."""
        cue = self._last_cue(log)
        ready = cue and cue.kind == "story" and _is_quiet(log)
        return self._line(log, dice, cue.part, 0) if cue and ready else None

    def scripted(self, log: Log[Any], dice: Dice) -> Step[Any] | None:
        cue, fights = self._last_cue(log), self.quest.fights
        if cue and cue.kind == "script" and cue.place < len(fights[cue.part].script):
            return self._line(log, dice, cue.part, cue.place)
        if (cue and cue.kind in _ENDINGS) or not _is_quiet(log):
            return None
        if all(log.state.characters[who].dead for who in players_own(log.state)):
            return _tell(log, dice, self.quest.lost, Cue("lost"))
        if cue and cue.kind == "story":
            return None
        return self._after(log, dice, cue.part if cue else -1)

    def takes_moves(self, log: Log[Any]) -> bool:
        cue = self._last_cue(log)
        # Between fights there may be harm to mend, but not before the first or after the last.
        is_idle = cue and (cue.kind in _ENDINGS or cue == Cue("story", 0))
        return not (is_idle and _is_quiet(log))

    def _after(self, log: Log[Any], dice: Dice, part: int) -> Step[Any]:
        """Tell what follows a fight. A `part` of -1 is the scenario's own script."""
        fights, winners = self.quest.fights, log.game.winners(log.state)
        won = any(who in players_own(log.state) for who in winners or ())
        setback = ""
        if not won and (part >= 0 or winners is not None or not fights):
            if part < 0 or not (setback := fights[part].setback):
                return _tell(log, dice, self.quest.lost, Cue("lost"))
        elif part + 1 == len(fights):
            return _tell(log, dice, self.quest.won, Cue("won"))
        return _tell(log, dice, f"{setback} {fights[part + 1].story}", Cue("story", part + 1))

    def _line(self, log: Log[Any], dice: Dice, part: int, place: int) -> Step[Any] | None:
        line = self.quest.fights[part].script[place].text
        try:
            step = log.propose(log.game.read(log.state, line), dice)
        except Refusal as refusal:
            if log.game.awaited(log.state):  # the line before it left someone a choice
                return None
            return _tell(log, dice, f"The story cannot go on. {refusal.message}", Cue("lost"))
        return cued(step, Cue("script", part, place + 1))

    def _has(self, cue: Cue) -> bool:
        in_a_fight = 0 <= cue.part < len(self.quest.fights) and cue.place >= 0
        return cue.kind in _ENDINGS or (cue.kind in ("story", "script") and in_a_fight)


def _is_quiet(log: Log[Any]) -> bool:
    return not log.game.due(log.state)


def _tell(log: Log[Any], dice: Dice, text: str, cue: Cue) -> Step[Any]:
    return cued(log.propose(Move(GM, say, narration=text.strip()), dice), cue)
