"""What a game must supply, and the steps from a line to its events."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from fracas.engine.model.dice import Dice, Faces, TypedDice
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.options import Options
from fracas.engine.model.prompts import Offer, Prompt
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Character, Id, State
from fracas.engine.model.verbs import Move, Verb, read_verb
from fracas.engine.notation import names
from fracas.engine.notation.lines import Line, closing_dice, read_line, tight_dashes
from fracas.engine.notation.slots import SOMEONE, find_character
from fracas.engine.sheets.keys import Key
from fracas.engine.text import listed

S = TypeVar("S", bound=State[Any])

_DASHES = 3  # in one line, that are worth trying as the start of its narration


class Wait(NamedTuple):
    """A choice that a game can wait on: `for Ruth <phrase>`."""

    phrase: str
    rule: str


class Play(Generic[S]):
    """One move while it is being decided: the state so far, and the events that led to it."""

    __slots__ = ("_dice", "events", "game", "narration", "number", "rolled", "secrets", "state")

    def __init__(
        self, game: "Game[S]", state: S, dice: Dice, narration: str = "", number: int = 0
    ) -> None:
        self.game = game
        self.state = state
        self.narration = narration
        self.number = number  # this move's place in the log
        self.events: list[Event] = []
        self.rolled: Faces = ()
        self.secrets: dict[Id, str] = {}  # kept out of the events, so that none can leak
        self._dice = dice

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def roll(self, count: int, sides: int, why: str) -> Faces:
        """Roll dice. Finish checking the move first."""
        faces = self._dice.roll(count, sides, why)
        self.rolled += faces
        return faces


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    name: str
    title: str
    blurb: str

    # What it is made of
    state: type[S]
    character: type[Character]
    options: type[Options]
    keys: dict[str, Key]
    verbs: Sequence[Verb]
    events: Mapping[str, Any]  # each kind of event, under its stored name
    waits: Mapping[str, Wait]
    death_rule: str  # the one that says the dead make no moves

    # Its rules, beyond the verbs
    begin: Callable[[Play[S]], None]  # once the first cast is in
    arrive: Callable[[Play[S], Id], None]  # what follows from a new sheet
    settle: Callable[[Play[S]], None]  # what follows from any move
    awaited: Callable[[S], Mapping[Id, str]]
    offers: Callable[[S, Id, str | None], Iterable[Offer]]  # given what is awaited of the mover
    ask: Callable[[S, Id, str | None], tuple[str, object]]  # a prompt's `text` and `about`
    view: Callable[[S], dict[str, Any]]
    faults: Callable[[S], Iterable[str]]  # invariants that a state breaks
    reserved_names: Sequence[str] = field(default=())
    # Where a conflict has no turns: who may move it on while nobody is awaited, the next first.
    ready: Callable[[S], Sequence[Id]] = field(default=lambda state: ())

    def read(
        self, state: S, text: str, speaker: Id | None = None, *, may_type_dice: bool = True
    ) -> Move:
        """Read a line. `speaker` is who moves if the line does not say."""
        try:
            move = self._read(state, text, speaker)
        except Refusal as fault:
            move = self._read_to_a_tight_dash(state, text, speaker, fault)
        return self._with_closing_dice(state, move) if may_type_dice else move

    def _read_to_a_tight_dash(
        self, state: S, text: str, speaker: Id | None, fault: Refusal
    ) -> Move:
        """`Daring–she leaps` has narration. `Jean–Luc` does not, whatever else is mistyped."""
        for letters, line in reversed(list(islice(tight_dashes(text), _DASHES))):
            if fault.code != "unknown-name" or letters in fault.message.partition("”")[0]:
                with suppress(Refusal):
                    return self._read(state, line, speaker)
        raise fault

    def _read(self, state: S, text: str, speaker: Id | None) -> Move:
        line = read_line(
            text, is_mover=lambda name: bool(names.matches(name, SOMEONE.choices(state, GM)))
        )
        move = self._move(state, line, speaker)
        slots = move.verb.slots
        if any(slots[s].runs_on(value, line) for s, value in move.arguments.items()):
            return self._move(state, read_line(text, prose=True), speaker)
        return move

    def _move(self, state: S, line: Line, speaker: Id | None) -> Move:
        if line.who is not None:
            who = GM if names.fold(line.who) == "gm" else find_character(line.who, state)
        elif speaker is not None:
            who = speaker
        else:
            raise Refusal("malformed", "Start with who moves and a colon, as in “GM: scene”.")
        verb, arguments = read_verb(self.verbs, line.words, state, who)
        return Move(who, verb, arguments, line.narration, line.faces)

    def _with_closing_dice(self, state: S, move: Move) -> Move:
        """`-- she leaps rolled 9 9` gives dice, if they are exactly those that the move rolls."""
        narration, faces = closing_dice(move.narration)
        if move.faces is not None or not faces or move.verb.word == "say":
            return move
        with_dice = move._replace(narration=narration, faces=faces)
        try:
            self.decide(state, with_dice, TypedDice(()))
        except Refusal:
            return move
        return with_dice

    def decide(self, state: S, move: Move, dice: Dice, number: int = 0) -> Play[S]:
        """Check a move and work out its events, or raise a `Refusal`."""
        who, verb, arguments, narration, faces = move
        if who >= 0 and state.characters[who].dead and verb.rule:
            raise Refusal(
                "dead", f"{state.name(who)} is dead, and makes no moves.", self.death_rule
            )
        if verb.when != "anytime":
            self.expect(state, who, verb.when, verb.rule)
        typed = None if faces is None else TypedDice(faces)
        play = Play(self, state, typed or dice, narration, number)
        verb.decide(play, who, **arguments)
        self.settle(play)
        if typed:
            typed.finish()
        return play

    def expect(self, state: S, who: Id, when: str | tuple[str, ...], rule: str | None) -> None:
        """Refuse unless the game awaits one of these choices from `who`, or is `quiet`."""
        awaited = self.awaited(state)
        if not awaited if when == "quiet" else awaited.get(who) in when:
            return
        if awaited:
            rule = self.waits[next(iter(awaited.values()))].rule
            raise Refusal("out-of-turn", f"Not now. {self.waiting(state)}", rule)
        choice = listed((self.waits[kind].phrase for kind in when), "or")
        raise Refusal("not-asked", f"Nothing calls on {state.name(who)} {choice} now.", rule)

    def due(self, state: S) -> Sequence[Id]:
        """Who could move the fight on; nobody once it is over."""
        return list(self.awaited(state)) or self.ready(state)

    def cued(self, state: S) -> Sequence[Id]:
        """Whose turn it is: those awaited, or else the next who is ready."""
        return list(self.awaited(state)) or self.ready(state)[:1]

    def waiting(self, state: S) -> str:
        """A sentence on whom the game is waiting for; empty if nobody."""
        by_choice: dict[str, list[str]] = {}
        for who, kind in self.awaited(state).items():
            by_choice.setdefault(kind, []).append("the GM" if who == GM else state.name(who))
        parts = [f"for {listed(who)} {self.waits[kind].phrase}" for kind, who in by_choice.items()]
        return f"Waiting {listed(parts)}." if parts else ""

    def prompt(self, state: S, who: Id) -> Prompt:
        awaited = self.awaited(state).get(who)
        text, about = self.ask(state, who, awaited)
        return Prompt(who, awaited, text, list(self.offers(state, who, awaited)), about)

    def prompt_id(self, state: S, who: Id) -> str:
        """A prompt's id, without the cost of its offers."""
        awaited = self.awaited(state).get(who)
        return Prompt(who, awaited, "", (), self.ask(state, who, awaited)[1]).id

    def prompts(self, state: S) -> list[Prompt]:
        """A prompt for everyone who can do anything, those awaited first."""
        movers = [*self.awaited(state), GM, *(each.id for each in state.cast if not each.dead)]
        found = (self.prompt(state, who) for who in dict.fromkeys(movers))
        return [prompt for prompt in found if prompt.offers]

    def as_json(self, state: S) -> dict[str, Any]:
        """The state as everyone may see it."""
        waiting = {state.name(who): kind for who, kind in self.awaited(state).items()}
        return {"game": self.name, "title": state.title, "waiting": waiting, **self.view(state)}

    def story(self, state: S, events: Iterable[Event]) -> Iterator[Beat]:
        for event in events:
            if told := event.tell(state):
                yield Beat(told) if isinstance(told, str) else told
            state = event.apply(state)
