"""The public API for writing a game or a variant. `docs/writing-a-game.md` explains each name."""

from fracas.authoring.fields import resetting, sheet_key
from fracas.authoring.games import game
from fracas.authoring.variants import on, variant
from fracas.authoring.verbs import change, verb
from fracas.engine import limits
from fracas.engine.model.dice import Faces
from fracas.engine.model.enumeration import every_way
from fracas.engine.model.events import Beat, Event
from fracas.engine.model.game import Game, Play
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.moments import Moment
from fracas.engine.model.options import Options, option
from fracas.engine.model.prompts import Amount, AnyName, Choice, Offer, OneOf, SomeDice, SomeOf
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import Character, State
from fracas.engine.model.value import Value
from fracas.engine.model.verbs import Move, Note, Verb
from fracas.engine.notation.slots import SOMEONE, Held
from fracas.engine.sheets.kinds import Flag, Number, Word

__all__ = [
    "GM",
    "SOMEONE",
    "Amount",
    "AnyName",
    "Beat",
    "Character",
    "Choice",
    "Event",
    "Faces",
    "Flag",
    "Game",
    "Held",
    "Id",
    "Moment",
    "Move",
    "Note",
    "Number",
    "Offer",
    "OneOf",
    "Options",
    "Play",
    "Refusal",
    "SomeDice",
    "SomeOf",
    "State",
    "Value",
    "Verb",
    "Word",
    "change",
    "every_way",
    "game",
    "limits",
    "on",
    "option",
    "resetting",
    "sheet_key",
    "variant",
    "verb",
]
