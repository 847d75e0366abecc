"""A changed part of a page, as its new lines alone. `static/table/live.js` puts it together."""

from functools import lru_cache

# A line, or the start and end of a run of lines that the browser has.
Piece = str | list[int]


@lru_cache(maxsize=32)  # every seat of an audience asks for the same, one after another
def patch(old: str, new: str) -> list[Piece]:
    """In one pass. `difflib` finds shorter patches, and takes longer than the whole move."""
    held = str.split(old, "\n")  # Markup’s own would wrap every line
    places = {line: place for place, line in enumerate(held)}
    pieces: list[Piece] = []
    run: list[int] = []
    for line in str.split(new, "\n"):
        if run and run[1] < len(held) and held[run[1]] == line:
            run[1] += 1
        elif (place := places.get(line)) is None:
            pieces.append(line)
            run = []
        else:
            pieces.append(run := [place, place + 1])
    return pieces
