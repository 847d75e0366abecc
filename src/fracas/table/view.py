"""A table as one seat may see it. Clients are given nothing else, so they can leak nothing."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from fracas.engine.campaign.talk import unsay
from fracas.engine.log.entry import Entry
from fracas.engine.model.ids import ANYONE, GM, THE_GM, Id, Viewer
from fracas.engine.model.previews import Preview, preview
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Move
from fracas.engine.notation.gone import check_none_has_gone
from fracas.engine.papers.papers import Kept
from fracas.engine.shared_verbs import redo, undo
from fracas.store.rows import Seat
from fracas.table.outbox import awaited_of
from fracas.table.table import DICE, Table
from fracas.view.audience import AudienceView
from fracas.view.seen import SeenLog

T = TypeVar("T")

_LABELS = {"gm": "GM", "bot": "Bot", "guest": "Spectator", "spectator": "Spectator"}


def _disguised(table: Table, seat: Seat, guise: str) -> Seat:
    named = (c.id for c in table.state.cast if not c.npc and guise == f"player:{c.name}")
    if seat.role != "gm" or (who := next(named, None)) is None:
        return seat._replace(role="spectator", characters=())
    theirs = next((each for each in table.seats if who in each.characters), None)
    if theirs:
        return seat._replace(id=theirs.id, role="player", characters=theirs.characters)
    return seat._replace(role="player", characters=(who,))


class View:
    def __init__(self, table: Table, seat: Seat, guise: str = "") -> None:
        """A `guise` is `spectator`, or for the GM `player:NAME`: the table as they see it."""
        self._holder, self.guise = seat, guise
        if guise:
            seat = _disguised(table, seat, guise)
        self._table, self._whole, self._memo = table, table.state, table.memo
        self.id, self.game, self.title = table.id, table.game, table.title
        self.paused, self.created = table.paused, table.created
        self.seat = seat
        self.is_guided = table.is_guided(seat)
        self.is_gm = seat.role == "gm"
        # Those in the story just now, whom the GM has not taken over.
        self.characters = [
            each.id for each in table.state.cast if each.id in seat.characters and not each.npc
        ]
        # The bots play the GM's part too. For a player's character they use `state_known_to`.
        self.viewer = THE_GM if seat.role in ("gm", "bot") else self._player()
        self.log = SeenLog(table.log, self.viewer)
        self.papers = self.log.papers
        self._sight = self.log.sight
        self.state = self._state_for(self._sight)
        self.is_previewing = bool(guise) and self._holder.role == "gm"
        self.secrets = table.secrets if self.is_gm else {}
        self.seats = table.seats if self.is_gm else [seat]
        self._sees_all = self.state is self._whole and self.papers is table.log.papers

    def _player(self) -> Viewer:
        """What a character was told stays their player's once they have left the story."""
        if self.seat.role != "player":
            return ANYONE
        cast, held = self._whole.characters, self.seat.characters
        past = (who for who in held if who >= len(cast) or cast[who].retired)
        present = (who for who in held if who in self.characters)
        return Viewer(False, (*present, *past), self.seat.id)

    def _state_for(self, viewer: Viewer) -> State[Any]:
        if viewer not in self._memo:
            self._memo[viewer] = SeenLog(self._table.log, viewer).seen(self._whole)
        state: State[Any] = self._memo[viewer]
        return state

    @property
    def audience(self) -> AudienceView:
        """The board, the sheets and the cards. A whisper changes none, so players all share."""
        viewer = THE_GM if self.viewer.gm else ANYONE
        if (key := ("audience", viewer)) not in self._memo:
            self._memo[key] = AudienceView(self.game, self._state_for(viewer))
        found: AudienceView = self._memo[key]
        return found

    def renewed(self) -> "View":
        """This seat's view as things now stand. Refused if the seat or the table is gone."""
        if self._table.deleted:
            raise Refusal("not-found", "This table is gone.")
        return View(self._table, self._table.current(self._holder), self.guise)

    def as_spectator(self) -> "View":
        return View(self._table, self._holder, "spectator")

    def once(self, key: Hashable, work_out: Callable[["View"], T]) -> T:
        """Work something out once for all who see the same, until the table next changes."""
        if (key, self._sight) not in self._memo:
            self._memo[key, self._sight] = work_out(self)
        found: T = self._memo[key, self._sight]
        return found

    @property
    def unfiltered(self) -> Table:
        """The table itself, for its guide to read. It is not for showing."""
        return self._table

    @property
    def whole_album(self) -> Mapping[str, Kept]:
        """Every seat's pictures, for sharing out their room. It is not for showing."""
        return self._table.log.papers.album

    def check_pace(self) -> None:
        self._table.pace.check(self.seat.id)

    # Who plays whom

    @property
    def label(self) -> str:
        names = ", ".join(map(self.state.name, self.characters))
        return _LABELS.get(self.seat.role) or names or "Player"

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
        """What a bot or a hint may go by, when it chooses for one of this seat's movers."""
        if who < 0 or self.state.characters[who].npc or self.seat.role == "player":
            return self.state.guessed()
        return self._state_for(Viewer(characters=(who,))).guessed()

    # What this seat may do

    @property
    def is_held(self) -> bool:
        """Whether the table's guide has the floor, so that no move is offered."""
        guide = self._table.guide
        return bool(guide and not self.once("open", lambda _: guide.takes_moves(self._table.log)))

    @property
    def awaited(self) -> list[Id]:
        """Those for whom the game waits on this seat. The GM stands in for all with no player."""
        if self.paused or self.is_held:
            return []
        return awaited_of(self.game, self.state, self._table.seats, self.seat)

    @property
    def prompts(self) -> list[Prompt]:
        if self.is_held:
            return []
        return [prompt for prompt in self.audience.prompts if self.moves_for(prompt.who)]

    @property
    def may_pause(self) -> bool:
        return self._table.may_pause(self.seat)

    @property
    def types_dice(self) -> bool:
        return self.is_gm or self.state.options.real_dice

    def checked(self, move: Move | str) -> Move:
        """A move, or a line read as one, if it is this seat's to send."""
        if self.seat.role in ("guest", "spectator"):
            raise Refusal("not-your-seat", "You are watching this table, and make no moves.")
        if isinstance(move, str):
            own = [GM] if self.is_gm else self.characters
            speaker = own[0] if len(own) == 1 else None
            line = move
            move = self.game.read(self.state, line, speaker, may_type_dice=self.types_dice)
            check_none_has_gone(self.state, move, line)
        if not self.moves_for(move.who):
            whom = "the GM" if move.who == GM else self.state.name(move.who)
            raise Refusal("not-your-seat", f"You do not move for {whom}.")
        if move.faces is not None and not self.types_dice:
            raise Refusal("no-real-dice", "The table rolls here, unless the GM allows real dice.")
        return move

    def preview(self, move: Move | str) -> Preview:
        if (move := self.checked(move)).verb in (undo, redo):
            return self.log.undo_preview(move)
        if move.verb is unsay:
            self._table.log.propose(move, DICE, self.viewer)
            return Preview([], None)
        return preview(self.game, self.state, move, self.papers, self.viewer)

    def reason_for(self, move: Move, refusal: Refusal) -> Refusal:
        """A refusal may rest on a secret, so a player gets the one that their own view gives."""
        if self._sees_all or move.verb in (undo, unsay) or refusal.code == "table-full":
            return refusal
        try:
            self.game.decide(self.state, move, DICE, 0, self.papers, self.viewer)
        except Refusal as own:
            return own
        return Refusal("refused", "The rules do not allow that just now.", refusal.rule)

    def prompt_id(self, move: Move) -> str:
        if move.verb is redo:
            return self.redo_id
        return self.undo_id if move.verb is undo else self.game.prompt_id(self.state, move.who)

    @property
    def undo_id(self) -> str:
        """Sent as the prompt's id, it keeps an undo from hitting a move that came in since."""
        return f"undo-{last.seq if (last := self.to_undo) else 0}"

    @property
    def redo_id(self) -> str:
        return f"redo-{max(self.log.to_redo, default=0)}"

    @property
    def to_undo(self) -> Entry | None:
        """The move that an undo from this seat would go back to."""
        if not (self.is_guided and self._table.guide):
            return self.log.to_undo(GM if self.is_gm else next(iter(self.characters), GM))
        own = self._table.guide.to_undo(self._table.log)
        return own and self.log[self.log.number_of(own.seq)]

    def can_undo(self, who: Id) -> bool:
        if self.is_guided:
            return self.to_undo is not None
        return self.log.can_undo(who) and not self.was_played_for

    @property
    def was_played_for(self) -> bool:
        """Whether the last move is this player's character's, sent by the GM or a bot."""
        last = self.to_undo
        return bool(last and last.who in self.seat.characters and (last.by_gm or last.by_bot))
