"""Slips in a hook that can be found before it runs."""

import ast
from collections.abc import Iterator
from inspect import getsourcelines
from typing import Any

from fracas.engine.model.game import Game
from fracas.engine.model.moments import Hook, Moment
from fracas.engine.model.value import suggestion
from fracas.engine.notation.names import nearest
from fracas.engine.text import listed
from fracas.game_faults import located


def check_hook(hook: Hook, game: Game[Any], options: Any) -> None:
    """Its moment must exist, and so must each word that it compares with one of the moment's."""
    if not (moment := game.moments.get(hook.moment)):
        slip = LookupError(
            f"{game.title} has no moment “{hook.moment}”.{suggestion(hook.moment, game.moments)} "
            f"It has: {', '.join(game.moments) or 'none'}"
        )
        raise located(slip, hook.act)
    for field, word, line in _words_compared(hook) if moment.words else ():
        if field in moment.words and (why := _why_never(moment, field, word, options)):
            raise located(ValueError(f"“{field}” is never “{word}”. {why}"), hook.act, line)


def _why_never(moment: Moment, field: str, word: str, options: Any) -> str | None:
    given = moment.words[field]
    words = given(options) if callable(given) else given
    if word in words:
        return None
    if field in moment.open_ended:  # another word may be a table's own, unless it is nearly one
        near = nearest(word, words, cutoff=0.85)
        return near and f"Did you mean “{near}”?"
    return f"It is {listed((f'“{each}”' for each in words), 'or')}"


def _words_compared(hook: Hook) -> Iterator[tuple[str, str, int]]:
    """Each string in a hook's source that is compared with a field of its moment, and its line.

    A wrong one would raise no error. The comparison would just be false, every time.
    """
    try:
        lines, first = getsourcelines(hook.act)
        nodes = list(ast.walk(ast.parse("if 1:\n" + "".join(f" {line}" for line in lines))))
    except (OSError, TypeError, SyntaxError):  # it has no source, or is part of a longer line
        return
    if (code := getattr(hook.act, "__code__", None)) is None or code.co_argcount < 2:
        return
    aliases: dict[str, str | None] = {}

    def field_in(node: ast.AST) -> str | None:
        match node:
            case ast.Attribute(ast.Name(owner), field) if owner == code.co_varnames[1]:
                return field
            case ast.Name(name):
                return aliases.get(name)
        return None

    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(name := node.targets[0], ast.Name):
            aliases[name.id] = None if name.id in aliases else field_in(node.value)
    for one, other in (pair for node in nodes for pair in _pairs(node)):
        if field := field_in(one):
            for each in _strings(other):
                yield field, str(each.value), first + each.lineno - 2


def _pairs(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """The things that this compares."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            yield from ((left, right), (right, left))
        case ast.Compare(left, [ast.In() | ast.NotIn()], [ast.Tuple() | ast.List() | ast.Set()]):
            yield left, node.comparators[0]
        case ast.Match(subject, cases):
            yield from ((subject, each.pattern) for each in cases)


def _strings(node: ast.AST) -> Iterator[ast.Constant]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.Tuple | ast.List | ast.Set | ast.pattern):
        for each in ast.iter_child_nodes(node):
            yield from _strings(each)
