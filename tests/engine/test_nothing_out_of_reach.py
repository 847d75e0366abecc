"""Random play, papers, chat, undos and redos lose nobody's writing."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from fracas.engine.model.ids import THE_GM, Viewer
from fracas.engine.model.refusal import Refusal
from fracas.table.export.files import read_export, write_export
from fracas.view.seen_log import SeenLog, gm_json
from tests.sizes import slow
from tests.support import replayed, start

SEATS = {"GM": THE_GM, "Ada": Viewer(False, (0,), "a"), "Bo": Viewer(False, (1,), "b")}
SHEETS = {"ill-harvest": {"traits": {"Sly": 3}}, "turbopulp": {}}
TITLES = ["Letter", "Letter explained", "Map", "Barn"]


class Evening:
    def __init__(self, name, seed):
        sheet = SHEETS[name]
        cast = [{"name": "Ada"}, {"name": "Bo"}, {"name": "Owl", "npc": True, "hidden": True}]
        self.game, self.random = start(name, [each | sheet for each in cast], seed), Random(seed)
        self.log = self.game.log
        self.written = {seat: set() for seat in SEATS}
        self.made = Counter()

    def send(self, seat, line):
        viewer = SEATS[seat]
        with suppress(Refusal):
            move = self.game.game.read(self.log.game.view(self.log.state, viewer), line)
            self.game.run.take(self.log.propose(move, self.game.dice, viewer))
            self.made[move.verb.word] += 1
            return True
        return False

    def play(self, number):
        game, state = self.log.game, self.log.state
        prompts = game.prompts(state)
        prompt = self.random.choice([p for p in prompts if p.who in game.due(state)] or prompts)
        move = self.random.choice(prompt.offers).pick(prompt.who, self.random)
        self.send("GM", self.random.choice([move.whole_line(state)] * 9 + [f"GM: add N{number}"]))

    def write(self, number):
        seat, text = self.random.choice(list(SEATS)), f"text {number}"
        title, other = self.random.choices(TITLES, k=2)
        verb = self.random.choice(
            [
                f"note {title}",
                f"note {title} privately",
                f"rename {title} as {other}",
                f'prepare {title} {{script: ["GM: share {other}"]}}',
            ]
        )
        if self.send(seat, f"{seat}: {verb} -- {text}"):
            self.written[seat].add(text)

    def handle(self, number):
        seat, title = self.random.choice(list(SEATS)), self.random.choice(TITLES)
        verb = self.random.choice(["share", "discard", "restore", "scrap", "run"])
        self.send(seat, f"{seat}: {verb} {title}")

    def talk(self, number):
        seat = self.random.choice(list(SEATS))
        verb = self.random.choice(["say", "chat", "whisper GM", "throw d6 privately", "unsay"])
        self.send(seat, f"{seat}: {verb} -- line {number}")

    def undo(self, number):
        seat, before = self.random.choice(list(SEATS)), self.as_seen()
        count = self.random.randint(1, 6) if seat == "GM" else 1
        if not self.send(seat, f"{seat}: undo {count}"):
            return
        assert self.as_seen()["texts"] == before["texts"]
        if self.random.random() < 0.5:
            assert self.send("GM", "GM: redo")
            assert self.as_seen() == before

    def redo(self, number):
        self.send("GM", "GM: redo")

    def as_seen(self):
        logs = {seat: SeenLog(self.log, viewer) for seat, viewer in SEATS.items()}
        papers = (*self.log.papers.notebook, *self.log.papers.prepared)
        return {
            "state": self.log.state,
            "live": list(self.log.live),
            "texts": [(each.title, each.text) for each in papers],
            "json": [
                log.play_json(log.seen(self.log.state)) | log.papers_json() for log in logs.values()
            ],
        }

    def within_reach(self, seat):
        papers = self.log.papers.seen_by(SEATS[seat])
        own = [page for page in papers.pages.values() if page.owner.includes(SEATS[seat])]
        return [*own, *papers.scenes.values()]

    def texts(self, seat):
        return {old.text for each in self.within_reach(seat) for old in (each, *each.earlier)}


@pytest.mark.parametrize("seed", [0, *slow(1, 2)])
@pytest.mark.parametrize("name", SHEETS)
def test_no_text_is_out_of_its_writers_reach_and_undo_then_redo_changes_nothing(name, seed):
    evening = Evening(name, seed)
    deeds = [evening.play] * 3 + [evening.write, evening.handle] * 2
    deeds += [evening.talk, evening.undo, evening.undo, evening.redo]
    for number in range(400):
        evening.random.choice(deeds)(number)
        for seat, texts in evening.written.items():
            assert texts <= evening.texts(seat)
    assert evening.made >= Counter(
        ["note", "prepare", "discard", "restore", "undo", "redo", "chat"]
    )

    log = evening.log
    for again in (replayed(log), read_export(write_export(log, {})).log):
        assert (again.state, gm_json(again)) == (log.state, gm_json(log))
        assert (again.papers.pages, again.papers.scenes) == (log.papers.pages, log.papers.scenes)
    theirs = read_export(write_export(SeenLog(log, SEATS["Ada"]), {})).log
    kept = {old.text for page in theirs.papers.pages.values() for old in (page, *page.earlier)}
    assert evening.written["Ada"] <= kept

    # Reach is real: its writer can make each version the current one again.
    for seat, viewer in SEATS.items():
        for paper in evening.within_reach(seat):
            for number, version in enumerate(paper.earlier, 1):
                move = evening.game.read(f"{seat}: restore it version {number}")
                move = move._replace(arguments={"title": paper, "number": number})
                evening.game.run.take(log.propose(move, evening.game.dice, viewer))
                now = (*log.papers.notebook, *log.papers.prepared)
                assert version.text in [each.text for each in now]
