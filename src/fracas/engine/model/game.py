"""What a game must supply, and the steps from a line to its events."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from fracas.engine.campaign.concealing import conceal
from fracas.engine.model.dice import Dice, Faces, TypedDice
from fracas.engine.model.events import Beat, Event, Filing, Revealed
from fracas.engine.model.ids import GM, THE_GM, Id, Viewer
from fracas.engine.model.options import Options
from fracas.engine.model.prompts import Offer, Prompt, digest
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character, S, State
from fracas.engine.model.verbs import Move, Note, Verb
from fracas.engine.notation.reading import read_move
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.engine.sheets.keys import Key
from fracas.engine.text import listed

Tell = Callable[[S, Event], Beat | str | None]


def plainly(state: State[Any], event: Event) -> Beat | str | None:
    return event.tell(state)


def _whole_scene(state: State[Any], who: Id, awaited: str | None) -> Sequence[object]:
    return [state.scene]


class Wait(NamedTuple):
    """A choice that a game can wait on: `for Ruth <phrase>`."""

    phrase: str
    rule: str | None = None


class Play(Generic[S]):
    """One move while it is being decided: the state so far, and the events that led to it."""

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
        self.rolled: Faces = ()
        self.secrets: dict[Id, str] = {}  # kept out of the events, so that none can leak
        self.is_discreet = False  # its line says more than players may know
        self.has_hidden = any(each.hidden for each in state.characters)
        self._dice = dice
        self._papers = papers

    @property
    def papers(self) -> Papers:
        self._papers = self._papers.under(self.state.progress)
        return self._papers

    def file(self, event: Filing) -> None:
        self._papers = event.file(self.papers)
        self.emit(event)

    def emit(self, event: Event) -> None:
        if self.has_hidden:
            self.reveal(self.game.on_stage(event.apply(self.state)))
        self.events.append(event)
        self.state = event.apply(self.state)

    def reveal(self, some: Iterable[Id]) -> None:
        for who in filter(self.state.is_hidden, some):
            self.events.append(Revealed(who, self.state.name(who)))
            self.state = self.events[-1].apply(self.state)

    def include(self, move: Move) -> "Play[S]":
        """Make another move a part of this one."""
        part = self.game.decide(
            self.state, move, self._dice, self.number, self._papers, self.sender
        )
        self.state, self.rolled = part.state, self.rolled + part.rolled
        self._papers = part._papers
        self.events += part.events
        self.secrets |= part.secrets
        return part

    def do(self, verb: Verb, who: Id, /, *values: Any, **arguments: Any) -> None:
        """Decide a verb as this game plays it: a variant may have replaced it."""
        self.game.replaced.get(verb, verb.decide)(self, who, *values, **arguments)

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

    # Its rules, beyond the verbs
    awaited: Callable[[S], Mapping[Id, str]]
    offers: Callable[[S, Id, str | None], Iterable[Offer]]  # given what is awaited of the mover
    ask: Callable[[S, Id, str | None], tuple[str, object]]  # a prompt's `text` and `about`
    winners: Callable[[S], Sequence[Id] | None]  # of the last conflict: none for a draw
    to_json: Callable[[S], dict[str, Any]]

    # What not every game has
    begin: Callable[[Play[S]], None] = lambda play: None  # once the first cast is in
    arrive: Callable[[Play[S], Id], None] = lambda play, who: None  # what follows from a new sheet
    # Raises `Invalid` if the sheets, as they stand, cannot be played under these options.
    check_options: Callable[[S, Any], None] = lambda state, options: None
    settle: Callable[[Play[S]], None] = lambda play: None  # what follows from any move
    # What a preview adds on that, given the move played out. Any dice in it are stand-ins.
    foretell: Callable[[S, Move, Play[S]], Iterable[Note]] | None = None
    # What a mover's draft belongs to, the widest first: a scene, a conflict in it, a turn in that.
    occasion: Callable[[S, Id, str | None], Sequence[object]] = _whole_scene
    faults: Callable[[S], Iterable[str]] = lambda state: ()  # invariants that a state breaks
    on_stage: Callable[[S], Iterable[Id]] = lambda state: ()  # who cannot be hidden just now
    veil: Callable[[S], S] | None = None  # blanks the sheets that are marked `veiled`, its own way
    # For a state that cites entries of the log: cite them as one who has not seen them all does.
    renumber: Callable[[S, Callable[[int], int]], S] = lambda state, number_of: state
    # Where a conflict has no turns: who may move it on while nobody is awaited, the next first.
    ready: Callable[[S], Sequence[Id]] = lambda state: ()
    # Whether a conflict is running, where moves may also be due outside one.
    in_conflict: Callable[[S], bool] | None = None
    # An event as the recap tells it, given the state before; None for bookkeeping.
    recount: Tell[S] = plainly
    # The verbs that begin a scene, the plainest first, and the choices that they may wait on.
    new_scene: Sequence[Verb] = ()
    scene_waits: Sequence[str] = ()
    reserved_names: Sequence[str] = ()
    death_rule: str | None = None  # the one that says the dead make no moves

    # For a variant: the game that it varies, and how it decides some of that game's verbs.
    base: "Game[S] | None" = None
    replaced: Mapping[Verb, Callable[..., None]] = field(default_factory=dict)

    @property
    def original(self) -> "Game[S]":
        return self.base.original if self.base else self

    @property
    def set_verb(self) -> Verb:
        """`GM: set`, which each game has for its own sheet keys."""
        return next(each for each in self.verbs if "who_field_value" in each.slots)

    def view(self, state: S, viewer: Viewer) -> S:
        """The state, less what this viewer may not see. All that a seat is told is made from it."""
        return state if viewer.gm else conceal(self, state)

    def read(
        self, state: S, text: str, speaker: Id | None = None, *, may_type_dice: bool = True
    ) -> Move:
        """Read a line. `speaker` is who moves if the line does not say."""
        return read_move(self, state, text, speaker, may_type_dice)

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
        if who >= 0 and state.characters[who].dead and not verb.of_table:
            raise Refusal(
                "dead", f"{state.name(who)} is dead, and makes no moves.", self.death_rule
            )
        if verb.when != "anytime":
            self.expect(state, who, verb.when, verb.rule)
        typed = None if faces is None else TypedDice(faces)
        play = Play(self, state, typed or dice, narration, number, papers, sender)
        play.do(verb, who, **arguments)
        if verb.logged_as == "move":
            self.settle(play)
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
            rule = self.waits[next(iter(awaited.values()))].rule
            raise Refusal("out-of-turn", f"Not now. {self.waiting(state)}", rule)
        choice = listed((self.waits[kind].phrase for kind in when), "or")
        raise Refusal("not-asked", f"Nothing calls on {state.name(who)} {choice} now.", rule)

    def due(self, state: S) -> Sequence[Id]:
        """Who could move the fight on; nobody once it is over."""
        return list(self.awaited(state)) or self.ready(state)

    def is_fighting(self, state: S) -> bool:
        return self.in_conflict(state) if self.in_conflict else bool(self.due(state))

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
        offers = list(self.offers(state, who, awaited))
        return Prompt(who, awaited, text, offers, (state.name(who), about))

    def prompt_id(self, state: S, who: Id) -> str:
        """A prompt's id, without the cost of its offers."""
        awaited = self.awaited(state).get(who)
        _, about = self.ask(state, who, awaited)
        return Prompt(who, awaited, "", (), (state.name(who), about)).id

    def occasion_id(self, state: S, who: Id, awaited: str | None) -> str:
        """A draft holds for as long as this starts with what it was when the draft was made."""
        return "".join(map(digest, self.occasion(state, who, awaited)))

    def prompts(self, state: S) -> list[Prompt]:
        """A prompt for everyone who can do anything, those awaited first."""
        movers = [*self.awaited(state), GM, *(each.id for each in state.cast if not each.dead)]
        found = (self.prompt(state, who) for who in dict.fromkeys(movers))
        return [prompt for prompt in found if prompt.offers]

    def as_json(self, state: S) -> dict[str, Any]:
        """A state, or a view of one, as programs read it."""
        waiting = {state.name(who): kind for who, kind in self.awaited(state).items()}
        shown = {"game": self.name, "title": state.title, "waiting": waiting, **self.to_json(state)}
        for each in state.characters:
            if each.veiled and not each.retired:
                sheet = shown["characters"][each.name]
                seen = {key: sheet[key] for key in ("status", "active") if key in sheet}
                shown["characters"][each.name] = {"status": "dead" if each.dead else "ok"} | seen
            elif each.hidden and not each.retired:
                shown["characters"][each.name]["hidden"] = True
            if each.picture and not each.retired:
                shown["characters"][each.name]["picture"] = each.picture
        return shown

    def story(self, state: S, events: Iterable[Event], tell: Tell[S] = plainly) -> Iterator[Beat]:
        for event in events:
            if told := tell(state, event):
                yield Beat(told) if isinstance(told, str) else told
            state = event.apply(state)
