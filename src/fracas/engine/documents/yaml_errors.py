"""Saying in plain words why YAML could not be read, and on which line to mend it."""

import re

from ruamel.yaml.error import MarkedYAMLError

from fracas.engine.documents import quoting
from fracas.engine.text import counted, quoted

Fault = tuple[int, str]  # the index of a line, and what is wrong with it

_AFTER_DASH, _AFTER_COLON = "Put a space after the dash.", "Put a space after the colon."
_OPEN_QUOTE = "A quote is opened on this line, and never closed."
_START = re.compile(r" *(?:- +)*")  # all that comes before a line's key or text
_KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'{\[].*?) *:(?: |$)""")
# Slips that one line shows by itself. Each pattern is matched after the line's start.
_SLIPS = {
    r"\t": "This line is indented with a tab. Use spaces.",
    r"-?\xa0|[^:]*:\xa0": "This line has a no-break space. Type a plain space in its place.",
    r"-\t|[^:]*: *\t": "This line has a tab. Type a space in its place.",
    r"-[^\s-]": _AFTER_DASH,
    r"[–—•] ": "Start an item of a list with a plain dash: “- ”.",
    r"""[^:"'{\[]+:[^\s/]""": _AFTER_COLON,
}


def explain(fault: MarkedYAMLError, text: str) -> tuple[str, int]:
    """Return the likely cause and its line. The parser often stops a line or more after it."""
    lines = [*text.split("\n"), ""]
    index, message = _unclosed(fault, lines) or _in_block(fault, lines)
    return message, index + 1


def slip_in_text(typed: str, is_item: bool) -> Fault | None:
    """Find a slip that YAML reads, without complaint, as a key or a text with no quotes."""
    if re.match(r"name:\S" if is_item else r"[\w-]+:[{\[]", typed, re.IGNORECASE):
        return 0, _AFTER_COLON
    if swallowed := re.search(r"\n *- ", typed):
        if re.match(r"-\S", typed):
            return 0, _AFTER_DASH
        if is_item:
            index = typed.count("\n", 0, swallowed.end())
            return index, "The indent here is out. Line this dash up with the one above."
    return None


def _unclosed(fault: MarkedYAMLError, lines: list[str]) -> Fault | None:
    """Explain an error in quotes or brackets, or in text that needs quotes."""
    for mark in filter(None, (fault.problem_mark, fault.context_mark)):
        # What is wrong before a line's text begins is its indent.
        typed = lines[mark.line]
        if typed[: mark.column].strip(" -") and (advice := quoting.advice(typed)):
            return mark.line, advice
    context = fault.context or ""
    if "escape" in fault.problem:
        return fault.problem_mark.line, "Inside double quotes, type each backslash twice."
    if "quoted scalar" in context:
        return fault.context_mark.line, _OPEN_QUOTE
    if "flow" in context:
        return fault.context_mark.line, (
            "A bracket is not closed, or a comma is missing between the items in it."
        )
    return None


def _in_block(fault: MarkedYAMLError, lines: list[str]) -> Fault:
    """Explain an error in lines of “key: value” and “- item”."""
    lacks_colon = "simple key" in (fault.context or "")
    at: int = (fault.context_mark if lacks_colon else fault.problem_mark).line
    above = [n for n in range(at) if lines[n].strip() and not lines[n].lstrip().startswith("#")]
    # A line that lacks its “: ” is taken for text, which runs on until the next line's colon.
    ran_on = [n for n in above[-1:] if "mapping values" in fault.problem and not _has_key(lines[n])]
    for suspect in (at, *ran_on):
        for pattern, message in _SLIPS.items():
            if re.match(pattern, lines[suspect][_text_start(lines[suspect]) :]):
                return suspect, message
    if above and re.match(r" *-[^\s-]", lines[above[-1]]):
        return above[-1], _AFTER_DASH
    # A quote that is left open is closed by the next, which may be many lines on.
    quotes = [n for n in above if '"' in lines[n]]
    if '"' in lines[at] and quotes and lines[quotes[-1]].count('"') % 2:
        return quotes[-1], _OPEN_QUOTE
    open_lines = _open_lines(lines, above)
    if lacks_colon and _indent(lines[at]) in open_lines:
        ran_on = [at]
    if ran_on:
        return ran_on[0], f"{quoted(lines[ran_on[0]].strip())} needs a colon, as in “key: value”."
    return at, _misaligned(lines, at, open_lines)


def _misaligned(lines: list[str], at: int, open_lines: dict[int, int]) -> str:
    """Name the nearest line above that this one could be level with: a dash, or else a key."""
    indent, is_item = _indent(lines[at]), lines[at].lstrip().startswith("- ")
    others = [
        (column, n)
        for column, n in open_lines.items()
        if column != indent and lines[n].startswith("- ", column) == is_item
    ]
    if not others:
        return "This line does not fit those above it. Check its indent, its dash and its colon."
    distance = min(abs(column - indent) for column, _ in others)
    nearest = [
        f"{quoted(lines[n][column:].strip(), 30)} on line {n + 1}"
        for column, n in others
        if abs(column - indent) == distance
    ]
    spaces = counted(distance, "space")
    return f"The indent here is {spaces} out. Line it up with {' or with '.join(nearest)}."


def _open_lines(lines: list[str], above: list[int]) -> dict[int, int]:
    """Map each column at which the next line could start to the last line that did."""
    found: dict[int, int] = {}
    for n in above:
        indent = _indent(lines[n])
        found = {column: line for column, line in found.items() if column < indent}
        found |= {indent: n, _text_start(lines[n]): n}
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _text_start(line: str) -> int:
    return len(line) - len(_START.sub("", line, count=1))


def _has_key(line: str) -> bool:
    return bool(_KEY.match(line[:1000], _text_start(line)))
