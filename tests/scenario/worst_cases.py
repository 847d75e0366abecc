"""The worst inputs known. `python -m tests.scenario.worst_cases NAME` tries one, under caps."""

import json
import re
import resource
import sys
from pathlib import Path

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.scenario.files import ScenarioError
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.table.export.files import is_export, read_export

MEMORY, SECONDS = 400 * 2**20, 20
BIG, LONG = limits.FILE_BYTES - 1000, limits.LINE - 100
GAME = "game: ill-harvest\n"
EXPORT = '{"format": "fracas-table", "version": 1, "game": "turbopulp", "secrets": {}, "entries": ['
ACCENTS = "\u0301\u0316"


def filled(piece, size=BIG):
    return piece * (size // len(piece.encode()))


def scenario(*script, **keys):
    cast = [{"name": "Ruth", "traits": dict.fromkeys("ABCDE", limits.DICE)}, {"name": "Doc"}]
    whole = {"game": "ill-harvest", "characters": cast, "script": script} | keys
    return json.dumps(whole, ensure_ascii=False)


def export(start, piece, end="]}"):
    return EXPORT + start + filled(piece, 64_000_000) + end


def aliases():
    levels = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(15))
    return "\n".join(["a0: &a0 x", *levels])


def merges():
    return "a: &a {" + "".join(f"k{n}: 1, " for n in range(4000)) + "}\nb:\n" + "- <<: *a\n" * 9000


# Each is a way to make the file, and words that its refusal must have.
CASES = {
    "a large file": (lambda: "#" * (limits.FILE_BYTES + 1), "limit of 2 MB"),
    "aliases of aliases": (aliases, "50,000 values"),
    "aliases of a long text": (
        lambda: f"{GAME}script: [&a '{'x ' * 100_000}', {'*a,' * 9000}]",
        "aliases make it",
    ),
    "merges": (merges, "50,000 values"),
    "an alias of itself": (lambda: "a: &a [*a]", "Nothing above"),
    "deep brackets": (lambda: filled("["), "nested"),
    "deep pairs": (lambda: filled("{a: "), "nested"),
    "deep json": (lambda: filled('{"a":'), "nested"),
    "deep lists": (lambda: filled("- "), "nested"),
    "many json values": (lambda: "[" + filled("[],") + "0]", "50,000 values"),
    "a long line": (lambda: GAME + "title: " + filled("x"), "limit of 80"),
    "a long key of accents": (lambda: scenario(**{"a" + filled(ACCENTS): 1}), "no key"),
    "a long name of accents": (lambda: scenario(title="a" + filled(ACCENTS)), "limit of 80"),
    "a huge number": (lambda: '{"game": "turbopulp", "seed": ' + filled("9") + "}", "whole number"),
    "long notes": (lambda: scenario(characters=[{"name": "A", "notes": filled("x")}]), "4,000"),
    "many characters": (lambda: scenario(characters=list(map(str, range(9000)))), "at most 200"),
    "many traits": (lambda: scenario(characters=[{"traits": filled("a 1,")}]), "limit is 200"),
    "many dice": (lambda: scenario("GM: set Ruth trait A 51"), "1 to 50"),
    "a huge hand": (
        lambda: scenario("GM: conflict cool Ruth vs Doc", "GM: set Ruth active " + "6" * 9000),
        "200",
    ),
    "many moves": (lambda: scenario(script=filled("x\n", 1_000_000)), "50,000 moves"),
    "a long move": (lambda: scenario(filled("x")), "60,000 characters"),
    "many cells": (lambda: "Name,Cool\n" + filled("a,1\n"), "50,000 cells"),
    "many columns": (lambda: "Name,Cool" + ",Trait" * 2000 + "\nA", "500 columns"),
    "an open quote": (lambda: 'Name,Cool\n"' + filled("x"), "quote"),
    "empty rows": (lambda: "Name,Cool\n" + filled(",\n"), "no characters"),
    "an export of numbers": (lambda: export("", "0,"), "damaged"),
    "an export of lists": (lambda: export("[", "[],"), "damaged"),
    "an export of brackets": (lambda: export("", "["), "damaged"),
    "an export of text": (lambda: export('"', "x"), "damaged"),
    "an export of false dice": (
        lambda: EXPORT + '{"seq": 0, "dice": [' + '"",' * (limits.ENTRY_VALUES - 9) + "0]}]}",
        "damaged",
    ),
    "an export of empty events": (
        lambda: EXPORT + '{"seq": 0, "events": [' + "[]," * (limits.ENTRY_VALUES // 2) + "[]]}]}",
        "damaged",
    ),
    "an export of false secrets": (
        lambda: EXPORT.replace("{}", json.dumps({f"x{n}": 0 for n in range(250_000)})) + "]}",
        "damaged",
    ),
}
PIECES = ['"', '"\\', "“", " '", " 'a'a", "a-", "{", "{a: ", '["\\"', "9", "a,", " ", "ﷺ", ACCENTS]
PIECES += ["Ruth vs ", "a" * 95 + " vs ", "a" + ACCENTS * 47 + " vs ", "cool ", "rolled "]
STARTS = ["", "GM: conflict cool ", "GM: add ", "GM: set Ruth traits ", "Ruth: bring A rolled "]


def attempt(text):
    data = text.encode()
    try:
        read_export(data) if is_export(data) else play_script(parse_scenario(data)).whole()
    except (ScenarioError, Refusal) as fault:
        return str(fault)
    return "accepted"


def texts(name):
    if name in CASES:
        return [CASES[name][0]()]
    return (scenario(start + filled(piece, LONG) + " x") for start in STARTS for piece in PIECES)


if __name__ == "__main__":
    # The cap only guards the machine: a reader might take running out for a damaged file.
    resource.setrlimit(resource.RLIMIT_AS, (5 * MEMORY, 5 * MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    print(json.dumps([attempt(text) for text in texts(sys.argv[1])]))
    # Not ru_maxrss, which starts from the parent's.
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    assert peak < MEMORY, f"it took {peak >> 20} MB"
