"""The verbs `mend`, `strike` and `unsay`. `log/line_edits.py` decides them, from the log."""

from typing import Any

from fracas.engine import limits
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation.slots import Typed
from fracas.engine.sheets.kinds import Number

_NO_LOG = "Only a game with a log has lines to change."
_ENTRY = Typed(Number(1, 10_000_000))
_PART = Typed(Number(0, 2 * limits.SCENE_MOVES))


@shared_verb(
    "mend [{entry}] [part {part}]", by="anyone", logged_as="chat", entry=_ENTRY, part=_PART
)
def mend(play: Play[Any], who: Id, entry: int | None = None, part: int | None = None) -> None:
    """Reword your last line, or the one with this number. With no words, put it back."""
    raise Refusal("not-found", _NO_LOG)


@shared_verb(
    "strike [{entry}] [part {part}]", by="anyone", logged_as="chat", entry=_ENTRY, part=_PART
)
def strike(play: Play[Any], who: Id, entry: int | None = None, part: int | None = None) -> None:
    """Strike out your last line, or the one with this number. The GM may strike any."""
    raise Refusal("not-found", _NO_LOG)


@shared_verb("unsay [{entry}]", by="anyone", logged_as="chat", entry=_ENTRY)
def unsay(play: Play[Any], who: Id, entry: int | None = None) -> None:
    """Strike out your last line of chat, or the line with this number."""
    raise Refusal("not-found", _NO_LOG)


VERBS = (mend, strike, unsay)
