"""The verbs that every game has."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from fracas.engine import limits
from fracas.engine.campaign import (
    drafts,
    episodes,
    hiding,
    line_edit_verbs,
    notebook,
    open_pages,
    pictures,
    premise,
    scene_prep,
    scene_start,
    talk,
    throws,
    versions,
)
from fracas.engine.campaign.verb_decorator import shared_verb
from fracas.engine.model.events import Added, Retired, Ruled
from fracas.engine.model.game import Play
from fracas.engine.model.ids import Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.verbs import Note, Verb
from fracas.engine.notation.inline_sheets import InBraces, check_no_secret, read_data
from fracas.engine.notation.slots import NAME_BEFORE_BRACES, SOMEONE, Slot, Typed
from fracas.engine.notation.tokenizer import Words, joined, spell
from fracas.engine.sheets.gm_set import set_verb
from fracas.engine.sheets.keys import Key, check_name, read_sheet
from fracas.engine.sheets.kinds import Number, inside, key_form, known_key


@shared_verb("add {name} [{sheet}]", by="gm", name=NAME_BEFORE_BRACES, sheet=InBraces())
def add(play: Play[Any], who: Id, name: str, sheet: object = None) -> None:
    """Add a character."""
    check_no_secret(name)
    check_no_secret(play.narration)
    add_character(play, name, sheet)


def add_character(play: Play[Any], name: str, sheet: object) -> None:
    game, state = play.game, play.state
    keys = {key.name: key.at(state.options) for key in game.keys.values()}
    character, secret = read_sheet(keys, game.character(len(state.characters), name), sheet)
    hiding.make_way(play, character)
    check_name(play.state, character, game.checks.reserved_names)
    play.is_discreet |= character.hidden or state.is_veiled(character)
    play.emit(Added(character))
    play.secrets[character.id] = secret
    game.consequences.arrive(play, character.id)


@shared_verb("retire {character}", by="gm", when="quiet", character=SOMEONE)
def retire(play: Play[Any], who: Id, character: Id) -> None:
    """Take a character out of the story."""
    play.emit(Retired(character))


@retire.previewed
def _who_leaves(state: State[Any], who: Id, character: Id) -> Iterator[Note]:
    yield Note.gravely(f"{state.name(character)} will leave the story for good.")


class _Ruling(Slot):
    placeholder = "OPTION VALUE"

    def fits(self, words: Words, keywords: Collection[str]) -> bool:
        return len(words) > 1

    def read(self, words: Words, state: State[Any], who: Id) -> tuple[str, Any]:
        declared = state.options.declared()
        # A name may be typed with spaces, and a value may be a list. The longest name wins.
        forms, cuts = set(map(key_form, declared)), range(1, min(len(words), limits.NAME))
        cut = max((n for n in cuts if key_form(joined(words[:n])) in forms), default=-1)
        name = known_key(joined(words[:cut]), declared, "option")
        with inside(name, name):
            return name, declared[name].kind.read(read_data(words[cut:]))

    def spell(self, value: tuple[str, Any], state: State[Any]) -> str:
        said = state.options.declared()[value[0]].kind.say(value[1])
        return f"{value[0]} {spell(said) if ' ' in said else said}"


@shared_verb("rule {option_value}", by="gm", option_value=_Ruling())
def rule(play: Play[Any], who: Id, option_value: tuple[str, Any]) -> None:
    """Change an option from now on."""
    name, value = option_value
    option = play.state.options.declared()[name]
    if not option.of_table:
        play.game.expect(play.state, who, "quiet", None)
    written = option.kind.write(value)
    play.game.checks.options(play.state, play.state.options.amended({name: written}))
    play.emit(Ruled(name, written))


@shared_verb("undo [{moves}]", by="anyone", moves=Typed(Number(1, limits.UNDO)))
def undo(play: Play[Any], who: Id, moves: int = 1) -> None:
    """Take back your last move. The GM may take back many at once."""
    raise Refusal("nothing-to-undo", "Only a game with a log can undo.")


@shared_verb("redo", by="gm")
def redo(play: Play[Any], who: Id) -> None:
    """Put back what the last undo took."""
    raise Refusal("nothing-to-redo", "Only a game with a log can redo.")


def shared_verbs(keys: Mapping[str, Key]) -> tuple[Verb, ...]:
    """Return the shared verbs, for a game with these sheet keys."""
    return (
        *talk.VERBS,
        *line_edit_verbs.VERBS,
        *throws.VERBS,
        *(set_verb(keys), add, retire),
        *hiding.VERBS,
        *(rule, undo, redo),
        *notebook.VERBS,
        *open_pages.VERBS,
        *versions.VERBS,
        *scene_prep.VERBS,
        *scene_start.VERBS,
        *episodes.VERBS,
        *pictures.VERBS,
        *drafts.VERBS,
        *premise.VERBS,
    )
