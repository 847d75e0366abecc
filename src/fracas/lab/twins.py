"""Twin tables: two that differ only in a secret must give the players the same."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from msgspec import to_builtins

from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.events import Overruled
from fracas.engine.model.game import Play
from fracas.engine.model.ids import ANYONE, Viewer
from fracas.engine.model.previews import preview
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import own_fields
from fracas.engine.model.verbs import Note
from fracas.engine.secrecy.player_state import NOBODY
from fracas.engine.sheets.kinds import Invalid
from fracas.lab.random_lines import any_value
from fracas.scenario.reading import Scenario
from fracas.view.audience import AudienceView
from fracas.view.seen_log import SeenLog

HIDDEN_ONE = "Lurker Unseen"
_PREVIEWS = 3  # for each prompt, since they are slow


class Leak(Exception):
    """What players were given that differs between the twins."""


class Secret(NamedTuple):
    """The openings of two tables, and how they differ."""

    first: Play[Any]
    second: Play[Any]
    in_words: str
    values: tuple[object, ...] = ()  # of a veiled field, at each; none for a hidden character


def hidden_character(scenario: Scenario) -> Secret:
    """Twins with and without a hidden character, who comes first so that other ids differ."""
    cast = ({"name": HIDDEN_ONE, "npc": True, "hidden": True}, *scenario.characters)
    portraits = {place + 1: picture for place, picture in scenario.portraits.items()}
    first = replace(scenario, characters=cast, portraits=portraits).opening()
    return Secret(first, scenario.opening(), f"only the first has {HIDDEN_ONE}, who is hidden")


def veiled_field(scenario: Scenario, random: Random) -> Secret | None:
    """None if no sheet has a field that is wholly behind the veil."""
    game, first, second = scenario.game, scenario.opening(), scenario.opening()
    state = first.state
    foes = [each for each in state.cast if state.is_veiled(each) and not each.hidden]
    others = [(foe, *other) for foe in foes for other in _other_sheets(first, foe, random)]
    for foe, field, other in random.sample(others, len(others)):
        values, changed = (getattr(foe, field), getattr(other, field)), state.with_sheet(other)
        is_secret = game.view(changed, ANYONE) == game.view(state, ANYONE)
        if is_secret and values[0] != values[1] and not any(game.checks.faults(changed)):
            second.emit(Overruled(other, field, ""))
            differs = f"{foe.name}’s veiled `{field}` starts as {values[0]!r} or {values[1]!r}"
            return Secret(first, second, differs, values)
    return None


def _other_sheets(play: Play[Any], foe: Any, random: Random) -> Iterator[tuple[str, Any]]:
    keys = {key.attribute: key.at(play.state.options) for key in play.game.keys.values()}
    for field in own_fields(foe):
        if field in play.game.secrecy.felt:
            continue
        if (key := keys.get(field)) and key.suits(npc=True) and not key.in_play:
            try:
                yield field, key.onto(foe, key.kind.read(any_value(key.kind, random)))
            except Invalid:
                continue
        elif not key and type(value := getattr(foe, field)) is int:
            yield field, foe.but(**{field: value + random.randint(1, 3)})


class Twins:
    """Each move is made at both tables, with the same dice, until the rules tell them apart."""

    def __init__(self, secret: Secret, random: Random) -> None:
        self.lines: list[str] = []
        self.trying = ""
        self._secret, self._random, self._game = secret, random, secret.first.game
        self._logs = [Log(self._game), Log(self._game)]
        for log, play in zip(self._logs, secret[:2], strict=True):
            opening = log.opening(play)
            log.append(opening.entry, opening.state)

    def play(self, moves: int) -> None:
        """Raises `Leak` if the players can tell the tables apart by anything but the rules."""
        self._compare_screens()
        while len(self.lines) < moves and (line := self._any_line()):
            self.trying, seed = line, self._random.random()
            heads = [log.head for log in self._logs]
            first, second = [self._move(log, line, seed) for log in self._logs]
            self.lines.append(line)
            self.trying = ""
            told = [self._told(log, head) for log, head in zip(self._logs, heads, strict=True)]
            if self._rules_show(line, told, is_alike=first == second):
                return
            self._compare(*told)
            self._compare_screens()

    def _compare_screens(self) -> None:
        first, second = (SeenLog(log, ANYONE).seen(log.state) for log in self._logs)
        if first != second:  # a screen is made from that alone
            self._compare(self._screen(first), self._screen(second))

    def _any_line(self) -> str:
        state, random = self._logs[0].state, self._random
        prompts = self._game.prompts(state)
        if len(self.lines) % 10 < 9:  # every game offers scenes, which must not crowd out its rules
            own = (p._replace(offers=[o for o in p.offers if not o.verb.of_table]) for p in prompts)
            prompts = [each for each in own if each.offers]
        awaited = [each for each in prompts if each.awaited and random.random() < 0.95]
        if not prompts:
            return ""
        prompt = random.choice(awaited or prompts)
        offer = random.choice([prompt.offers[0], random.choice(prompt.offers)])
        # Most moves that name the hidden character reveal them, so most draws avoid that.
        draws = range(random.choice([1, 8, 8]))
        lines = [offer.pick(prompt.who, random).whole_line(state) for _ in draws]
        return min(lines, key=lambda line: HIDDEN_ONE in line)

    def _move(self, log: Log[Any], line: str, seed: float) -> object:
        """The dice that it rolled and the figures that hooks changed, or None if it is refused."""
        game, state = self._game, log.state
        try:
            step = log.propose(move := game.read(state, line), RandomDice(Random(seed)))
        except Refusal:
            return None
        log.append(step.entry, step.state)
        if game.hooks and self._secret.values:  # a blow shows by its size what softened it
            return step.entry.dice, game.decide(state, move, RandomDice(Random(seed))).figures
        return step.entry.dice

    def _rules_show(self, line: str, told: list[Any], is_alike: bool) -> bool:
        """Whether play itself has gone two ways, as when a foe falls at one table alone."""
        if self._secret.values:
            outcomes = [self._outcome(log.state) for log in self._logs]
            wordings = [self._wording(each) for each in told]
            return not is_alike or outcomes[0] != outcomes[1] or wordings[0] != wordings[1]
        if not self._logs[0].state.is_hidden(0):
            return True
        if HIDDEN_ONE not in line:
            return not is_alike
        # The second table has no such move. What it does to others may be told, but not who did.
        if NOBODY in str(told[0]) or HIDDEN_ONE in str(told[0]):
            return False
        return bool(told[0]["entries"])

    def _outcome(self, state: Any) -> object:
        game = self._game
        return game.view(state, ANYONE).characters, game.awaited(state), game.winners(state)

    def _wording(self, told: object) -> str:
        """What was told, less any figure and the secret itself."""
        words = [re.escape(each) for each in self._secret.values if isinstance(each, str) and each]
        return re.sub("|".join([r"[-−]?\d+(\.\d+)?", *words]), "#", str(told), flags=re.IGNORECASE)

    def _told(self, log: Log[Any], after: int) -> dict[str, Any]:
        """The entries that the last move gave the players, and its part of their recap."""
        seen = SeenLog(log, Viewer(characters=tuple(_players(log.state))))
        last = seen.number_of(after)
        entries = [
            {"speaker": e.speaker, "line": e.line_with_dice, "story": e.told}
            for e in seen.between(last, seen.head)
        ]
        retold = seen.retold(self._game.recount, seen.head) if entries else ()
        return {"entries": entries, "recap": [each.told for each in retold]}

    def _screen(self, state: Any) -> dict[str, Any]:
        game, players = self._game, _players(state)
        view, cards, previews = AudienceView(game, state), {}, {}
        for prompt in view.prompts():
            if prompt.who in players:
                cards[state.name(prompt.who)] = view.card(prompt)
                for move in (next(offer.moves(prompt.who)) for offer in prompt.offers[:_PREVIEWS]):
                    try:
                        previews[move.line(state)] = preview(game, state, move).notes
                    except Refusal as refusal:
                        previews[move.line(state)] = [Note(refusal.message)]
        given = {"state": game.as_json(state), "prompts": cards, "previews": previews}
        shown: dict[str, Any] = to_builtins(given | {"board": view.board, "sheets": view.sheets})
        return shown

    def _compare(self, first: object, second: object) -> None:
        for field, one, other in _differences(first, second, ""):
            raise Leak(
                f"Two tables differ only in a secret: {self._secret.in_words}.\n"
                f"{'The last move' if self.lines else 'The opening'} gives it away, "
                f"in the players’ `{field.lstrip('.')}`:\n  {one!r}\n  {other!r}"
            )


def _players(state: Any) -> list[int]:
    return [each.id for each in state.cast if not each.npc]


def _differences(first: Any, second: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from _differences(first.get(key), second.get(key), f"{path}.{key}")
    elif isinstance(first, list | tuple) and isinstance(second, list | tuple):
        for place, (one, other) in enumerate(zip_longest(first, second)):
            yield from _differences(one, other, f"{path}[{place}]")
    elif first != second:
        yield path, first, second
