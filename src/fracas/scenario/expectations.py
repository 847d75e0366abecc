"""Checking a run against its scenario's `expect:`."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from fracas.engine.notation import names
from fracas.engine.sheets.kinds import Flag, Invalid, key_form
from fracas.engine.text import printable
from fracas.scenario.playing import Run
from fracas.view.seen_log import gm_json


def unmet(expect: Mapping[str, Any] | None, run: Run) -> list[str]:
    """Return a sentence for each thing that was expected and did not happen."""
    state = gm_json(run.log)
    state["refused"] = run.refused.move if run.refused else None
    return list(map(printable, _compare(expect or {}, state, "")))


def refusal_expected(expect: Mapping[str, Any] | None) -> bool:
    return any(key_form(key) == "refused" and value for key, value in (expect or {}).items())


def _compare(expected: Any, actual: Any, path: str) -> Iterator[str]:
    # Mappings match in part, except `waiting`.
    if isinstance(expected, Mapping) and isinstance(actual, Mapping) and path != "waiting":
        for typed, value in expected.items():
            key = _key(typed, actual)
            if key is None:
                yield f"{path or 'The state'} has no “{typed}”. {names.hint(typed, actual)}"
            else:
                yield from _compare(value, actual[key], f"{path}.{key}".lstrip("."))
    elif not _same(expected, actual):
        yield f"{path} is {_shown(actual)}, and {_shown(expected)} was expected."


def _key(typed: str, mapping: Mapping[str, Any]) -> str | None:
    if typed in mapping:
        return typed
    return next((key for key in mapping if key_form(key) == key_form(typed)), None)


def _same(expected: Any, actual: Any) -> bool:
    if isinstance(actual, Mapping):
        pairs = expected.items() if isinstance(expected, Mapping) else [("", None)]
        keyed = {_key(typed, actual): value for typed, value in pairs}
        return keyed.keys() == actual.keys() and all(_same(keyed[k], actual[k]) for k in actual)
    if isinstance(actual, list):
        is_list = isinstance(expected, list) and len(expected) == len(actual)
        return is_list and all(map(_same, expected, actual))
    if isinstance(actual, bool):
        try:
            return Flag().read(expected) == actual
        except Invalid:
            return False
    if actual is None or expected is None:
        return actual is expected
    return names.fold(str(expected)) == names.fold(str(actual))


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_shown(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_shown, value)) + "]"
    return value if isinstance(value, str) else json.dumps(value)
