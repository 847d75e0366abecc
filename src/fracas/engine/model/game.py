"""What a game must supply, and the steps from a line to its events."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, Generic

from fracas.engine.model.dice import Dice, Faces, TypedDice
from fracas.engine.model.events import Beat, Event, Moved, PaperEvent, Revealed, StateChanged, Told
from fracas.engine.model.ids import GM, THE_GM, Id, Viewer
from fracas.engine.model.moments import Hook, Moment
from fracas.engine.model.options import Options, die_of
from fracas.engine.model.prompts import Offer, Prompt, digest
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character, S, State
from fracas.engine.model.turns import NewScene, Prompting, Turns
from fracas.engine.model.value import explain, fitting
from fracas.engine.model.variant_changes import Changes
from fracas.engine.model.verbs import Move, Note, Verb
from fracas.engine.notation.parser import read_move, with_closing_dice
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.engine.secrecy.player_state import Secrecy
from fracas.engine.sheets.keys import Key
from fracas.engine.text import listed

Tell = Callable[[S, Event], Beat | str | None]
_is_hidden = attrgetter("hidden")


def plainly(state: State[Any], event: Event) -> Beat | str | None:
    return event.tell(state)


def told_to_gm(steps: Iterable[tuple[S, Event]], tell: Tell[S] = plainly) -> Iterator[Beat]:
    """Yield what the GM is told of each event, given the state before it."""
    for state, event in steps:
        if told := tell(state, event):
            yield Beat(told) if isinstance(told, str) else told


class Play(Generic[S]):
    """One move while it is being decided: the state so far, and the events that led to it."""

    # Only a variant's play has any of these.
    hooks: Mapping[str, tuple[Hook, ...]] = {}
    running_hooks: tuple[Hook, ...] = ()
    fired: tuple[str, ...] = ()  # its rules that changed or emitted something
    effects: tuple[int, ...] = ()  # the places of the events that they emitted
    # Each hook's rule, with the figures that it changed.
    figures: tuple[tuple[str, Mapping[str, Any]], ...] = ()
    is_chancy = False  # one of them rolled dice

    def __init__(
        self,
        game: "Game[S]",
        state: S,
        dice: Dice,
        narration: str = "",
        number: int = 0,
        papers: Papers = NO_PAPERS,
        sender: Viewer = THE_GM,
    ) -> None:
        self.game = game
        self.state = state
        self.narration = narration
        self.number = number  # this move's place in the log
        self.sender = sender
        self.meant: dict[str, object] = {}  # by slot: the paper that a typed title was taken for
        self.events: list[Event] = []
        self.states: list[S] = []  # the one before each event
        self.rolled: Faces = ()
        self.secrets: dict[Id, str] = {}  # kept out of the events, so that none can leak
        self.is_discreet = False  # its line says more than players may know
        self.has_hidden = any(map(_is_hidden, state.characters))
        self._dice = dice
        self._papers = papers

    @property
    def papers(self) -> Papers:
        self._papers = self._papers.under(self.state.progress)
        return self._papers

    @property
    def steps(self) -> Iterator[tuple[S, Event]]:
        return zip(self.states, self.events, strict=True)

    def file(self, event: PaperEvent) -> None:
        self._papers = event.file(self.papers)
        self.emit(event)

    def emit(self, event: Event) -> None:
        after = event.apply(self.state)
        # Someone whom it brings on stage is revealed first, so that players can be told of it.
        if self.has_hidden and self.reveal(self.game.turns.on_stage(after)):
            after = event.apply(self.state)
        self._take(event, after)

    def tell(self, text: str, dice: Iterable[int] = (), sides: int = 0) -> None:
        """Add a sentence to the story, and any dice that end it: the game's own, unless said."""
        faces, sides = tuple(dice), sides or die_of(self.state.options)
        self.emit(Told(text, faces, max([sides, *faces])))

    def set(self, told: str = "", /, **values: Any) -> None:
        """Change fields of the state, and tell the table so."""
        self.emit(StateChanged(fitting(self.state, values, State), told))

    def mark(self) -> tuple[int, int]:
        return len(self.events), len(self.rolled)

    def credit(self, rule: str, since: tuple[int, int], has_changed: bool) -> None:
        """Record the events and rolls that one of a variant's rules made since a `mark`."""
        emitted = range(since[0], len(self.events))
        self.effects += tuple(emitted)
        self.is_chancy |= len(self.rolled) > since[1]
        if emitted or has_changed:
            self.fired += (rule,)

    def reveal(self, some: Iterable[Id]) -> bool:
        """Reveal those who are hidden, and say whether any was."""
        count = len(self.events)
        for who in dict.fromkeys(filter(self.state.is_hidden, some)):
            revealed: Event = Revealed(who, self.state.name(who))
            self._take(revealed, revealed.apply(self.state))
        return len(self.events) > count

    def bring_on(self, some: Iterable[Id]) -> None:
        """Put them in the scene, with no sentence unless they were hidden."""
        for who in some:
            if who < 0 or (sheet := self.state.characters[who]).in_scene or sheet.retired:
                continue
            if not self.reveal([who]):
                self.emit(Moved(who, elsewhere=False, quietly=True))

    def _take(self, event: Event, after: S) -> None:
        self.events.append(event)
        self.states.append(self.state)
        self.state = after

    def include(self, move: Move) -> "Play[S]":
        """Make another move a part of this one."""
        part = self.game.decide(
            self.state, move, self._dice, self.number, self._papers, self.sender
        )
        self.state, self.rolled = part.state, self.rolled + part.rolled
        self._papers = part._papers
        self.fired += part.fired
        self.effects += tuple(len(self.events) + place for place in part.effects)
        self.events += part.events
        self.states += part.states
        self.secrets |= part.secrets
        return part

    def do(self, verb: Verb, who: Id, /, *values: Any, **arguments: Any) -> None:
        """Decide a verb as this game plays it: a variant may have replaced it."""
        verb.decide(self, who, *values, **arguments)

    def roll(self, count: int, sides: int, why: str) -> Faces:
        """Roll dice. Finish checking the move first."""
        faces = self._dice.roll(count, sides, why)
        self.rolled += faces
        return faces


