"""The scenarios that come with Fracas."""

from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple

from fracas.scenario.reading import Scenario, parse_scenario


class Bundled(NamedTuple):
    name: str
    blurb: str  # the comment at the top of the file
    text: str
    scenario: Scenario


@cache
def bundled() -> dict[str, Bundled]:
    found = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".yaml"):
            name, data = file.name.removesuffix(".yaml"), file.read_bytes()
            comment = takewhile(lambda line: line.startswith("#"), data.decode().splitlines())
            blurb = " ".join(line.lstrip("# ") for line in comment)
            found[name] = Bundled(name, blurb, data.decode(), parse_scenario(data))
    return found
