"""One state as an audience sees it. Each part is built when it is first asked for, and once."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from fracas.engine.model.budget import Allowance
from fracas.engine.model.game import Game
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.state import Character, State
from fracas.view.board import Board, Sheet, Stat, Tag
from fracas.view.cards import Card, card_of
from fracas.view.looks import board_of, look_of


def _as_draft(sheet: Sheet, standing: Sequence[Allowance]) -> Sheet:
    tags, ledger = [*sheet.tags, Tag("draft", "draft")], list(sheet.ledger)
    if over := [str(each) for each in standing if each.is_over]:
        tags.append(Tag("over budget", "bad"))
        ledger.append(Stat("Over budget", " · ".join(over), "bad"))
    if within := [str(each) for each in standing if not each.is_over]:
        ledger.append(Stat("Within budget", " · ".join(within)))
    return replace(sheet, tags=tuple(tags), ledger=tuple(ledger))


class AudienceView:
    """What one audience sees. A table has two: the GM's, and everybody else's."""

    def __init__(self, game: Game[Any], state: State[Any]) -> None:
        self.game, self.state = game, state
        self._guessed = state.guessed()  # the rules cannot read an `Unknown`
        self._prompts: dict[Id, Prompt | None] = {}
        self._cards: dict[Id, Card] = {}

    @cached_property
    def board(self) -> Board:
        return board_of(self.game, self.state)

    def sheet(self, character: Character) -> Sheet:
        sheet = look_of(self.game).sheet(self.game, self.state, character)
        if character.draft and not character.npc:
            sheet = _as_draft(sheet, self.state.options.standing(character))
        if character.bot == "none":
            return sheet
        return replace(sheet, tags=(*sheet.tags, Tag(f"{character.bot} bot")))

    @cached_property
    def sheets(self) -> tuple[Sheet, ...]:
        """The sheets, players' first. A copy that play made is left out once it is offstage."""
        players: list[Sheet] = []
        foes: list[Sheet] = []
        for character in self.state.cast:
            sheet = self.sheet(character)
            if not (character.extra and sheet.offstage):
                (foes if character.npc else players).append(sheet)
        return (*players, *foes)

    @cached_property
    def hidden(self) -> set[str]:
        """The names of those in hiding. Only the GM's state has any."""
        return {each.name for each in self.state.cast if each.hidden}

    @cached_property
    def _movers(self) -> Mapping[Id, str | None]:
        return self.game.movers(self._guessed)

    def prompts(self, movers: Container[Id] | None = None) -> list[Prompt]:
        """Return a prompt for each of these movers, or of all, who can do anything."""
        found = []
        for who, awaited in self._movers.items():
            if movers is None or who in movers:
                if who not in self._prompts:
                    self._prompts[who] = self.game.prompt_if_any(self._guessed, who, awaited)
                if prompt := self._prompts[who]:
                    found.append(prompt)
        return found

    def card(self, prompt: Prompt) -> Card:
        if (who := prompt.who) not in self._cards:
            has_hint = who != GM and who in self.game.due(self._guessed)
            self._cards[who] = card_of(self.game, self._guessed, prompt, has_hint)
        return self._cards[who]

    def prompt_id(self, who: Id) -> str:
        card = self._cards.get(who)
        return card.id if card else self.game.prompt_id(self._guessed, who)

    @cached_property
    def cued(self) -> Sequence[Id]:
        return self.game.cued(self._guessed)

    @cached_property
    def waiting(self) -> str:
        return self.game.waiting(self._guessed)

    @cached_property
    def occasion(self) -> str:
        """The scene or the conflict that is running: see `Game.occasion_id`."""
        return self.game.occasion_id(self._guessed, GM, None)
