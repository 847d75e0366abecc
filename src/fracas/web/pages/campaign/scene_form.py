"""Converting between a prepared scene's script and the fields of its form."""

from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import FormData

from fracas.engine import limits
from fracas.engine.campaign import notebook
from fracas.engine.campaign.scene_prep import SceneListing
from fracas.engine.campaign.scene_scripts import read_script
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, THE_GM
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation import names
from fracas.engine.papers.papers import Papers
from fracas.web.pages import forms
from fracas.web.pages.campaign.scene_fight import (
    STAND_INS,
    Step,
    idle_state,
    is_repeatable,
    opening_offers,
)

EVERYONE = "the players"
MOST_FIELDS = limits.PAGES + 5 * limits.CHARACTERS  # more than the form can send


@dataclass
class SceneForm:
    """The values on a scene's form.

    The script is its handouts, the lines `before`, the fight, and the lines `after`.
    """

    game: Game[Any]
    state: State[Any]
    papers: Papers
    title: str = ""
    name: str = ""
    text: str = ""
    picture: str = ""
    continues: bool = False
    cast: list[str] = field(default_factory=list)
    handouts: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    fight: list[Step] = field(default_factory=list)
    after: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._living = [each for each in self.state.cast if not (each.extra or each.dead)]
        calm = idle_state(self.game, self.state, [{"name": each} for each in STAND_INS])
        self.state = calm if opening_offers(self.game, calm) else self.state
        self._offers = opening_offers(self.game, self.state)

    def load_scene(self, scene: SceneListing) -> None:
        self.title, self.text, self.continues = scene.title, scene.text, scene.continues
        self.name, self.picture, self.cast = scene.name, scene.picture, list(scene.cast)
        for line in scene.script:
            # A name that has gone is in quotes, and must not be read as a part of another.
            move = None if scene.missing and '"' in line else self._read(line)
            offer = move and self._offers.get(move.verb.pattern)
            step = Step.of(move, offer, self.state) if move and offer else None
            if move and not (self.before or self.fight) and (title := self._handout(move)):
                self.handouts.append(title)
            elif step and not self.after:
                self.fight.append(step)
            else:
                (self.after if self.fight else self.before).append(line)

    def _handout(self, move: Move) -> str:
        if move.verb is not notebook.share or move.who != GM or move.narration:
            return ""
        found = names.matches(move.arguments["title"], self.handout_choices)
        return found[0] if len(found) == 1 else ""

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
        self.name, self.picture = forms.text(form, "name"), forms.text(form, "picture")
        self.cast, self.handouts = every("cast"), every("handouts")
        for place, pattern in enumerate(every("step")[: limits.SCENE_MOVES]):
            if offer := self._offers.get(pattern):
                picks = {slot: every(f"{place}.{slot}") for slot in offer.choices}
                step = Step(offer, self.state, picks, forms.text(form, f"{place}-said"))
                if step.is_begun:
                    self.fight.append(step)

    @property
    def cast_choices(self) -> tuple[list[str], list[str]]:
        """The names to offer: the players' characters, and then the GM's.

        Any who have gone but are still in the scene are listed with the GM's.
        """
        players = [EVERYONE, *(each.name for each in self._living if not each.npc)]
        others = (*(each.name for each in self._living if each.npc), *self.cast)
        return players, [name for name in dict.fromkeys(others) if name not in players]

    @property
    def handout_choices(self) -> list[str]:
        """The GM's pages that were written in private, even if they have been shown since."""
        own = (p.title for p in self.papers.notebook if p.seal and p.owner.includes(THE_GM))
        return list(dict.fromkeys([*self.handouts, *own]))

    @property
    def picture_choices(self) -> dict[str, str]:
        """The GM's pictures by id, each with what it was first put on. Scenes' come first."""
        own = {key: of for key, (of, owner) in self.papers.album.items() if owner.includes(THE_GM)}
        scenes = {key: of for key, of in own.items() if of.startswith("scene ")}
        return ({self.picture: "this scene"} if self.picture else {}) | scenes | own

    @property
    def steps(self) -> list[tuple[Step, bool]]:
        """The fight's steps to draw: those filled in, and then blank ones.

        Each comes with whether it can be repeated.
        """
        lists = [o for o in self._offers.values() if is_repeatable(self.game, self.state, o)]
        steps = list(self.fight)
        for offer in self._offers.values():
            if offer in lists:
                steps += [Step(offer, self.state)] * (limits.SCENE_MOVES // len(lists))
            elif not any(step.offer is offer for step in self.fight):
                steps.append(Step(offer, self.state))
        return [(step, step.offer in lists) for step in steps[: limits.SCENE_MOVES]]

    @property
    def script(self) -> tuple[str, ...]:
        shown = (Move(GM, notebook.share, {"title": title}) for title in self.handouts)
        lines = [move.line(self.state) for move in shown] + self.before
        lines += [step.move().whole_line(self.state) for step in self.fight]
        return read_script(lines + self.after)
