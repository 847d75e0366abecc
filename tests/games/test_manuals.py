"""Each game's page under docs/ agrees with its code and its tests."""

import re

import pytest

from fracas.plugins import games
from fracas.scenario.playing import play_script
from fracas.scenario.reading import parse_scenario
from tests.support import ROOT

pytestmark = pytest.mark.parametrize("game", games().values(), ids=list(games()))


def manual(game):
    return (ROOT / "docs" / f"{game.name}.md").read_text(encoding="utf-8")


def rule_ids(game):
    prefix = next(verb.rule for verb in game.verbs if verb.rule).split("-")[0]
    return set(re.findall(rf"\b{prefix}-\d+\b", manual(game)))


def test_every_rule_has_a_test_named_for_it(game):
    files = (ROOT / "tests" / "games" / game.name.replace("-", "_")).glob("test_*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    tested = {f"{a.upper()}-{n}" for a, n in re.findall(r"def test_([a-z]+)_(\d+)_", source)}
    assert rule_ids(game) == tested


def test_every_rule_that_a_verb_or_a_wait_cites_is_in_the_manual(game):
    cited = {each.rule for each in (*game.verbs, *game.turns.waits.values()) if each.rule}
    assert cited <= rule_ids(game)


def test_the_page_draws_each_table_of_its_game(game):
    drawn = re.findall(rf"<!-- make docs: (\S+) {game.name} -->", manual(game))
    assert sorted(drawn) == ["budget", "house-rules", "keys", "options", "verbs"]


def test_the_examples_play(game):
    examples = re.findall(r"```yaml\n(game: .*?)```", manual(game), re.DOTALL)
    assert examples
    for example in examples:
        assert play_script(parse_scenario(example.encode())).refused is None
