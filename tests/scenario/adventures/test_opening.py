"""Reading an adventure, as people zip them and as nobody should."""

import json
import stat
import struct
import unicodedata
import zipfile

import pytest

from fracas import Referee
from fracas.engine import limits
from fracas.engine.papers.asides import without_asides
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from fracas.table.export.files import read_export
from tests.scenario.adventures.packing import ELEVATOR, FILES, on_disk, state_of, zipped
from tests.table.pictures import photo


def renamed(change):
    return zipped({change(name): data for name, data in FILES.items()})


def without_the_utf8_flag():
    """As macOS writes it. The placeholder has as many bytes as the letter."""
    return renamed(lambda name: name.replace("é", "@@")).replace(b"caf@@", "café".encode())


def test_pages_and_pictures_come_from_their_files():
    state = state_of(zipped(FILES))
    letter, clues = state["notebook"]
    assert (letter["text"], letter["private"], clues["open"]) == (
        FILES["pages/café.md"],
        True,
        True,
    )
    shown = (letter, state["scenes"][0], state["characters"]["The Tall Man"])
    scenario = parse_scenario(zipped(FILES))
    assert {scenario.picture, *(each["picture"] for each in shown)} == set(scenario.pictures)
    assert len(scenario.pictures) == 4


@pytest.mark.parametrize(
    "data",
    [
        lambda: renamed(lambda name: f"My adventure/{name}"),
        lambda: renamed(lambda name: f"Mine/{name}".replace("/", "\\")),
        lambda: renamed(lambda name: f"./{name}"),
        lambda: renamed(str.upper),
        lambda: renamed(lambda name: unicodedata.normalize("NFD", name)),
        without_the_utf8_flag,
        lambda: zipped(FILES, zipfile.ZIP_STORED),
        lambda: zipped(FILES | {"package.json": '{"private": true}', "art/": "", "notes.pdf": ""}),
        lambda: zipped(
            {f"A/{name}": data for name, data in FILES.items()}
            | {"__MACOSX/A/._elevator.json": "\0", ".DS_Store": "\0", "A/.obsidian/app.json": "{}"}
        ),
    ],
)
def test_zips_as_people_make_them(data):
    assert state_of(data()) == state_of(zipped(FILES))


def test_a_folder_its_file_and_its_zip_are_one_adventure(tmp_path):
    folder = on_disk(tmp_path / "elevator", FILES)
    (tmp_path / "e.zip").write_bytes(zipped(FILES))
    referees = [Referee(each) for each in (folder, folder / "elevator.json", tmp_path / "e.zip")]
    assert [each.state for each in referees] == [state_of(zipped(FILES))] * 3
    assert len(read_export(referees[0].export()).pictures) == 4


def naming(path):
    return FILES | {"elevator.json": json.dumps(ELEVATOR | {"picture": path})}


