"""Making and opening adventures, for tests."""

import json
import zipfile
from io import BytesIO

from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from fracas.view.seen_log import gm_json
from tests.table.pictures import photo

ELEVATOR = {
    "game": "ill-harvest",
    "title": "The elevator",
    "pitch": "A letter has come.",
    "picture": "art/cover.png",
    "characters": [
        {
            "name": "The Tall Man",
            "npc": True,
            "hidden": True,
            "traits": {"Patient": 4},
            "secret": "He never lies.",
            "picture": "art/tall-man.jpg",
        },
        {"name": "Mrs Voss", "npc": True},
    ],
    "notebook": [
        {"title": "Letter", "file": "pages/café.md", "picture": "art/letter.png", "private": True},
        {"title": "Clues", "text": "So far:", "open": True},
    ],
    "scenes": [
        {
            "title": "At the elevator",
            "picture": "art/elevator.jpg",
            "cast": ["Voss"],
            "script": ["GM: share Letter", "GM: conflict cool Tall Man vs the players"],
        }
    ],
}
FILES = {
    "elevator.json": json.dumps(ELEVATOR),
    "pages/café.md": "Ask [[The Tall Man]].",
    "art/cover.png": photo("red", kind="PNG"),
    "art/tall-man.jpg": photo("green"),
    "art/letter.png": photo("blue", kind="PNG"),
    "art/elevator.jpg": photo("black"),
}


def zipped(files, how=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := BytesIO(), "w", how) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def unpacked(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def on_disk(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def state_of(data, **more):
    return gm_json(play_script(parse_scenario(data, **more)).whole().log)
