"""What a report was made from, and the command that gives its figures again."""

import shlex
from collections.abc import Mapping

from fracas.scenario.reading import Scenario


def command_line(name: str, file: str, flags: Mapping[str, object]) -> str:
    """True gives a flag alone, False negates it, a list repeats it, and None omits it."""
    words = ["fracas", name, f"./{file}" if file.startswith("-") else file]
    for flag, given in flags.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if isinstance(value, bool):
                words.append(flag if value else flag.replace("--", "--no-"))
            elif value is not None:
                words += [flag, str(value)]
    return shlex.join(words)


def about(scenario: Scenario, file: str) -> str:
    what = "The table" if scenario.history else "The scenario"
    title = f" “{scenario.title}”" if scenario.title else ""
    at = f", after entry {scenario.history.head}" if scenario.history else ""
    return f"{what}{title} ({scenario.game.title}), from {file}{at}."
