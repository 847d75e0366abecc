"""Reading a script: moves, each with its line in the file."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fracas.engine import limits
from fracas.engine.documents.reader import Document
from fracas.engine.sheets.kinds import Path
from fracas.scenario.nodes import Node


class ScriptLine(NamedTuple):
    line: int  # in the file; in the script itself where the file has no lines
    text: str


Script = tuple[ScriptLine, ...]


def read_script(node: Node) -> Script:
    script, document, path = node.value, node.document, node.path
    lines: Iterator[ScriptLine]
    if isinstance(script, list) and all(isinstance(each, str | None) for each in script):
        lines = (
            line
            for n, text in enumerate(script)
            for line in _lines(text or "", document, (*path, n), n + 1)
        )
    elif isinstance(script, str | None) and path not in document.folded:
        lines = _lines(script or "", document, path, 1)
    else:
        key = str(path[-1]).lower()
        raise node.fault(f"Write “{key}: |”, and under it one move on each line, indented.")
    moves = tuple(islice(lines, limits.SCRIPT_MOVES + 1))
    if len(moves) > limits.SCRIPT_MOVES:
        raise node.fault(f"A script is at most {limits.SCRIPT_MOVES:,} moves.")
    return moves


def _lines(text: str, document: Document, path: Path, start: int) -> Iterator[ScriptLine]:
    """Yield the moves in a text. An item of a list is one move, unless it is a `|` block."""
    first, line = document.blocks.get(path), document.line(path)
    for n, each in enumerate(text.split("\n") if first or isinstance(path[-1], str) else [text]):
        if (move := each.strip()) and not move.startswith("#"):
            yield ScriptLine(first + n if first else line or start + n, move)
