"""Which line a `mend`, a `strike` or an `unsay` reaches, who may change it, and who is told."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from fracas.engine.campaign.line_edit_verbs import mend, unsay
from fracas.engine.campaign.talk import author_for
from fracas.engine.log.entry import Entry
from fracas.engine.log.history import History
from fracas.engine.log.lines import quotation
from fracas.engine.log.player_story import merged_audience
from fracas.engine.model.ids import GM, Audience, Id, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.sheets.kinds import Name

_SEARCHED = 500  # entries, among which a move with no number looks for its mover's last line


class LineEdit(NamedTuple):
    seq: int
    part: int
    words: str
    audience: Audience


def author_of(log: History[Any], entry: Entry) -> Id:
    """Return the player's character who wrote an entry's narration, or else the GM."""
    who, cast = entry.who, log.state.characters
    if who is None or who >= len(cast) or entry.by_gm or entry.by_bot:
        return GM
    return author_for(log.state, who)


def is_own(log: History[Any], seq: int, who: Id, viewer: Viewer) -> bool:
    """Whether this mover, or another character of their seat, wrote an entry's narration."""
    own = (who,) if viewer.gm else log.audiences.as_of(viewer, seq).characters
    return author_of(log, log[seq]) in own


def line_edit_of(log: History[Any], move: Move, viewer: Viewer) -> LineEdit:
    """Return the edit that this move asks for, or refuse it."""
    if move.faces:
        raise Refusal("too-many-dice", f"“{move.verb.word}” rolls no dice.")
    who = author_for(log.state, move.who)
    seq = _entry_meant(log, move, who, viewer)
    # The parts after the first are the GM's, and may be secret.
    lines = log.lines(seq) if who == GM else log.lines(seq)[:1]
    first = next((place for place, line in enumerate(lines) if line.written), 0)
    part = first if (given := move.arguments.get("part")) is None else given
    if part >= len(lines) or not (line := lines[part]).written:
        raise Refusal("not-found", "Nobody’s words are there. What the rules told stays as it is.")
    if who != GM and not is_own(log, seq, who, viewer):
        raise Refusal("not-your-move", "That line is for its author or the GM to change.")
    words = ""
    if move.verb is mend:
        if who != GM and line.overruled:
            raise Refusal("not-your-move", "The GM changed that line, so ask the GM to mend it.")
        words = move.narration or line.before
        if not words:
            raise Refusal("nothing-said", "Put the new words after a dash: “mend -- like this”.")
        if log[seq].episode:
            words = Name().read(words)
    elif not line.words:
        raise Refusal("not-found", "That line is struck already.")
    return LineEdit(seq, part, words, _readers(log, seq, part))


def _entry_meant(log: History[Any], move: Move, who: Id, viewer: Viewer) -> int:
    if (number := move.arguments.get("entry")) is not None:
        if (seq := log.audiences.seq_of(viewer, number)) > log.head:
            raise Refusal("not-found", f"The story has no entry {number}.")
        return seq
    is_putting_back = move.verb is mend and not move.narration
    for seq in islice(_newest_first(log, viewer), _SEARCHED):
        line = log.lines(seq)[0]
        is_meant = line.before if is_putting_back else line.words
        is_of_kind = move.verb is not unsay or log[seq].kind == "chat"
        if is_meant and is_of_kind and is_own(log, seq, who, viewer):
            return seq
    kind = "line of chat" if move.verb is unsay else "changed line" if is_putting_back else "line"
    raise Refusal("not-found", f"You have no recent {kind}. Give a line’s number in the story.")


def _newest_first(log: History[Any], viewer: Viewer) -> Iterator[int]:
    for seq in range(log.head, 0, -1):
        if log.audiences.is_for(viewer, seq) and seq not in log.undone:
            yield seq


def _readers(log: History[Any], seq: int, part: int) -> Audience:
    """Return who was told the line, since nobody else may learn that it has changed."""
    stored = Entry.read(log.records[seq])
    if not (part and stored.seen):
        return stored.audience
    written = log.lines(seq)[part].written
    beats = (b for b in stored.seen.story if (found := quotation(b)) and found.words == written)
    return merged_audience(stored.audience if b.audience is None else b.audience for b in beats)