def a_link():
    link = zipfile.ZipInfo("art/link.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped(FILES | {link: "../../outside.png"})


def with_header(offset, value):
    """A zip in which a field of the first file's entry in the directory is false."""
    data = bytearray(zipped(FILES))
    start = data.index(b"PK\x01\x02") + offset
    data[start : start + len(value)] = value
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: zipped(FILES | {"../evil.md": ""}), "leads out"),
        (lambda: zipped(FILES | {"a\\..\\..\\evil.md": ""}), "leads out"),
        (lambda: zipped(FILES | {"/evil.md": ""}), "leads out"),
        (lambda: zipped(naming("../cover.png")), "leads out"),
        (lambda: zipped(naming("C:\\cover.png")), "leads out"),
        (lambda: zipped(naming("art/none.png")), "picture: The adventure has no file “art/none"),
        (lambda: zipped(naming("pages/café.md")), "“pages/café.md”: That is not a picture"),
        (a_link, "is a link"),
        (lambda: with_header(8, b"\x01"), "has a password"),
        (lambda: with_header(24, struct.pack("<I", 2**31)), "at most 100 MB"),
        (lambda: with_header(24, struct.pack("<I", 20)), "“elevator.json” is damaged"),
        (lambda: zipped(FILES, zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: zipped(FILES)[:-30], "cut off"),
        (lambda: zipped(FILES | {"pages/café.md": " " * 3_000_000}), "over the limit of 2 MB"),
        (lambda: zipped(FILES | {"a/" * 30 + "deep.md": ""}), "folders deep"),
        (lambda: zipped({"inner.zip": zipped(FILES)}), "holds another zip"),
        (lambda: zipped(FILES | {"other.yaml": "game: turbopulp"}), "one scenario file"),
        (lambda: zipped({"Map.md": "North."}), "start a table, and add them"),
        (lambda: zipped({}), "no scenario file"),
        (lambda: json.dumps(ELEVATOR).encode(), "did not come with this file"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(data, why):
    with pytest.raises(ScenarioError, match=why):
        parse_scenario(data())


@pytest.mark.parametrize(
    ("limit", "most", "why"),
    [
        ("ADVENTURE_FILES", 5, "5 files"),
        ("ADVENTURE_FILES", 1, "1 files"),
        ("ADVENTURE_PIXELS", 5000, "megapixels"),
        ("PICTURES", 3, "3 pictures"),
    ],
)
def test_limits(monkeypatch, limit, most, why):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(ScenarioError, match=why):
        parse_scenario(zipped(FILES))


@pytest.mark.parametrize("path", ["link.png", "linked/outside.png", "../outside.png"])
def test_nothing_outside_a_folder_is_read(tmp_path, path):
    folder = on_disk(tmp_path / "elevator", naming(path))
    (tmp_path / "outside.png").write_bytes(photo())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "linked").symlink_to(tmp_path)
    with pytest.raises(ScenarioError, match="leads out"):
        Referee(folder)


def pages_of(vault):
    return {each["title"]: each for each in state_of(zipped(vault), game="turbopulp")["notebook"]}


def test_a_vault_becomes_private_pages():
    vault = {
        "V/Home.md": "%% ![[truth.png]] %% ![](art/the%20map.png) [[Far/Inn#Bar|it]], [a](Inn.md)",
        "V/Inn.md": "Near.",
        "V/Far/Inn.md": "Far.",
        "V/art/the map.png": photo("red"),
        "V/art/truth.png": photo("blue"),
        "V/rules.pdf": "",
        "V/.trash/Old.md": "Gone.",
    }
    pages = pages_of(vault)
    assert {title: (page["text"], "picture" in page) for title, page in pages.items()} == {
        "Home": ("%% ![[truth]] %%  [[Inn 2#Bar|it]], [[Inn|a]]", True),
        "Inn": ("Near.", False),
        "Inn 2": ("Far.", False),
        "truth": ("", True),
    }
    assert pages["Home"]["picture"] != pages["truth"]["picture"]
    assert all(page["private"] for page in pages.values())
    assert list(map(str, parse_scenario(zipped(vault), game="turbopulp").warnings)) == [
        "“Far/Inn.md” is the page “Inn 2”.",
        "Left out, as neither pages nor pictures: “rules.pdf”.",
    ]


@pytest.mark.parametrize(("opens", "closes"), [("%%", "%%"), ("<!--", "-->")])
def test_a_long_note_is_split_and_its_comment_stays_one(opens, closes):
    note = "public\n\n" * 2000 + opens + " secret\n\n" * 2000 + closes + "\n\nThe end."
    first, second = pages_of({"Lore.md": note}).values()
    assert first["text"].endswith("Continued in [[Lore 2]].")
    assert (first["text"] + second["text"]).count("secret") == 2000
    assert without_asides(second["text"]) == "The end."
    assert "secret" not in without_asides(first["text"])


@pytest.mark.parametrize(
    ("present", "obstacles"),
    [("A", ["Gate"]), ("A, B", ["Gate", "Dog", "Cat"]), ("A, B, C", ["Gate", "Cat", "Big Owl"])],
)
def test_a_move_may_be_for_some_sizes_of_party(present, obstacles):
    sized = [
        "(2 players) GM: threat Dog",
        "(2-3 Players) GM: threat Cat",
        "(3+ players) GM: threat Owl",
    ]
    scene = {"title": "Yard", "cast": present, "script": ["GM: threat Gate", *sized]}
    cast = ["A", "B", "C", {"name": "Owl", "npc": True}]
    game = Referee({"game": "turbopulp", "characters": cast, "scenes": [scene]})
    game.play("GM: set Owl name Big Owl")
    game.play("GM: run Yard")
    assert game.state["obstacles"] == obstacles


def test_one_that_notepad_saved():
    scenario = "game: ill-harvest\nnotebook: [{title: A, file: a.md}]"
    files = {"adventure.yaml.txt": scenario.encode("utf-16"), "a.md": "Zoë’s café".encode("cp1252")}
    read = parse_scenario(zipped(files))
    assert read.opening().papers.notebook[0].text == "Zoë’s café"
    assert read.warnings[0].message.startswith("“a.md”: This is not UTF-8")
