"""Writing plain data as YAML. ruamel.yaml takes seconds over a large cast, and cannot pause."""

import json
import re
from collections.abc import Iterator
from typing import Any

_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_][\w .,'’!?()/-]*(?<! )")
_KEYWORDS = {"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
# JSON leaves these as they are, but YAML forbids them or takes them for line breaks.
_UNPRINTABLE = re.compile(r"[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def yaml_lines(value: Any) -> Iterator[str]:
    if not _is_block(value):
        yield f"{_scalar(value)}\n"
    elif isinstance(value, dict):
        for key, item in value.items():
            if _is_block(item):
                yield f"{_scalar(key)}:\n"
                yield from (f"  {line}" for line in yaml_lines(item))
            else:
                yield f"{_scalar(key)}: {_scalar(item)}\n"
    else:
        for item in value:
            for place, line in enumerate(yaml_lines(item)):
                yield f"  {line}" if place else f"- {line}"


def _is_block(value: object) -> bool:
    return isinstance(value, dict | list | tuple) and bool(value)


def _scalar(value: object) -> str:
    is_words = isinstance(value, str) and _NEEDS_NO_QUOTES.fullmatch(value)
    if is_words and str(value).lower() not in _KEYWORDS:
        return str(value)
    text = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
