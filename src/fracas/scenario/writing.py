"""Writing scenario files."""

import io
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from ruamel.yaml import YAML

from fracas.engine.campaign.premise import written_premise
from fracas.engine.model.game import Game
from fracas.engine.model.ids import Id
from fracas.engine.model.state import State
from fracas.engine.papers.papers import NO_PAPERS, Papers
from fracas.engine.sheets.keys import write_sheet
from fracas.plugins import file_of, typed_as
from fracas.scenario.bundled import bundled_for
from fracas.scenario.papers import papers_of
from fracas.scenario.reading import Scenario

_STAND_INS = ({"name": "A hero"}, {"name": "A foe", "npc": True})


def _yaml(value: object) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 10_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(value, text)
    return text.getvalue()


def cast_of(
    game: Game[Any], state: State[Any], secrets: Mapping[Id, str], papers: Papers = NO_PAPERS
) -> dict[str, Any]:
    """A scenario with these options, sheets and papers, and no script."""
    cast = [each.id for each in state.cast if not each.extra]
    return {
        "game": game.name,
        **({"title": state.title} if state.title else {}),
        **written_premise(state),
        "rules": state.options.written(),
        "characters": [write_sheet(game.keys, state, who, secrets.get(who, "")) for who in cast],
        **papers_of(game, state, papers),
    }


def write_cast(
    game: Game[Any], state: State[Any], secrets: Mapping[Id, str], papers: Papers
) -> Iterator[str]:
    return yaml_pieces(cast_of(game, state.guessed(), secrets, papers))


def yaml_pieces(scenario: Mapping[str, Any]) -> Iterator[str]:
    """The file in pieces, since YAML is slow to write: one for each sheet, page and scene."""
    for key, value in scenario.items():
        if isinstance(value, list) and value:
            yield f"{key}:\n"
            yield from (_yaml({key: [item]}).removeprefix(f"{key}:\n") for item in value)
        else:
            yield _yaml({key: value})


def write_starter(game: Game[Any]) -> str:
    """Return a scenario to start from, with every option, key and verb in its comments."""
    own = (each.read_as(game.name).with_party() for each in bundled_for(game))
    flag = f", with --game {typed_as(game)}" if file_of(game) else ""
    state = next(own, Scenario(game, characters=_STAND_INS)).opening().state
    cast = [*{each.npc: each.id for each in reversed(state.cast)}.values()]
    cast.sort(key=lambda who: state.characters[who].npc)
    options = [
        f"{_comment(each.help, '  ')}\n  {name}: {each.kind.say(each.default)}"
        for name, each in game.options.declared().items()
    ]
    whose = {"all": "", "player": " (players’ characters)", "npc": " (the GM’s characters)"}
    keys = [f"{k.name}{whose[k.of]}: {k.help}" for k in game.keys.values() if not k.in_play]
    return "\n".join(
        [
            _comment(f"A scenario for {game.title}. Give it to fracas serve, play or run{flag}."),
            f"game: {game.name}\ntitle: A new story\n",
            "# Every option, at its default. You may delete any that you do not change.",
            "rules:",
            *options,
            "\n# A sheet needs only a name. Its keys:",
            *(_comment(key, hang="  ") for key in keys),
            _yaml({"characters": [write_sheet(game.keys, state, who, "") for who in cast]}),
            "# Moves to play first, one on each line: WHO: VERB ... rolled FACES -- narration",
            *(f"#   {verb.usage}" for verb in game.verbs),
            "script: |\n  GM: say -- The story begins.\n",
        ]
    )


def _comment(text: str, indent: str = "", hang: str = "") -> str:
    lead = f"{indent}# {hang}"
    return textwrap.fill(text, 96, initial_indent=lead, subsequent_indent=lead + hang)
