"""Playing any game from a test: lines go in, and the JSON state comes out."""

from pathlib import Path

import pytest

from fracas.engine.documents.reader import read_document
from fracas.engine.log.entry import Entry
from fracas.engine.log.log import Log
from fracas.engine.model.previews import preview
from fracas.engine.model.refusal import Refusal
from fracas.plugins import games
from fracas.scenario.playing import play_script
from fracas.scenario.reading import Scenario
from fracas.table.recap import book_of
from fracas.table.recap_markdown import as_markdown
from fracas.view.seen_log import gm_json

ROOT = Path(__file__).parent.parent
CASES = sorted((ROOT / "tests" / "cases").glob("*.yaml"))


def start(game, cast, seed=0, **rules):
    """Start a game. Each sheet is a mapping, or YAML for one; `spoils="each"` sets an option."""
    sheets = tuple(read_document(each).value if isinstance(each, str) else each for each in cast)
    return Playthrough(Scenario(games()[game], rules=rules, characters=sheets, seed=seed))


def replayed(log):
    """A new log, made from nothing but another's stored records."""
    fresh = Log(log.game)
    for record in log.records:
        fresh.append(Entry.read(record))
    return fresh


class Playthrough:
    def __init__(self, scenario):
        self.game = scenario.game
        self.dice = scenario.dice()
        self.run = play_script(scenario, self.dice).whole()
        self.log = self.run.log

    @property
    def state(self):
        return self.log.state

    @property
    def json(self):
        return gm_json(self.log)

    @property
    def waiting(self):
        return self.json["waiting"]

    @property
    def last(self):
        """The newest entry of the log."""
        return self.log[self.log.head]

    def of(self, name, *keys):
        """One value from a character's JSON, or a tuple of several."""
        values = tuple(self.json["characters"][name][key] for key in keys)
        return values[0] if len(keys) == 1 else values

    def secret(self, name):
        return self.run.secrets[next(each.id for each in self.state.cast if each.name == name)]

    def read(self, line):
        return self.game.read(self.state, line)

    def play(self, *lines):
        """Play moves that must be accepted, and must leave a sound state."""
        for line in lines:
            self.run.take(self.log.propose(self.read(line), self.dice))
            faults = list(self.game.checks.faults(self.state))
            assert not faults, f"after {line!r}: {faults}"
        return self

    def refuse(self, line, code, rule=None):
        """Check that a move is refused with this code, and changes nothing. Give the message."""
        before = repr(self.state), list(self.log.records), dict(self.run.secrets)
        with pytest.raises(Refusal) as caught:
            self.play(line)
        refusal = caught.value
        assert refusal.code == code, f"expected {code}, got {refusal.code}: {refusal}"
        assert rule in (None, refusal.rule), f"expected {rule}, got: {refusal}"
        after = repr(self.state), self.log.records, self.run.secrets
        assert after == before, f"{line!r} was refused, and still changed the game"
        return refusal.message

    def prompt(self, name):
        state = self.state
        return self.game.prompt(state, next(w for w in state.movers if state.name(w) == name))

    def usual(self, name):
        """The offers that someone's card shows at once."""
        return [offer.label for offer in self.prompt(name).offers if not offer.rare]

    def offer(self, name, label):
        return next(offer for offer in self.prompt(name).offers if offer.label == label)

    def preview(self, line):
        return preview(self.game, self.state, self.read(line), self.log.papers)

    def notes(self, line):
        """What a player is told before making this move."""
        return [note.text for note in self.preview(line).notes]


def markdown_recap(title, seen_log, episode=None):
    """The story alone, with no cast and no contents."""
    (book,) = filter(None, book_of(seen_log, seen_log.state_after(seen_log.head + 1), episode))
    story = book._replace(title=title, players=[], others=[], contents=[])
    return "".join(as_markdown(story, lambda page: page.text, {}))