@dataclass(frozen=True)
class Consequences(Generic[S]):
    """The steps that a game takes by itself, with no move from anyone."""

    settle: Callable[[Play[S]], None]  # after any move
    begin: Callable[[Play[S]], None] = lambda play: None  # once the first cast is in
    arrive: Callable[[Play[S], Id], None] = lambda play, who: None  # after a new sheet
    # What a preview says of them, given the move played out. Any dice in it are stand-ins.
    foretell: Callable[[S, Move, Play[S]], Iterable[Note]] | None = None
    # For some moves, all of the preview, a variant's rules included. For the others, None.
    whole_preview: Callable[[Any, S, Move], Iterable[Note] | None] = lambda game, state, move: None


@dataclass(frozen=True)
class Checks(Generic[S]):
    """What a game forbids, beyond what its verbs refuse."""

    faults: Callable[[S], Iterable[str]] = lambda state: ()  # invariants that a state breaks
    # Raises `Invalid` if the sheets, as they stand, cannot be played under these options.
    options: Callable[[S, Any], None] = lambda state, options: None
    reserved_names: Sequence[str] = ()
    death_rule: str | None = None  # the one that says the dead make no moves


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    """A game's parts. Its methods also take a player's view, and guess each `Unknown`."""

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

    # Its rules, beyond the verbs
    turns: Turns[S]
    prompting: Prompting[S]
    consequences: Consequences[S]
    secrecy: Secrecy[S]
    to_json: Callable[[S], dict[str, Any]]
    checks: Checks[S] = field(default_factory=Checks)
    new_scene: NewScene = field(default_factory=NewScene)
    # An event as the recap tells it, given the state before; None for bookkeeping.
    recount: Tell[S] = plainly

    rules: str = ""  # for players, in Markdown
    moments: Mapping[str, Moment] = field(default_factory=dict)
    play: type[Play[S]] = Play  # a subclass has the game's actions, for its variants

    # For a variant: the game that it varies, and how it decides some of that game's verbs.
    base: "Game[S] | None" = None
    changes: Changes = field(default_factory=Changes)  # since the original
    replaced: Mapping[Verb, Callable[..., None]] = field(default_factory=dict)

    @property
    def original(self) -> "Game[S]":
        return self.base.original if self.base else self

    @property
    def hooks(self) -> Mapping[str, tuple[Hook, ...]]:
        return self.play.hooks

    @property
    def set_verb(self) -> Verb:
        """`GM: set`, which each game has for its own sheet keys."""
        return next(each for each in self.verbs if "who_field_value" in each.slots)

    def view(self, state: S, viewer: Viewer) -> S:
        """Return the state as this viewer may see it. All that a seat is told comes from it."""
        return state if viewer.gm else self.secrecy.conceal(state)

    def read(
        self, state: S, text: str, speaker: Id | None = None, *, may_type_dice: bool = True
    ) -> Move:
        """Read a line. `speaker` is who moves if the line does not say."""
        state = state.guessed()
        move = read_move(self.verbs, state, text, speaker, partial(self._rolls, state))
        return with_closing_dice(move, partial(self._rolls, state)) if may_type_dice else move

    def _rolls(self, state: S, move: Move) -> bool:
        """Whether a move is legal, and its typed faces are just the dice that it rolls."""
        try:
            self.decide(state, move, TypedDice(()))
        except Refusal:
            return False
        return True

    def decide(
        self,
        state: S,
        move: Move,
        dice: Dice,
        number: int = 0,
        papers: Papers = NO_PAPERS,
        sender: Viewer = THE_GM,
    ) -> Play[S]:
        """Check a move and work out its events, or raise a `Refusal`."""
        who, verb, arguments, narration, faces = move
        state = state.guessed()
        if who >= 0 and state.characters[who].dead and not verb.of_table:
            raise Refusal(
                "dead", f"{state.name(who)} died, and can make no moves.", self.checks.death_rule
            )
        if verb.when != "anytime":
            self.expect(state, who, verb.when, verb.rule)
        typed = None if faces is None else TypedDice(faces)
        play = self.play(self, state, typed or dice, narration, number, papers, sender)
        try:
            play.do(verb, who, **arguments)
            if verb.logged_as == "move":
                play.bring_on(self.turns.on_stage(play.state))
                self.consequences.settle(play)
        except AttributeError as fault:
            explain(fault)
            raise
        if play.has_hidden:
            play.reveal(self.awaited(play.state))
        if typed:
            typed.finish()
        return play

    def expect(self, state: S, who: Id, when: str | tuple[str, ...], rule: str | None) -> None:
        """Refuse unless the game awaits one of these choices from `who`, or is `quiet`."""
        awaited = self.awaited(state)
        if not awaited if when == "quiet" else awaited.get(who) in when:
            return
        if awaited:
            rule = self.turns.waits[next(iter(awaited.values()))].rule
            raise Refusal("out-of-turn", f"Not now. {self.waiting(state)}", rule)
        choice = listed((self.turns.waits[kind].phrase for kind in when), "or")
        raise Refusal("not-asked", f"Nothing calls on {state.name(who)} {choice} now.", rule)

    def awaited(self, state: S) -> Mapping[Id, str]:
        """Return who must make a choice, and which choice."""
        return self.turns.awaited(state.guessed())

    def winners(self, state: S) -> Sequence[Id] | None:
        return self.turns.winners(state.guessed())

    def on_stage(self, state: S) -> Iterable[Id]:
        return self.turns.on_stage(state.guessed())

    def due(self, state: S) -> Sequence[Id]:
        """Return who could move the fight on. Once it is over, nobody can."""
        return list(self.awaited(state)) or self.turns.ready(state.guessed())

    def is_fighting(self, state: S) -> bool:
        in_conflict = self.turns.in_conflict
        return in_conflict(state) if in_conflict else bool(self.due(state))

    def cued(self, state: S) -> Sequence[Id]:
        """Return whose turn it is: those awaited, or else the next who is ready."""
        return list(self.awaited(state)) or self.turns.ready(state.guessed())[:1]

    def waiting(self, state: S) -> str:
        """Return a sentence on whom the game is waiting for, or "" if nobody."""
        by_choice: dict[str, list[str]] = {}
        for who, kind in self.awaited(state).items():
            by_choice.setdefault(kind, []).append("the GM" if who == GM else state.name(who))
        waits = self.turns.waits
        parts = [f"for {listed(who)} {waits[kind].phrase}" for kind, who in by_choice.items()]
        return f"Waiting {listed(parts)}." if parts else ""

    def prompt(self, state: S, who: Id) -> Prompt:
        state = state.guessed()
        awaited = self.awaited(state).get(who)
        return self._prompt(state, who, awaited, list(self.prompting.offers(state, who, awaited)))

    def prompt_if_any(self, state: S, who: Id, awaited: str | None) -> Prompt | None:
        """Return a mover's prompt, or None if it has no offers. The state must be guessed."""
        offers = list(self.prompting.offers(state, who, awaited))
        return self._prompt(state, who, awaited, offers) if offers else None

    def _prompt(self, state: S, who: Id, awaited: str | None, offers: Sequence[Offer]) -> Prompt:
        text, about = self.prompting.ask(state, who, awaited)
        return Prompt(who, awaited, text, offers, (state.name(who), about))

    def prompt_id(self, state: S, who: Id) -> str:
        """Return a prompt's id, without the cost of listing its offers."""
        state = state.guessed()
        return self._prompt(state, who, self.awaited(state).get(who), ()).id

    def occasion_id(self, state: S, who: Id, awaited: str | None) -> str:
        """Return an id of the scene, conflict and turn. A draft lasts while it has that start."""
        return "".join(map(digest, self.prompting.occasion(state.guessed(), who, awaited)))

    def movers(self, state: S) -> dict[Id, str | None]:
        """Return all who might have a move, each with any awaited choice. The awaited lead."""
        awaited = self.awaited(state)
        living = [each.id for each in state.cast if not each.dead]
        return {who: awaited.get(who) for who in (*awaited, GM, *living)}

    def prompts(self, state: S) -> list[Prompt]:
        """Return a prompt for everyone who can do anything."""
        state = state.guessed()
        found = (self.prompt_if_any(state, *mover) for mover in self.movers(state).items())
        return list(filter(None, found))

    def as_json(self, state: S) -> dict[str, Any]:
        """Return a state, or a view of one, as programs read it."""
        state = state.guessed()
        waiting = {state.name(who): kind for who, kind in self.awaited(state).items()}
        shown = {"game": self.name, "title": state.title, "waiting": waiting, **self.to_json(state)}
        present = [each.name for each in state.characters if each.in_scene]
        shown["this_scene"] = {"name": state.scene_name, "present": present}
        for each in state.characters:
            if each.veiled and not each.retired:
                sheet = shown["characters"][each.name]
                seen = {key: sheet[key] for key in ("status", "active") if key in sheet}
                shown["characters"][each.name] = {"status": "dead" if each.dead else "ok"} | seen
            elif each.hidden and not each.retired:
                shown["characters"][each.name]["hidden"] = True
            if each.draft and not (each.retired or each.npc):
                shown["characters"][each.name]["draft"] = True
            if each.picture and not each.retired:
                shown["characters"][each.name]["picture"] = each.picture
        return shown
