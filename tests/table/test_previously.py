"""Previously tells a returning player what happened, once, and holds no secret."""

from importlib import import_module

import pytest

from fracas import plugins
from fracas.engine import limits
from fracas.engine.model.ids import ANYONE
from fracas.table.previously import draft
from fracas.view.seen_log import SeenLog
from tests.casts import MARA, RUTH, TALL_MAN
from tests.support import ROOT, replayed, start

WEEK = 7 * 24 * 3600


class Campaign:
    """A game whose moves are a second apart, unless a week passes."""

    def __init__(self, name="ill-harvest", cast=(RUTH, TALL_MAN)):
        self.game, self.now = start(name, cast), 1

    def play(self, *lines):
        for line in lines:
            self.now += WEEK if line == "a week" else 1
            if line != "a week":
                step = self.game.log.propose(self.game.read(line), self.game.dice)
                self.game.log.append(step.entry.but(at=self.now))
        return self

    def due(self, ahead=False):
        return SeenLog(replayed(self.game.log), ANYONE).reminder(self.now, ahead)

    def text(self, ahead=False):
        due = self.due(ahead)
        return due.rewritten or "".join(filter(None, draft(SeenLog(self.game.log, ANYONE), due)))


EVENING = (
    "GM: begin The co-op -- Half the town is in line.",
    "Ruth: say -- I have a letter.",
    "Ruth: say -- *slips a key off its nail*",
    "Tall Man: say -- Every sale is final.",
    "GM: note Receipt privately -- One name.",
    "GM: share Receipt",
    "GM: add Lurker {npc: true, hidden: true}",
    "Lurker: whisper Ruth -- XYZZY, which is the longest line of them all.",
    "GM: begin The elevator",
    "GM: conflict blood Tall Man vs Ruth -- Does she give her name?",
    "Tall Man: bring Patient rolled 6 5 2",
    "Ruth: bring Stubborn rolled 4 2 1",
    "GM: end for Ruth",
    "Ruth: spare",
    "GM: set Ruth trait Nameless 2",
    "GM: say -- He puts on his hat",
    "GM: set Tall Man trait XYZZY 2",
    "Ruth: say -- Who is paying for the pizza that we ordered?",
    "Ruth: chat -- Pizza!",
)
RECALLED = (
    "The co-op: Half the town is in line. Ruth: slips a key off its nail. "
    "Tall Man said, “Every sale is final.” Everyone saw “Receipt”.\n\n"
    "The elevator: Tall Man faced Ruth in a fight for blood. At stake: Does she give her name? "
    "Ruth won. Ruth gained the Trait “Nameless”. He puts on his hat."
)


@pytest.mark.parametrize(
    "stop",
    [
        ["a week"],
        ["GM: episode"],
        ["a week", "GM: episode"],
        ["GM: episode", "a week"],
        ["a week", "Ruth: chat -- Tonight?", "GM: set Ruth cool 1", "a week"],
    ],
)
def test_it_is_drafted_from_scenes_conflicts_changes_and_handouts(stop):
    campaign = Campaign().play(*EVENING)
    assert campaign.due() is None
    assert campaign.play(*stop).text() == RECALLED


def test_it_is_one_occasion_however_much_is_played_until_the_next_stop():
    campaign = Campaign().play(*EVENING, "a week")
    first = campaign.due().occasion
    campaign.play("Ruth: say -- Hello.", "GM: episode", *["Ruth: say -- On we go."] * 30)
    assert (campaign.due().occasion, campaign.text()) == (first, RECALLED)
    second = campaign.play("GM: episode").due().occasion
    assert campaign.text() == "Ruth said, “On we go.”"
    assert first < second < campaign.play("a week").due().occasion


def test_a_game_by_post_is_not_reminded_before_every_move():
    campaign, occasions = Campaign(), set()
    for _ in range(20):
        campaign.play("Ruth: say -- Hm.").now += WEEK // 7
        occasions.add(campaign.due().occasion)
    assert occasions == {1, 13}


def test_a_whisper_neither_ends_a_break_nor_counts_as_an_occasion():
    quiet, whispered = (Campaign().play("GM: say -- Dusk.", "a week") for _ in range(2))
    assert whispered.play("GM: whisper Ruth -- Psst.").due().occasion == quiet.due().occasion


def test_the_gm_rewrites_it_ahead_or_as_it_shows_and_for_that_evening_only():
    campaign = Campaign().play(*EVENING, "GM: previously next -- She kept her name.")
    assert campaign.due() is None
    assert SeenLog(campaign.game.log, ANYONE).head < campaign.game.log.head
    campaign.play("Ruth: say -- Good night.", "a week", "Ruth: say -- Hello.", "GM: episode")
    assert campaign.text() == "She kept her name."
    campaign.play("GM: begin Dawn", "GM: previously -- She won.")
    assert (campaign.text(), campaign.text(ahead=True)) == ("She won.", "Dawn")
    assert campaign.play("GM: previously").text() == RECALLED
    assert campaign.play("GM: previously -- She won.", "GM: episode").text() == "Dawn"


def test_doom_and_death_are_recalled():
    campaign = Campaign("turbopulp", [MARA]).play(
        "GM: threat Guard -- He bars the door.",
        "GM: set Mara doomed true",
        "GM: end lost",
        "GM: set Mara status dead",
        "GM: episode",
    )
    assert campaign.text() == (
        "He bars the door. The heroes faced Guard. Doom fell on Mara. The heroes lost. Mara died."
    )


def test_a_plug_ins_conflict_is_recalled_by_its_narration_and_its_last_sentence(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "standoff")
    monkeypatch.setitem(plugins.games(), "standoff", import_module("standoff").GAME)
    campaign = Campaign("standoff", ["{name: Josie}", "{name: Kid, npc: true, grit: 1}"]).play(
        "GM: standoff rolled 6 2 5 1 -- Noon.", "Josie: fire at Kid with 6 rolled 6", "GM: episode"
    )
    assert campaign.text() == f"Noon. {campaign.game.log[2].story[-1]}"
    assert campaign.game.json["winners"] == ["Josie"]


def test_a_long_episode_is_cut_short_but_keeps_what_lasts():
    scenes = [f"GM: begin Stop {number} -- {'On and on. ' * 100}" for number in range(14)]
    text = Campaign().play(scenes[0], "GM: retire Ruth", *scenes[1:], "GM: episode").text()
    assert text.startswith("Earlier: Ruth left the story.\n\nStop 4: On and on.")
    assert text.endswith("On and on.")
    assert len(text) <= limits.TEXT
