"""A table's adventure, as a zip that another GM can start from or add."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from fracas.engine.campaign.premise import written_premise
from fracas.engine.log.history import History
from fracas.engine.model.ids import Id
from fracas.engine.notation import names
from fracas.engine.text import listed, quoted
from fracas.scenario.adventures.contents import Contents
from fracas.scenario.adventures.original_cast import read_original_cast
from fracas.scenario.adventures.scenario_file import SCENARIO_FILE
from fracas.scenario.writing import yaml_pieces

NOUNS = {"characters": "character", "notebook": "page", "scenes": "scene"}
_NOT_A_NAME = ("The", "And", "Mrs", "Miss", "Old", "Young", "Big", "Little", "Man", "Woman")
_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")  # no file on Windows has such a name


@dataclass
class SavedAdventure:
    scenario: dict[str, Any]  # with each picture's id in place of its path
    remarks: list[str] = field(default_factory=list)

    @property
    def picture_ids(self) -> set[str]:
        subjects = (self.scenario, *(each for kind in NOUNS for each in self.scenario[kind]))
        return {each["picture"] for each in subjects if "picture" in each}


def saved_in_steps(log: History[Any], secrets: Mapping[Id, str]) -> Iterator[SavedAdventure | None]:
    """Yield None after each small step, then the adventure. The log must not grow meanwhile."""
    cast, state = (yield from read_original_cast(log)), log.state
    contents = Contents(cast, log.papers, secrets)
    top = {"game": log.game.name, "title": state.title} | contents.own_picture(log.papers.picture)
    top |= written_premise(state) | {"rules": state.options.written()}
    saved = SavedAdventure({key: value for key, value in top.items() if value}, contents.remarks)
    if cast.unmet:
        saved.remarks.append(f"Left out, as retired while hidden: {listed(cast.unmet)}.")
    player_names = _PlayerNames(cast.players_names, [each.name for each in cast.sheets.values()])
    saved.remarks += player_names.remarks("The pitch", state.premise.pitch)
    every = (contents.characters(), contents.pages(), contents.scenes())
    for (kind, noun), some in zip(NOUNS.items(), every, strict=True):
        saved.scenario[kind] = []
        for each in some:
            saved.scenario[kind].append(each)
            where = f"The {noun} {quoted(each.get('title') or each['name'])}"
            saved.remarks += player_names.remarks(where, each)
            yield None
    yield saved


class _PlayerNames:
    """Finds the players' characters in the GM's own prose, by a whole name or one word of it."""

    def __init__(self, theirs: Iterable[str], the_gms: Iterable[str]) -> None:
        shared = {*_NOT_A_NAME, *(word for name in the_gms for word in name.split())}
        words = {w for name in theirs for w in name.split() if len(w) > 2 and not w.islower()}
        wanted = sorted({*theirs, *(words - shared)}, key=len, reverse=True)
        self._pattern = wanted and re.compile(
            rf"(?<!\w)(?:{'|'.join(map(re.escape, wanted))})(?!\w)"
        )

    def remarks(self, where: str, written: object) -> list[str]:
        found = self._pattern.findall("\n".join(_texts(written))) if self._pattern else []
        names = listed(dict.fromkeys(found))
        return [f"{where} names {names}, whom another group will not know."] if found else []


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        parts = [*value, *value.values()] if isinstance(value, Mapping) else value
        yield from (text for part in parts for text in _texts(part))
    else:
        yield str(value)


def zipped_in_steps(saved: SavedAdventure, pictures: Mapping[str, bytes]) -> Iterator[bytes | None]:
    """Yield None after each small step, then the zip. Pages and pictures are files in it."""
    files: dict[str, bytes] = {}
    paths: dict[str, str] = {}  # of the pictures, by id

    def add(folder: str, name: str, suffix: str, data: bytes) -> str:
        stem = "-".join(re.findall(r"[a-z0-9]+", names.loose(name)))[:40].strip("-")
        stem = f"{stem}-1" if _DEVICES.fullmatch(stem) else stem or "untitled"
        path, number = f"{folder}/{stem}{suffix}", 1
        while path in files:
            path = f"{folder}/{stem}-{(number := number + 1)}{suffix}"
        files[path] = data
        return path

    def filed(subject: Mapping[str, Any], is_page: bool = False) -> dict[str, Any]:
        written, name = dict(subject), subject.get("title") or subject.get("name", "")
        if is_page and (text := written.pop("text")):
            written["file"] = add("pages", name, ".md", f"{text}\n".encode())
        if (picture := written.get("picture", "")) in pictures:
            paths[picture] = paths.get(picture) or add("art", name, ".webp", pictures[picture])
            written["picture"] = paths[picture]
        elif picture:  # a player's export may lack it
            del written["picture"]
        return written

    scenario, pieces = filed(saved.scenario), []
    for kind in NOUNS:
        scenario[kind] = [filed(each, is_page=kind == "notebook") for each in scenario[kind]]
    for piece in yaml_pieces(scenario):
        pieces.append(piece)
        yield None
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for path, data in {SCENARIO_FILE: "".join(pieces).encode(), **files}.items():
            member = zipfile.ZipInfo(path)  # with no date, so that one adventure gives one file
            member.external_attr = 0o100644 << 16
            how = zipfile.ZIP_STORED if path.endswith(".webp") else zipfile.ZIP_DEFLATED
            archive.writestr(member, data, how)
            yield None
    yield packed.getvalue()
