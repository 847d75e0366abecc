"""What every game must do, whatever is played. Nothing here knows a rule."""

import json
import traceback
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import islice
from math import inf
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any

from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.engine.model.enumeration import trying_at_most
from fracas.engine.model.game import Game
from fracas.engine.model.previews import preview
from fracas.engine.model.prompts import Choice, Offer, Prompt
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move, Note
from fracas.engine.sheets.kinds import Invalid
from fracas.game_faults import blame
from fracas.lab.random_lines import any_gm_line, any_value
from fracas.lab.twins import Leak, Twins, hidden_character, veiled_field
from fracas.plugins import package_of
from fracas.scenario.bundled import bundled
from fracas.scenario.reading import Scenario
from fracas.view.seen_log import gm_json

SEEDS = 24
MOVES = 120
_TWIN_MOVES = 30
_DRAWS = 50


@dataclass
class CheckFailed(Exception):
    check: str
    detail: str
    scenario: Scenario
    lines: Sequence[str]  # those played, with their dice
    trying: str

    def report(self) -> list[str]:
        cast = ", ".join(str(sheet.get("name")) for sheet in self.scenario.characters)
        return [
            f"Seed: {self.scenario.seed}",
            f"Rules: {json.dumps(self.scenario.rules)}",
            f"Cast: {cast}",
            "Moves:" if self.lines else "Moves: none",
            *(f"{number:>4}  {line}" for number, line in enumerate(self.lines, 1)),
            *([f"Trying: {self.trying}"] if self.trying else []),
            f"Failed check: {self.check}.",
            *self.detail.splitlines(),
        ]

    def __str__(self) -> str:
        return "\n".join(self.report())


class _Untrue(Exception):
    """What a check found."""


@trying_at_most(6)  # every offer is previewed, and no check reads a chance
def play_at_random(
    game: Game[Any], seed: int, more: Sequence[Scenario] = (), deadline: float = inf
) -> int:
    """Play one game with the cast of a bundled scenario, or of one of `more`, or a plain one.

    Return the moves that were tried. Play is cut short at the deadline, on the `monotonic` clock,
    but the check for secrets is always made.
    """
    random = Random(seed)
    every = [*(each.scenario for each in bundled().values()), *more]
    suitable = [each for each in every if each.game.original is game.original]
    scenario = suitable[seed % len(suitable)].with_party() if suitable else _plain_cast(game, seed)
    table = _Table(_any_rules(replace(scenario, game=game, script=(), seed=seed), random), random)
    try:
        moves = table.play_through(deadline)
    except Exception as fault:
        detail = _explain(fault, game)
        raise CheckFailed(table.check, detail, table.scenario, table.lines, table.trying) from fault
    _check_secrets(table.scenario, random)
    return moves


def _check_secrets(scenario: Scenario, random: Random) -> None:
    """Play twin tables: with and without a hidden character, and with a veiled field changed."""
    veiled = replace(scenario, rules={**scenario.rules, "foe-sheets": "veiled"})
    if not any(each.npc for each in veiled.opening().state.cast):
        veiled = replace(veiled, characters=(*veiled.characters, {"name": "Foe", "npc": True}))
    secrets = [hidden_character(scenario), *(veiled_field(veiled, random) for _ in range(2))]
    for secret in filter(None, secrets):
        twins = Twins(secret, random)
        try:
            twins.play(_TWIN_MOVES)
        except Exception as fault:
            check, detail = "players are told no secret", _explain(fault, scenario.game)
            played = veiled if secret.values else scenario
            raise CheckFailed(check, detail, played, twins.lines, twins.trying) from fault


def _any_rules(scenario: Scenario, random: Random) -> Scenario:
    """Give a scenario random options, and draw again if they clash with each other or a sheet."""
    options = scenario.game.options.declared().values()
    for _ in range(_DRAWS):
        # Most are drawn, or rules that need two options at once would seldom be reached.
        rules = {o.name: any_value(o.kind, random) for o in options if random.random() < 0.9}
        scenario = replace(scenario, rules=rules)
        try:
            scenario.opening()
        except Invalid:
            continue
        except Exception:
            pass  # the check meets it again, and reports it
        break
    return scenario


