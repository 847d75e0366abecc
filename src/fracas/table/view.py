"""A table as one seat may see it. Clients are given nothing else, so they can leak nothing."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from fracas.engine.model.ids import ANYONE, GM, THE_GM, Id, Viewer
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.store.rows import Seat
from fracas.table.outbox import awaited_of
from fracas.table.people import Person
from fracas.table.table import Table
from fracas.view.audience import AudienceView
from fracas.view.seen_log import SeenLog

T = TypeVar("T")

_LABELS = {"gm": "GM", "bot": "Bot", "guest": "Spectator", "spectator": "Spectator"}


def _seat_viewed_as(table: Table, seat: Seat, viewing_as: str) -> Seat:
    named = (c.id for c in table.state.cast if not c.npc and viewing_as == f"player:{c.name}")
    if seat.role != "gm" or (who := next(named, None)) is None:
        return seat._replace(role="spectator", characters=(), name="")
    theirs = next((each for each in table.seats if who in each.characters), None)
    if theirs:
        return seat._replace(
            id=theirs.id, role="player", characters=theirs.characters, name=theirs.name
        )
    return seat._replace(role="player", characters=(who,), name="")


def _held_by(seat: Seat, state: State[Any]) -> tuple[list[Id], Viewer]:
    """Return a seat's playable characters, and its `Viewer`."""
    if seat.role != "player":
        # The bots play the GM's part too. For a player's character they use `state_known_to`.
        return [], THE_GM if seat.role in ("gm", "bot") else ANYONE
    cast, present, past = state.characters, [], []
    for who in sorted(seat.characters):
        if who >= len(cast) or cast[who].retired:
            past.append(who)  # what they were told stays their player's
        elif not cast[who].npc:
            present.append(who)
    return present, Viewer(False, (*present, *past), seat.id)


class View:
    def __init__(self, table: Table, seat: Seat, viewing_as: str = "") -> None:
        """`viewing_as` may be `spectator`, or for the GM `player:NAME`, to see as they do."""
        self._holder, self.viewing_as = seat, viewing_as
        self.seat = seat = _seat_viewed_as(table, seat, viewing_as) if viewing_as else seat
        self._table, self._whole, self._memo = table, table.log.state, table.memo
        self.id, self.game, self.paused = table.id, table.game, table.paused
        self.is_gm = seat.role == "gm"
        self.characters, self.viewer = _held_by(seat, self._whole)
        self.log = SeenLog(table.log, self.viewer)
        self.papers = self.log.papers
        self._cache_key = self.log.cache_key
        self.state = self._state_for(self._cache_key)

    def _state_for(self, viewer: Viewer) -> State[Any]:
        if viewer not in self._memo:
            self._memo[viewer] = SeenLog(self._table.log, viewer).seen(self._whole)
        state: State[Any] = self._memo[viewer]
        return state

    @property
    def audience(self) -> AudienceView:
        """The board, the sheets and the cards. All players share one, and the GM has another."""
        viewer = THE_GM if self.viewer.gm else ANYONE
        if (key := ("audience", viewer)) not in self._memo:
            self._memo[key] = AudienceView(self.game, self._state_for(viewer))
        found: AudienceView = self._memo[key]
        return found

    def renewed(self) -> "View":
        """Return this seat's view of the table now. Refuse if the seat or the table is gone."""
        if self._table.deleted:
            raise Refusal("not-found", "This table is gone.")
        return View(self._table, self._table.current(self._holder), self.viewing_as)

    def as_spectator(self) -> "View":
        return View(self._table, self._holder, "spectator")

    def once(self, key: Hashable, work_out: Callable[["View"], T]) -> T:
        """Cache a result for all viewers who see the same, until the table next changes."""
        if (key, self._cache_key) not in self._memo:
            self._memo[key, self._cache_key] = work_out(self)
        found: T = self._memo[key, self._cache_key]
        return found

    @property
    def unfiltered(self) -> Table:
        """The table itself, for deciding what this seat may do. It is not for showing."""
        return self._table

    @property
    def title(self) -> str:
        return self._table.title

    @property
    def created(self) -> int:
        return self._table.created

    @property
    def secrets(self) -> Mapping[Id, str]:
        return self._table.secrets if self.is_gm else {}

    @property
    def seats(self) -> Sequence[Seat]:
        return self._table.seats if self.is_gm else [self.seat]

    @property
    def is_previewing(self) -> bool:
        return bool(self.viewing_as) and self._holder.role == "gm"

    @property
    def is_guided(self) -> bool:
        return self._table.is_guided(self.seat)

    def check_pace(self) -> None:
        self._table.pace.check(self.seat.id)

    # Who plays whom

    @property
    def label(self) -> str:
        if self.seat.role != "player":
            return _LABELS[self.seat.role]
        return ", ".join(map(self.state.name, self.characters)) or "Player"

    @property
    def people(self) -> tuple[Person, ...]:
        return self._table.people

    @property
    def dots(self) -> str:
        """A digit for each of the people: 1 for one who is connected."""
        return "".join(str(int(each.connected)) for each in self.people)

    @property
    def movers(self) -> list[Id]:
        return self.state.movers if self.is_gm else self.characters

    def moves_for(self, who: Id) -> bool:
        if self.seat.role == "bot":
            return who == GM or self.state.bot_of(who) is not None
        return self.is_gm or who in self.characters

    def is_seated(self, who: Id) -> bool:
        return self._table.is_seated(who)

    @property
    def played(self) -> list[str]:
        """The names of the characters who have a player."""
        return [each.name for each in self.state.cast if not each.npc and self.is_seated(each.id)]

    def is_attended(self, who: Id) -> bool:
        """Whether a player or a bot moves for them, so that the GM need not."""
        has_player = self.is_seated(who) and not self.state.characters[who].npc
        return has_player or self.state.bot_of(who) is not None

    def state_known_to(self, who: Id) -> State[Any]:
        """Return the state that a bot or a hint may use to choose for this mover."""
        if who < 0 or self.state.characters[who].npc or self.seat.role == "player":
            return self.state.guessed()
        return self._state_for(Viewer(characters=(who,))).guessed()

    # What this seat may do

    @property
    def is_held(self) -> bool:
        """Whether the table's guide is taking no moves just now."""
        guide = self._table.guide
        return bool(guide and not self.once("open", lambda _: guide.takes_moves(self._table.log)))

    @property
    def awaited(self) -> list[Id]:
        """The movers whom the game awaits from this seat. The GM has all who have no player."""
        if self.paused or self.is_held:
            return []
        return awaited_of(self.audience.cued, self.state, self._table.seats, self.seat)

    @property
    def prompts(self) -> list[Prompt]:
        if self.is_held:
            return []
        if self.seat.role == "bot":
            return [prompt for prompt in self.audience.prompts() if self.moves_for(prompt.who)]
        return self.audience.prompts(None if self.is_gm else self.characters)

    @property
    def may_pause(self) -> bool:
        return self._table.may_pause(self.seat)

    @property
    def types_dice(self) -> bool:
        return self.is_gm or self.state.options.real_dice
