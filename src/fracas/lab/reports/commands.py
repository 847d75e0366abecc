"""What a report was made from, and the command that gives its figures again."""

import shlex
from collections.abc import Mapping

from fracas.scenario.reading import Scenario


def command_line(name: str, file: str, flags: Mapping[str, object]) -> str:
    """A flag that is True stands alone, a list repeats it, and None or False leaves it out."""
    words = ["fracas", name, f"./{file}" if file.startswith("-") else file]
    for flag, given in flags.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words += [flag, str(value)]
    return shlex.join(words)


def about(scenario: Scenario, file: str) -> str:
    what = "The table" if scenario.history else "The scenario"
    title = f" “{scenario.title}”" if scenario.title else ""
    at = f", after entry {scenario.history.head}" if scenario.history else ""
    return f"{what}{title} ({scenario.game.title}), from {file}{at}."
