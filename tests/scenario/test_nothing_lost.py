"""A file gives the clean result, or a message that names the cause: never a silent loss."""

import json
import re

import pytest
from typer.testing import CliRunner

from fracas.cli import app
from fracas.scenario.files import ScenarioError
from fracas.scenario.reading import parse_scenario
from fracas.scenario.writing import write_cast
from tests.scenario.test_casts import opened
from tests.support import start

RUTH = "game: ill-harvest\ncharacters:\n  - name: Ruth\n    "
GROUPED = "Name,Cool,Traits\nTOWNSFOLK,,\nRuth,2,Stubborn 3\n"


def first(text):
    return opened(text)[1].cast[0]


def warnings(text):
    return list(map(str, parse_scenario(text.encode()).warnings))


def fault(text, *named):
    with pytest.raises(ScenarioError) as caught:
        parse_scenario(text if isinstance(text, bytes) else text.encode(), *named)
    return str(caught.value)


@pytest.mark.parametrize("name", ["", "a.yaml", "a.txt", "misnamed.csv"])
@pytest.mark.parametrize("top", ["", "# Name, Cool, Blood\n", "---\n"])
def test_yaml_that_starts_like_headings(top, name):
    text = f"{top}title: Cool, Breath, Blood\ngame: ill-harvest\n"
    assert parse_scenario(text.encode(), name).title == "Cool, Breath, Blood"


def test_the_name_or_the_content_type_chooses_the_format():
    assert "needs headings" in fault("Ruth: 3", "cast.CSV")
    assert "needs headings" in fault("Ruth: 3", "", "text/csv; charset=utf-8")
    assert "no key “Ruth”" in fault("Ruth: 3")
    assert "no key" in fault("titel: Cool, Breath, Blood", "a.yml", "text/csv")
    assert parse_scenario(GROUPED.encode(), "", "application/json").is_cast


@pytest.mark.parametrize(
    "text", ["!important she lies", "&co are after her", "! mind her", "!urgent", "&c."]
)
def test_a_first_word_that_yaml_would_take(text):
    assert first(f"{RUTH}notes: {text}\n").notes == text
    assert first(f"game: ill-harvest\ncharacters: [{{name: A, notes: {text} }}]").notes == text


def test_real_anchors_and_tags_still_work():
    text = f"{RUTH}notes: &n shared\n    cool: &c 2\n  - {{name: !!str Doc, notes: *n}}"
    assert [(c.name, c.notes) for c in opened(text)[1].cast] == [
        ("Ruth", "shared"),
        ("Doc", "shared"),
    ]
    assert not warnings(text)


def test_a_comment_that_cuts_a_text_short():
    text = RUTH.replace("Ruth", "Creature #3") + "notes: calm # a true comment\n    cool: 2 #low"
    (warning,) = warnings(text)
    assert first(text).name == "Creature"
    assert re.match(r'Line 3: .*quotes.*"Creature #3"', warning)
    assert '"#1 fan"' in warnings(RUTH + "notes: #1 fan")[0]


@pytest.mark.parametrize(
    "text",
    [
        "*Never* trust her",
        "**Never**",
        "*sigh",
        '"Doc" Harlan',
        '"Doc" O\'Neil',
        "'Tis a pity",
        "[redacted] by the mayor",
        "@home",
        "!!! run",
        "!important! she lies",
        "She said: run",
        "& so on",
        "> six feet",
        "- tall",
    ],
)
def test_text_that_needs_quotes_is_shown_mended(text):
    told = fault(f"{RUTH}notes: {text}\n    cool: 2\n")
    assert re.match("Line 4: .*quotes", told), told
    assert first(RUTH + told.partition("like so: ")[2]).notes == text


def test_it_is_mended_inside_braces():
    told = fault('game: ill-harvest\ncharacters:\n- {name: "Doc" Harlan, npc: true}')
    assert told.endswith("""- {name: '"Doc" Harlan', npc: true}""")


@pytest.mark.parametrize(
    "cell",
    [
        *(
            f"Stubborn 3{joint}Quick 2"
            for joint in (" / ", "/", " | ", "|", " and ", " & ", ", and ")
        ),
        "Stubborn - 3, Quick \N{EN DASH} 2",
        "• Stubborn 3\n• Quick 2",
        "• Stubborn 3 • Quick 2",
        "- Stubborn: 3\n* Quick: 2",
        "1. Stubborn 3\n2. Quick 2",
        "Stubborn 3d6, Quick (2D6)",
        "Stubborn 3 dice / Quick x2",
        "Stubborn ●●●, Quick ●●○",
        "Stubborn ••• and Quick ● ● ○",
    ],
)
def test_however_traits_are_written(cell):
    assert opened(f'Name,Traits\nRuth,"{cell}"') == opened(RUTH + "traits: {Stubborn: 3, Quick: 2}")


