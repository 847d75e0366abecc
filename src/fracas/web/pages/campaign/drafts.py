"""A prepared scene as its form holds it: from a script, and back to one."""

from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import FormData

from fracas.engine import limits
from fracas.engine.campaign import hiding
from fracas.engine.campaign.scenes import Listed
from fracas.engine.campaign.scripts import read_script
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation.slots import find_character
from fracas.web.pages import forms
from fracas.web.pages.campaign.fights import Step, between_fights, is_repeatable, openings

_SPARE = 3  # empty steps, where a fight may have several


@dataclass
class Draft:
    """Its script is those who enter, the lines `before`, the fight, and the lines `after`."""

    game: Game[Any]
    state: State[Any]
    title: str = ""
    text: str = ""
    continues: bool = False
    entering: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    fight: list[Step] = field(default_factory=list)
    after: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        calm = between_fights(self.game, self.state)
        self.state = calm if openings(self.game, calm) else self.state
        self._offers = openings(self.game, self.state)

    def hold(self, scene: Listed) -> None:
        self.title, self.text, self.continues = scene.title, scene.text, scene.continues
        for line in scene.script:
            # A name that has gone is in quotes, and must not be read as a part of another.
            move = None if scene.missing and '"' in line else self._read(line)
            offer = move and self._offers.get(move.verb.pattern)
            step = Step.of(move, offer, self.state) if move and offer else None
            is_entrance = move and move.verb is hiding.reveal and not move.narration
            if move and is_entrance and not (self.before or self.fight):
                self.entering.append(self.state.name(move.arguments["character"]))
            elif step and not self.after:
                self.fight.append(step)
            else:
                (self.after if self.fight else self.before).append(line)

    def _read(self, line: str) -> Move | None:
        try:
            return self.game.read(self.state, line)
        except Refusal:  # it may name someone whom an earlier line adds
            return None

    def fill(self, form: FormData) -> None:
        def every(name: str) -> list[str]:
            return [each for each in form.getlist(name) if isinstance(each, str) and each.strip()]

        self.title, self.text = forms.text(form, "title"), forms.text(form, "text")
        self.continues = "continues" in form
        self.before = forms.text(form, "before").splitlines()
        self.after = forms.text(form, "after").splitlines()
        self.entering = every("entering")
        for place, pattern in enumerate(every("step")[: limits.SCENE_MOVES]):
            if offer := self._offers.get(pattern):
                picks = {slot: every(f"{place}.{slot}") for slot in offer.choices}
                step = Step(offer, self.state, picks, forms.text(form, f"{place}-said"))
                self.fight += [step] * step.is_begun

    @property
    def may_enter(self) -> list[str]:
        hidden = (each.name for each in self.state.cast if each.hidden)
        return list(dict.fromkeys([*self.entering, *hidden]))

    @property
    def steps(self) -> list[Step]:
        """Those that are begun, and room for more."""
        steps = list(self.fight)
        for offer in self._offers.values():
            is_used = any(step.offer is offer for step in self.fight)
            room = _SPARE if is_repeatable(self.game, self.state, offer) else int(not is_used)
            steps += [Step(offer, self.state)] * room
        return steps

    @property
    def script(self) -> tuple[str, ...]:
        entering = (find_character(name, self.state) for name in self.entering)
        entrances = (Move(GM, hiding.reveal, {"character": w}).line(self.state) for w in entering)
        fight = (step.move().whole_line(self.state) for step in self.fight)
        return read_script([*entrances, *self.before, *fight, *self.after])