def _plain_cast(game: Game[Any], seed: int) -> Scenario:
    names = ["Ann", "Bo", "Cy", "Di"][: 2 + seed % 3]
    return Scenario(game, characters=tuple({"name": n, "npc": n in ("Bo", "Di")} for n in names))


def _explain(fault: Exception, game: Game[Any]) -> str:
    """What went wrong, and the last place in the game's own code that had a part in it."""
    if isinstance(fault, _Untrue | Leak):
        return str(fault)
    if not isinstance(fault, Refusal) and (blamed := blame(fault)):
        return blamed
    module = import_module(package_of(game))
    roots = getattr(module, "__path__", [module.__file__])
    frames = traceback.extract_tb(fault.__traceback__)
    own = [f for f in frames if any(Path(f.filename).is_relative_to(root) for root in roots)]
    frame = (own or frames)[-1]
    what = "Refused" if isinstance(fault, Refusal) else type(fault).__name__
    return f"{what}: {fault}\n{frame.filename}, line {frame.lineno}: {frame.line}"


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Untrue(otherwise)


def _are_ids(given: object) -> bool:
    return isinstance(given, Collection) and all(isinstance(each, int) for each in given)


class _Table:
    """A table played at random. It remembers the current check and line, to report a failure."""

    def __init__(self, scenario: Scenario, random: Random) -> None:
        self.scenario = scenario
        self.check, self.trying = "the game starts", ""
        self.lines: list[str] = []
        self._game = scenario.game
        self._log = Log(scenario.game)
        self._dice = scenario.dice()
        self._random = random
        self._earlier: list[str] = []  # lines that were once legal, and mostly are no longer

    def play_through(self, deadline: float) -> int:
        self._check_ids()  # before the log, which reads them
        opening = self._log.opening(self.scenario.opening())
        self._log.append(opening.entry, opening.state)
        self._check_ids()
        number = 0
        while number < MOVES and not (number and monotonic() >= deadline):
            prompts = self._prompts()
            for prompt in prompts:
                self._check_offers(prompt, number)
            self._move(prompts)
            self._check_ids()
            self.check, self.trying = "the state can be shown as JSON", ""
            shown = gm_json(self._log)
            _require(json.loads(json.dumps(shown)) == shown, f"It changes on the way: {shown}")
            number += 1
        self.check = "a saved game opens the same"
        opened = Log(self._game)
        for record in self._log.records:
            opened.append(Entry.read(record))
        _require(opened.state == self._log.state, "Its events, replayed, give another state.")
        return number

    def _check_ids(self) -> None:
        self.check, self.trying = "the game says who must choose, and who won", ""
        awaited = self._game.awaited(self._log.state)
        _require(
            isinstance(awaited, Mapping) and _are_ids(awaited),
            f"`awaited` gives {awaited!r}, not a mapping from ids to choices.",
        )
        won = self._game.winners(self._log.state)
        _require(won is None or _are_ids(won), f"`winners` gives {won!r}, not a list of ids.")

    def _prompts(self) -> list[Prompt]:
        self.check, state = "there is no dead end", self._log.state
        prompts = self._game.prompts(state)
        stuck = set(self._game.awaited(state)) ^ {each.who for each in prompts if each.awaited}
        _require(not stuck, f"Awaited, and offered nothing: {', '.join(map(state.name, stuck))}.")
        shown = sum(not each.hidden for each in state.cast)
        too_few = shown < len(self.scenario.characters)  # the GM can add more, or reveal them
        offers = [offer for each in prompts for offer in each.offers]
        are_offers = all(isinstance(offer, Offer) for offer in offers)
        _require(are_offers, "`offers` must give each as Offer(verb, label).")
        # The GM can always set a scene, which moves a game on only if its rules have scenes.
        has_own = any(not offer.verb.of_table for offer in offers)
        _require(has_own or too_few or self._game.new_scene.verbs, "Nobody is offered anything.")
        return prompts

    def _check_needs_no_secret(self, prompt: Prompt) -> None:
        game, state = self._game, self._log.state
        self.check, self.trying = "a player is offered all that they may do", ""
        for name in game.secrecy.private:
            seen = game.prompt(state.but(**{name: getattr(game.state, name)}), prompt.who)
            depends = f"What {state.name(prompt.who)} may do depends on `{name}`"
            _require(seen.offers == prompt.offers, f"{depends}, so put it in `public`.")

    def _check_offers(self, prompt: Prompt, number: int) -> None:
        if prompt.who >= 0 and not self._log.state.characters[prompt.who].npc:
            self._check_needs_no_secret(prompt)
        for offer in prompt.offers:
            self._check_fits_its_verb(offer)
            self.check, self.trying = "an offer has moves", offer.head(self._log.state, prompt.who)
            moves = [offer.pick(prompt.who, self._random)]
            moves += islice(offer.moves(prompt.who), 2 if number % 10 == 0 else 0)
            for move in moves:
                self._check_offered(move, number)
            self._earlier.append(moves[0].whole_line(self._log.state))

    def _check_fits_its_verb(self, offer: Offer) -> None:
        self.check, self.trying = "an offer fits its verb", ""
        verb, called = offer.verb, f"The offer “{offer.label}”"
        _require(verb in self._game.verbs, f"{called} is for a verb that `verbs` lacks.")
        for slot, choice in offer.choices.items():
            _require(slot in verb.slots, f"{called} fills `{slot}`, which “{verb.pattern}” lacks.")
            _require(
                isinstance(choice, Choice), f"{called} needs a OneOf or the like for `{slot}`."
            )
        for part in verb.parts:
            if part.slot and not part.optional:
                _require(part.slot in offer.choices, f"{called} has no choice for `{part.slot}`.")

    def _check_offered(self, move: Move, seed: int) -> None:
        game, state = self._game, self._log.state
        self.check = "an offered move is accepted"
        self.trying = move.whole_line(state)
        try:
            direct = game.decide(state, move, RandomDice(Random(seed)))
        except Refusal:
            if game.changes.alters_old_moves:  # a variant may refuse what its base offers
                return
            raise
        self.check = "a move means the same when written as a line"
        spelled = game.decide(state, game.read(state, self.trying), RandomDice(Random(seed)))
        differs = f"{direct.events} became {spelled.events}."
        _require(spelled.events == direct.events, f"{differs}\nDoes it roll without `play.roll`?")
        self._check_sound(direct.state)
        self.check = "a move has a true preview"
        seen = preview(game, state, move)
        _require(
            all(isinstance(n, Note) for n in seen.notes), "It must `yield` each line as a Note."
        )
        _require(all(note.text for note in seen.notes), "One of its notes is empty.")
        _require(bool(seen.needs) == bool(direct.rolled), "It is wrong on whether dice are rolled.")

    def _check_sound(self, state: Any) -> None:
        self.check = "a move leaves a sound state"
        faults = list(self._game.checks.faults(state))
        _require(not faults, "; ".join(faults))

    def _move(self, prompts: Sequence[Prompt]) -> None:
        random, state = self._random, self._log.state
        chance = random.random()
        if chance < 0.2 or not prompts:
            self._attempt(any_gm_line(self._game, state, random))
        elif chance < 0.3:
            self._attempt(random.choice(self._earlier))
        else:
            # Mostly those awaited, and mostly their first offer, so that conflicts run deep.
            awaited = [prompt for prompt in prompts if prompt.awaited and chance < 0.95]
            prompt = random.choice(awaited or prompts)
            offer = random.choice([prompt.offers[0], random.choice(prompt.offers)])
            line = offer.pick(prompt.who, random).whole_line(state)
            if self._game.changes.alters_old_moves:
                self._attempt(line)
            else:
                self._play(line, "an offered move is accepted")

    def _attempt(self, line: str) -> None:
        before = repr(self._log.state), len(self._log.records)
        with suppress(Refusal):
            self._play(line, "any line is either played or refused")
            return
        self.check = "a refused move changes nothing"
        _require((repr(self._log.state), len(self._log.records)) == before, "The state changed.")

    def _play(self, line: str, check: str) -> None:
        self.check, self.trying = check, line
        step = self._log.propose(self._game.read(self._log.state, line), self._dice)
        self._log.append(step.entry, step.state)
        self.lines.append(step.entry.line_with_dice if step.entry.dice else line)
        self.trying = ""
        self._check_sound(step.state)
