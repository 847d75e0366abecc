"""Draw the manual's tables of options, verbs, sheet keys and limits from their declarations.

A page marks such a table with a line like `<!-- make docs: verbs ill-harvest -->`. The words after
the colon name a function in `TABLES`, and its argument. Run this file with `make docs`.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from fracas.engine import limits
from fracas.engine.model.options import Option, Options
from fracas.engine.sheets import kinds
from fracas.plugins import find_game, own_games

Rows = Iterator[tuple[str, ...]]  # the headings come first

PAGES = sorted(Path(__file__).parent.glob("*.md"))
MARKED_TABLE = re.compile(r"^(<!-- make docs: ([\w-]+) ?(.*?) -->\n)(?:\|.*\n)*", re.MULTILINE)
WHOSE = {"all": "", "player": "Only for players’ characters.", "npc": "Only for GM characters."}


def values_of(kind: kinds.Kind) -> str:
    match kind:
        case kinds.Flag():
            return "`true`, `false`"
        case kinds.Word():
            return ", ".join(f"`{word}`" for word in kind.words)
        case kinds.Number():
            return f"{kind.least} to {kind.most}" + (", `none`" if kind.or_none else "")
    return {"gauge": "now/full", "list": "list", "ratings": "rated list"}.get(kind.widget, "text")


def option_rows(options: Iterable[Option]) -> Rows:
    yield "Option", "Default", "Values", "Meaning"
    for each in options:
        yield f"`{each.name}`", f"`{each.kind.say(each.default)}`", values_of(each.kind), each.help


def table_options(_: str) -> Rows:
    return option_rows(Options.declared().values())


def own_options(game: str) -> list[Option]:
    declared = find_game(game).options.declared()
    return [each for name, each in declared.items() if name not in Options.declared()]


def options(game: str) -> Rows:
    return option_rows(each for each in own_options(game) if not (each.house or each.of_table))


def house_rules(game: str) -> Rows:
    return option_rows(each for each in own_options(game) if each.house)


def budget(game: str) -> Rows:
    return option_rows(each for each in own_options(game) if each.of_table)


def verb_rows(game: str) -> list[tuple[str, ...]]:
    return [(f"`{each.usage}`", each.help, each.rule or "") for each in find_game(game).verbs]


def key_rows(game: str) -> list[tuple[str, ...]]:
    rows = []
    for key in find_game(game).keys.values():
        notes = [key.help, WHOSE[key.of], "Only for `GM: set`." if key.in_play else ""]
        rows.append((f"`{key.name}`", values_of(key.kind), " ".join(filter(None, notes))))
    return rows


def shared(rows_of: Callable[[str], list[tuple[str, ...]]]) -> list[tuple[str, ...]]:
    """Return the rows that all our games have."""
    first, *others = (rows_of(game.name) for game in own_games())
    return [row for row in first if all(row in other for other in others)]


def verbs(game: str) -> Rows:
    yield "Move", "Meaning", "Rule"
    yield from (row for row in verb_rows(game) if row not in shared(verb_rows))


def shared_verbs(_: str) -> Rows:
    yield "Move", "Meaning"
    yield from (row[:2] for row in shared(verb_rows))


def keys(game: str) -> Rows:
    yield "Key", "Values", "Meaning"
    yield from (row for row in key_rows(game) if row not in shared(key_rows))


def shared_keys(_: str) -> Rows:
    yield "Key", "Values", "Meaning"
    yield from shared(key_rows)


def limit_rows(_: str) -> Rows:
    """Read `limits.py`, where a comment is either a heading or the unit of its line's limit."""
    yield "Limit", "At most"
    for line in inspect.getsource(limits).splitlines():
        if line.startswith("# "):
            yield f"**{line[2:]}**", ""
        elif found := re.match(r"([A-Z_]+) = [^#]*#?(.*)", line):
            name, unit = found.groups()
            yield f"`{name}`", f"{getattr(limits, name):,}{unit}"


TABLES = {
    "table-options": table_options,
    "options": options,
    "house-rules": house_rules,
    "budget": budget,
    "verbs": verbs,
    "shared-verbs": shared_verbs,
    "keys": keys,
    "shared-keys": shared_keys,
    "limits": limit_rows,
}


def redrawn(page: str) -> str:
    """Return a page's text with each of its marked tables drawn afresh."""

    def draw(marked: re.Match[str]) -> str:
        marker, table, argument = marked.groups()
        headings, *rows = TABLES[table](argument)
        lines = [headings, ("---",) * len(headings), *rows]
        cells = ([cell.replace("|", r"\|") for cell in line] for line in lines)
        return marker + "".join(f"| {' | '.join(line)} |\n" for line in cells)

    return MARKED_TABLE.sub(draw, page)


if __name__ == "__main__":
    for path in PAGES:
        before = path.read_text(encoding="utf-8")
        if (after := redrawn(before)) != before:
            path.write_text(after, encoding="utf-8")
            print(f"Rewrote docs/{path.name}")