@pytest.mark.parametrize(
    "name",
    ["Plays (fiddle, whistle)", "Rough and Ready", "Cook/Medic", "Open 24/7", "Ex-Cop", "Catch 22"],
)
@pytest.mark.parametrize("rating", [" 2", " - 2"])
def test_one_trait_stays_one(name, rating):
    clean = f'{RUTH}traits: {{"{name}": 2}}'
    assert opened(f'Name,Traits\nRuth,"{name}{rating}"') == opened(clean)


def test_skills_and_plain_lists_are_split_alike():
    typed = (
        'Name,Skills,Traits\nMara,Ferocity - Great / Audacity Fair,"• Ace (jets, props)\n• Bold"'
    )
    skills = "{Ferocity: Great, Audacity: Fair}"
    clean = f'{{name: Mara, skills: {skills}, traits: ["Ace (jets, props)", Bold]}}'
    assert opened(typed) == opened(f"game: turbopulp\ncharacters: [{clean}]")


def test_other_dice_are_refused():
    assert "3d8" in fault(RUTH + "traits: Stubborn 3d8")


def test_a_name_alone_among_full_rows():
    (warning,) = warnings(GROUPED)
    assert warning.startswith("Line 2: The row “TOWNSFOLK”")
    assert not warnings(GROUPED.replace("TOWN", "# TOWN"))
    assert not warnings("Name,Cool\nRuth,\nDoc,")


@pytest.mark.parametrize("title", ["", "Our cast,,\n,,\n"])
@pytest.mark.parametrize("corner", ["", "Stat", "Who"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_sideways_cast(title, corner, separator):
    text = f"{title}{corner},Ruth,Doc\nCool,2,1\nTraits,Stubborn 3,\n".replace(",", separator)
    assert opened(text) == opened("Name,Cool,Traits\nRuth,2,Stubborn 3\nDoc,1,")


def test_a_sideways_cast_loses_no_row_above_its_names():
    assert first("Cool,2,1\nName,Ruth,Doc") == first("Name,Cool\nRuth,2")


@pytest.mark.parametrize("text", ["Ruth,3,Stubborn: 3\nDoc,2,Calm: 2", "Ruth\t3", "Ruth\nDoc"])
def test_a_cast_with_no_headings(text):
    assert "needs headings" in fault(text)


@pytest.mark.parametrize("heading", ["GM Notes", "Private notes", "GM's notes", "Notes (GM only)"])
def test_private_notes_are_the_secret(heading):
    _, state, secrets = opened(f"Name,Cool,Notes,{heading}\nRuth,2,Kind,A spy")
    assert (state.cast[0].notes, secrets[0]) == ("Kind", "A spy")
    assert "Did you mean “secret”?" in fault(f"{RUTH}{heading}: A spy")


@pytest.mark.parametrize(
    ("encoding", "name", "trait"),
    [
        ("cp1251", "Мария", "Упрямая"),
        ("cp1251", "Ольга", "Stubborn"),
        ("cp1250", "Paweł", "Uparty"),
        ("cp1250", "Jiří", "Tvrdohlavý"),
        ("cp1253", "Νίκος", "Πεισματάρης"),
        ("shift_jis", "太郎", "頑固"),
        ("shift_jis", "さくら", "がんこ"),
        ("cp949", "김민수", "고집"),
        *(("cp1252", name, "Bold") for name in ("Simões", "Søren", "Zoë", "Müller")),
    ],
)
def test_a_code_page(encoding, name, trait):
    text = f"Name,Cool,Traits\n{name},3,{trait} 3\n"
    assert opened(text.encode(encoding)) == opened(text)
    assert not warnings(text)


@pytest.mark.parametrize(
    "row", ["Muñoz,3".encode("cp1252"), "Ağa,3".encode("cp1254"), "Zoë,3\n".encode() + b"Jos\xe9,2"]
)
def test_a_guess_at_a_code_page_shows_its_letters_to_be_checked(row):
    scenario = parse_scenario(b"Name,Cool\n" + row)
    (warning,) = scenario.warnings
    assert f"“{scenario.characters[0]['name']}”" in warning.message
    assert "save it as UTF-8" in warning.message


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('// ours\n{"game": "turbopulp"}', 1),
        ('{ // ours\n"game": "turbopulp"}', 1),
        ('{"title": "http://x",\n"game": "turbopulp", // ours\n"seed": 1}', 2),
        ('{"script": [1,],\n\n/* ours */ "game": "turbopulp"}', 3),
    ],
)
def test_a_comment_in_json(text, line):
    assert re.match(rf"Line {line}: JSON cannot hold a /. comment", fault(text))


