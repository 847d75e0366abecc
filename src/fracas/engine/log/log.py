"""A game's log: its history, and the entry that each move would add to it."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from fracas.engine.campaign import line_edit_verbs
from fracas.engine.campaign.pictures import PicturesErased
from fracas.engine.campaign.talk import author_for, called
from fracas.engine.log import undo_redo
from fracas.engine.log.entry import Entry, store_events
from fracas.engine.log.history import History
from fracas.engine.log.line_edits import line_edit_of
from fracas.engine.log.player_story import merged_audience, with_player_version
from fracas.engine.log.quotas import check_log_quota
from fracas.engine.log.timeline import numbered
from fracas.engine.model.dice import Dice
from fracas.engine.model.events import Beat, SecretKept
from fracas.engine.model.game import Play, told_to_gm
from fracas.engine.model.ids import GM, THE_GM, Id, Viewer
from fracas.engine.model.state import S
from fracas.engine.model.verbs import Move
from fracas.engine.shared_verbs import redo, undo


class Step(NamedTuple, Generic[S]):
    """An entry that is decided but not yet in the log."""

    entry: Entry
    state: S
    secrets: Mapping[Id, str] = {}
    erased: Sequence[str] = ()  # pictures


class Log(History[S]):
    def opening(self, play: Play[S]) -> Step[S]:
        entry = Entry(0, "opening", events=store_events(self.game, play.events))
        return Step(entry, play.state, play.secrets)

    def propose(self, move: Move, dice: Dice, viewer: Viewer = THE_GM) -> Step[S]:
        """Decide a move that `viewer` sends, and leave the log as it is."""
        check_log_quota(self.size, self.by_players, viewer, move.verb)
        if move.verb in (undo, redo):
            return self._undo_or_redo(move, viewer)
        if move.verb in line_edit_verbs.VERBS:
            return self._line_edit(move, viewer)
        state = self.state
        play = self.game.decide(state, move, dice, len(self.records), self.papers, viewer)
        move = move._replace(arguments={**move.arguments, **play.meant})
        if move.verb.logged_as == "chat":
            move = move._replace(who=author_for(state, move.who))
        entry = self._entry(move.verb.logged_as, move).but(
            narration=play.narration,
            dice=play.rolled,
            typed=bool(move.faces),
            events=store_events(self.game, play.events),
            story=tuple(told_to_gm(play.steps)),
        )
        erased = [p for e in play.events if isinstance(e, PicturesErased) for p in e.pictures]
        entry = with_player_version(entry, move, state, self.papers, play)
        if entry.episode:
            entry = numbered(entry, self.timeline.next_episode(self.undone))
        return Step(entry, play.state, play.secrets, erased)

    def _entry(self, kind: Any, move: Move) -> Entry:
        name, line = self.state.name(move.who), move.line(self.state)
        return Entry(len(self.records), kind, who=move.who, speaker=name, line=line)

    def _undo_or_redo(self, move: Move, viewer: Viewer) -> Step[S]:
        moves = undo_redo.moves_of(self, move, viewer)
        if move.verb is undo:
            state = undo_redo.state_after_undo(self, moves)
        else:
            state = self.state_with(moves[0], sorted([*moves, *self.live_from(moves[0])]))
        last = [self[seq] for seq in moves[-undo_redo.RETOLD :]]
        story = undo_redo.story(move.verb.word, called(self.state, move.who), len(moves), last)
        events = (event for each in last for event in self.events_of(each))
        if any(isinstance(event, SecretKept) for event in events):
            story += (Beat("Secrets are not in the log, so they stay as they are."),)
        mover = GM if self.state.is_hidden(move.who) else move.who
        entry = self._entry(move.verb.word, move._replace(who=mover)).but(
            narration=move.narration,
            story=story,
            moves=tuple(moves),
            audience=merged_audience(map(self.audiences.of, moves)),
        )
        return Step(entry, state)

    def _line_edit(self, move: Move, viewer: Viewer) -> Step[S]:
        seq, part, words, audience = line_edit_of(self, move, viewer)
        entry = self._entry("chat", move._replace(who=author_for(self.state, move.who)))
        entry = entry.but(line="", moves=(seq,), part=part, narration=words, audience=audience)
        return Step(entry, self.state)
