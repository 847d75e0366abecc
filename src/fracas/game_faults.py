"""Putting an error in a designer's game into words, with its file and line."""

import logging
import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import FrozenInstanceError
from pathlib import Path

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.value import explain
from fracas.engine.text import printable, quoted

_FRACAS = Path(__file__).parent
_FROZEN = (
    "Sheets and the state never change in place. "
    "Use change(play, who, field=value) for a sheet, and play.set(field=value) for the state."
)

roots: dict[str, str] = {}  # each file or package of a designer's that is loaded, with its game


class GameFault(Exception):
    """A slip in a game's code. The message names the game or its file."""


def located(fault: Exception, function: Callable[..., object], line: int = 0) -> Exception:
    """Point an error at a function's decorator, or at a line of it, though neither raised it."""
    if code := getattr(function, "__code__", None):
        vars(fault)["place"] = code.co_filename, line or code.co_firstlineno
    return fault


def places(fault: BaseException) -> list[tuple[str, int | None]]:
    """Each file and line that led to a fault, with the one that caused it last."""
    frames = traceback.walk_tb(fault.__traceback__)
    found: list[tuple[str, int | None]] = [(f.f_code.co_filename, line) for f, line in frames]
    if isinstance(fault, SyntaxError) and fault.filename:
        found.append((fault.filename, fault.lineno))
    if "place" in vars(fault):
        found.append(vars(fault)["place"])
    return found


def in_words(fault: BaseException) -> str:
    explain(fault)
    said = fault.msg if isinstance(fault, SyntaxError) else str(fault)
    said = f"{type(fault).__name__}: {said}".removesuffix(".") + "."
    return f"{said} {_FROZEN}" if isinstance(fault, FrozenInstanceError) else said


def blame(fault: BaseException, to_player: bool = False) -> str | None:
    """A sentence that names the designer's file and line that led to this, if one did.

    A player is not told an error's words if they could quote a value, which may be a secret.
    """
    if isinstance(fault, GameFault):
        return str(fault)
    for file, line in reversed(places(fault)):
        for root, name in roots.items():
            if not Path(file).is_relative_to(root):
                continue
            where = f"{Path(file).relative_to(Path(root).parent)}, line {line}"
            may_quote = to_player and not isinstance(fault, AttributeError | NameError)
            what = f"{type(fault).__name__}: see the host’s log." if may_quote else in_words(fault)
            if inside := _failed_inside(fault):
                return (
                    f"The game {quoted(name)} stopped ({where}). {what} That line called Fracas, "
                    f"which failed at {inside}. "
                    "Either it gave a wrong value, or Fracas is at fault."
                )
            return f"The game {quoted(name)} has a fault ({where}). {what}"
    return None


def _failed_inside(fault: BaseException) -> str | None:
    """The line of Fracas's own that failed, unless it raised the error to point out a slip."""
    for frame in traceback.extract_tb(fault.__traceback__)[-1:]:
        path = Path(frame.filename)
        if path.is_relative_to(_FRACAS) and not (frame.line or "").startswith("raise "):
            return f"{path.relative_to(_FRACAS.parent)}, line {frame.lineno}"
    return None


def unexplained(fault: BaseException, game_file: str) -> str:
    """For an error on no line of the designer's. A value of theirs may have caused it, or not."""
    where = f" ({inside})" if (inside := _failed_inside(fault)) else ""
    return (
        f"Fracas stopped at an error in its own code{where}. {in_words(fault)}\n"
        f"No line of {game_file} raised it, and that file may have no part in it. "
        "`fracas check` looks for a wrong value from the file. "
        "Set FRACAS_TRACEBACK=1 for the whole traceback."
    )


@contextmanager
def blaming() -> Iterator[None]:
    """Word a designer's fault here, since its frames cannot be sent to another process."""
    try:
        yield
    except Exception as fault:
        # A refusal is no fault, though a designer's verb raises it.
        if not isinstance(fault, Refusal) and (blamed := blame(fault)):
            raise GameFault(blamed) from None
        raise


def without_traceback(record: logging.LogRecord) -> bool:
    """A filter for a log, which puts the sentence on a designer's fault in place of its frames."""
    fault = record.exc_info and record.exc_info[1]
    if fault and not wants_traceback() and (blamed := blame(fault)):
        record.msg, record.args, record.exc_info, record.exc_text = (
            printable(blamed),
            (),
            None,
            None,
        )
    return True


def wants_traceback() -> bool:
    return bool(os.environ.get("FRACAS_TRACEBACK"))