def test_commands_warn_on_standard_error(tmp_path):
    (file := tmp_path / "cast.csv").write_text(GROUPED)
    result = CliRunner().invoke(app, ["run", str(file), "--json"])
    assert "TOWNSFOLK" in json.loads(result.stdout)["characters"]
    assert "line 2: warning:" in result.stderr
    result = CliRunner().invoke(app, ["import", str(file), "--db", str(tmp_path / "db")])
    assert (result.exit_code, "line 2: warning:" in result.stderr) == (0, True)


def test_an_upload_is_shown_before_its_table_is_made(shared_server):
    http = shared_server.http
    data = (GROUPED + "<b>,1," + "\n" * 900_000).encode()
    shown = http.post("/import", files={"file": ("cast.csv", data)})
    assert (shown.status_code, dict(shown.cookies)) == (200, {})
    assert all(text in shown.text for text in ("The row “TOWNSFOLK”", "Stubborn 3", "&lt;b&gt;"))
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', shown.text)
    made = http.post("/import", files={name: (None, value) for name, value in fields})
    assert "TOWNSFOLK" in http.get(made.headers["location"] + "/cast.yaml").text
    assert http.post("/import", files={"file": ("a.yaml", RUTH)}).status_code == 303
    assert http.post("/import", data={"checked": "é"}).status_code == 422
    http.cookies.clear()
    assert http.post("/api/tables", content=GROUPED).json()["warnings"] == warnings(GROUPED)


def test_smileys_are_no_brackets():
    assert len(first('Name,Traits\nRuth,"Sad :( 2, Glad :) 3"').traits) == 2


def cell(traits):
    return f'Name,Blood,Traits\nRuth,3,"{traits}"\n'


@pytest.mark.parametrize(
    "traits",
    [
        "Brave (2) Sly (1)",
        "Brave ●●○ Sly ●○○",
        "Brave 2 \\ Sly 1",
        "Brave 2，Sly 1",
        "Brave 2d6 Sly 1d6",
        "Brave: 2 Sly: 1",
    ],
)
def test_ratings_that_plainly_end_a_trait(traits):
    assert first(cell(traits)).traits == (("Brave", 2), ("Sly", 1))
    assert not warnings(cell(traits))


def test_a_bare_rating_inside_a_name_is_warned_of():
    for text, line in (cell("Brave 3 Sly 2"), 2), (f"{RUTH}traits: Brave 3 Sly 2", 4):
        (warning,) = warnings(text)
        assert warning.startswith(f"Line {line}: “Brave 3 Sly” is read as one name")
    assert first(cell("Route 66 Driver 2")).traits == (("Route 66 Driver", 2),)
    assert not warnings(cell("Route 66 Driver 2")) + warnings(f"{RUTH}traits: {{Top 10 Hit: 2}}")


@pytest.mark.parametrize(
    "traits", ["Ace • Reckless", "• Ace • Reckless", "Ace / Reckless", "1. Ace 2. Reckless"]
)
def test_unrated_traits_without_commas(traits):
    assert first(f"Name,Ferocity,Traits\nMara,Good,{traits}\n").traits == ("Ace", "Reckless")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (cell("Catch-22"), "“Catch-22” needs a value"),
        (cell("Brave 1-2"), "“Brave 1-2” needs a value"),
        (cell("Brave 1–2"), "“Brave 1–2” needs a value"),
        (cell("Brave 3 (from the war)"), "as in “Brave (from the war) 3”"),
        ("Name,Blood,GM Notes,Secret\nRuth,3,a,b", "“GM Notes” and “Secret”"),
        (RUTH + "notes: [redacted]", "put quotes"),
        (RUTH + "notes: {sic}", "put quotes"),
        (RUTH + "\n  - {name: Doc, notes: tall, quiet}", "put quotes"),
        (RUTH + "traits: {Tall, dark and handsome: 2}", "put quotes"),
        (RUTH + "traits: {Stubborn:3}", "a space after the colon, like so: Stubborn: 3"),
        (RUTH + "traits: {&co: 2}", 'like so: "&co": 2'),
    ],
)
def test_a_slip_is_named(text, advice):
    assert advice in fault(text)


@pytest.mark.parametrize("leaving", ["GM: retire {}", "GM: set {} npc true"])
def test_a_saved_cast_keeps_the_public_pages_of_those_who_have_left(leaving):
    game = start("ill-harvest", [{"name": name} for name in ("Ruth", "Al", "Eli")])
    game.play(*(f"{who}: note Clues privately -- by {who}" for who in ("Al", "GM")))
    game.play("Ruth: note Clues -- by Ruth")
    game.play("Eli: note Clues 2 -- by Eli", leaving.format("Ruth"), leaving.format("Al"))
    cast = "".join(write_cast(game.game, game.state, {}, game.log.papers))
    saved = parse_scenario(cast.encode()).opening().papers.notebook
    assert [(page.title, page.text, page.private) for page in saved] == [
        ("Clues", "by GM", True),
        ("Clues 3", "by Ruth", False),
        ("Clues 2", "by Eli", False),
    ]
