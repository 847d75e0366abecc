"""A slip in YAML is told in plain words, with the line to mend."""

import pytest

from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario

LINES = """\
game: turbopulp
title: "Café Noir"
rules:
  stress: true
  scars: true
characters:
  - name: Zoë
    armour: 1
    skills: {Ferocity: Good}
    traits:
      - Ace
      - Bold
    notes: "Tall"
  - name: Baron
    npc: true
  - name: Ivo
seed: 3
""".splitlines()
KEYED = [number for number, line in enumerate(LINES, 1) if ": " in line]


def fault(number, line):
    """The fault in the file with this line in place of that one."""
    with pytest.raises(ScenarioError) as caught:
        parse_scenario("\n".join([*LINES[: number - 1], line, *LINES[number:]]).encode())
    return caught.value.line, caught.value.message


@pytest.mark.parametrize("shift", [1, -1])
def test_any_line_that_is_one_space_out(shift):
    for number, line in enumerate(LINES, 1):
        if shift > 0 or line.startswith(" "):
            at, message = fault(number, " " + line if shift > 0 else line[1:])
            assert message.startswith("The indent here is"), (line, message)
            # The first line of a block sets its indent, so the second is the one that differs.
            assert at == number + (number in (1, 4, 7, 11)), (line, message)


def test_it_says_what_to_line_up_with():
    assert fault(8, "   armour: 1")[1].endswith(
        "1 space out. Line it up with “name: Zoë” on line 7."
    )


def test_any_missing_space_after_a_colon():
    for number in KEYED:
        line = LINES[number - 1].replace(": ", ":", 1)
        assert fault(number, line) == (number, "Put a space after the colon.")


@pytest.mark.parametrize(
    ("number", "line", "told"),
    [
        (4, "\tstress: true", "indented with a tab"),
        (8, "    armour:\t1", "has a tab"),
        (1, "game:\xa0 turbopulp", "no-break space"),
        (8, "    armour 1", "“armour 1” needs a colon"),
        (6, "characters", "“characters” needs a colon"),
        (7, "  -name: Zoë", "space after the dash"),
        (11, "      -Ace", "space after the dash"),
        (14, "  – name: Baron", "plain dash"),
        (13, "    notes: She said: run", 'like so: notes: "She said: run"'),
        (2, 'title: "Café Noir', "never closed"),
        (13, "    notes: 'Tall", "quotes"),
        (9, "    skills: {Ferocity: Good", "bracket is not closed"),
        (13, '    notes: "C:\\maps"', "backslash twice"),
        (13, "    notes: a\x0bb", "invisible character, U+000B"),
    ],
)
def test_a_slip(number, line, told):
    at, message = fault(number, line)
    assert (at, told in message) == (number, True), message
