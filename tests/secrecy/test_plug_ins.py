"""A plug-in that takes no care over secrets keeps them, or else fails `fracas check`."""

import math
import pickle
from dataclasses import dataclass
from importlib.metadata import EntryPoint
from typing import NamedTuple

import pytest

from fracas import authoring, plugins
from fracas.authoring import (
    GM,
    SOMEONE,
    Beat,
    Character,
    Event,
    Id,
    Number,
    Offer,
    OneOf,
    State,
    Word,
    change,
    sheet_key,
)
from fracas.engine.model.ids import ANYONE
from fracas.engine.model.unknown import Unknown
from fracas.lab.random_play import CheckFailed, play_at_random
from fracas.scenario.reading import Scenario
from fracas.table.recap import passages
from fracas.view.seen_log import SeenLog
from tests.support import Playthrough, replayed, start

JOSIE, OGRE, LURKER = range(3)
CAST = (
    {"name": "Josie"},
    {"name": "Ogre", "npc": True, "hp": 77, "fears": "iron"},
    {"name": "Lurker", "npc": True, "hidden": True},
)


@dataclass(frozen=True)
class Brawler(Character):
    hp: int = sheet_key(50, Number(40, 99), "Hit points.")
    fears: str = sheet_key("fire", Word(("fire", "iron", "salt")), "A weakness.")
    hand: tuple[int, ...] = (5, 4)


@dataclass(frozen=True)
class Ring(State[Brawler]):
    mark: int = 0


class Pair(NamedTuple):
    amount: int
    victim: Id


@dataclass(frozen=True)
class Cursed(Event):
    victim: int

    def tell(self, state):
        return f"{state.name(self.victim)} is cursed."


@dataclass(frozen=True)
class Chilled(Event):
    by: Id | None = None
    pairs: tuple[Pair, ...] = ()
    shares: dict[Id, int] | None = None
    amount: int = 0

    def tell(self, state):
        return "A chill falls."


@dataclass(frozen=True)
class Hurt(Event):
    who: Id
    left: int

    def tell(self, state):
        sheet = state.characters[self.who]
        return Beat(f"{sheet.name} goes from {sheet.hp} to {self.left}, and holds", sheet.hand)


@dataclass(frozen=True)
class Marked(Event):
    mark: int

    def apply(self, state):
        return state.but(mark=self.mark)


def brawl(decide, **more):
    """A game in which `GM: hit X` does this, given the play and X's sheet."""

    @authoring.verb("hit {target}", "Hit someone.", by="gm", target=SOMEONE)
    def hit(play, gm, target):
        decide(play, play.state.characters[target])

    def offers(state, who, choice):
        if who == GM:
            yield Offer(hit, "Hit", {"target": OneOf("Whom", [each.id for each in state.cast])})

    return authoring.game(
        *("brawl", "Brawl", "Hit things."),
        state=Ring,
        character=Brawler,
        verbs=[hit],
        events={f"{each.__name__}/1": each for each in (Cursed, Chilled, Hurt, Marked)},
        waits={},
        awaited=lambda state: {},
        offers=offers,
        winners=lambda state: None,
        **more,
    )


def recap(log):
    return " ".join(each.text for each in passages(log) if each and not each.episode)


def told(table, line):
    """A player's entries for a move. Their recap of a saved table must say the same."""
    table.play(line)
    log = SeenLog(replayed(table.log), ANYONE)
    entries = log.between(0, log.head)
    story = [text for each in entries for text in each.told]
    assert recap(log) == " ".join(story)
    return [(each.line, *each.told) for each in entries]


def at_table(decide, **more):
    return Playthrough(Scenario(brawl(decide, **more), characters=CAST, seed=0))


def wound(play, foe):
    change(play, foe.id, f"{foe.name} has {foe.hp - 1} left.", hp=foe.hp - 1)


def test_a_change_does_not_tell_a_veiled_figure():
    table = at_table(wound)
    assert told(table, "GM: hit Ogre") == [("GM: hit Ogre", "Ogre has some left.")]
    assert table.last.told == ["Ogre has 76 left."]
    assert type(table.state.characters[OGRE].hp) is int
    assert told(table, "GM: hit Josie")[1] == ("GM: hit Josie", "Josie has 49 left.")
    assert "76" not in repr(list(SeenLog(table.log, ANYONE).records))


def test_an_open_sheet_is_told_in_full():
    table = at_table(wound).play("GM: rule foe-sheets open", "GM: hit Ogre")
    assert SeenLog(table.log, ANYONE)[2].told == ["Ogre has 76 left."]


@pytest.mark.parametrize(
    ("worked_out", "to_players"),
    [
        (lambda foe: foe.hp, "some"),
        (lambda foe: max(0, 100 - foe.hp * 2 // 3), "some"),
        (lambda foe: f"{foe.hp / 99:.0%}", "some"),
        (lambda foe: math.ceil(foe.hp * 0.5), "some"),
        (lambda foe: str(sum(foe.hand)), "some"),
        (lambda foe: "*" * foe.hp, "something"),
        (lambda foe: "of " + foe.fears.upper(), "something"),
    ],
)
def test_nor_on_another_sheet_nor_what_is_worked_out_from_it(worked_out, to_players):
    table = at_table(lambda play, foe: change(play, JOSIE, f"Josie sees {worked_out(foe)}."))
    assert told(table, "GM: hit Ogre") == [("GM: hit Ogre", f"Josie sees {to_players}.")]


def test_dice_and_what_the_veil_lets_through_are_told():
    def fire(play, foe):
        (face,) = play.roll(1, 6, "aim")
        change(play, foe.id, f"Ogre fires {foe.hand[0]}, rolls {face} and has {foe.hp}.")

    table = at_table(fire, veil=lambda foe: {"hand": foe.hand, "hp": min(foe.hp, 77) + 0})
    assert told(table, "GM: hit Ogre rolled 3")[0][1] == "Ogre fires 5, rolls 3 and has some."


def test_an_event_tells_neither_a_veiled_figure_nor_a_guess():
    table = at_table(lambda play, foe: play.emit(Hurt(foe.id, foe.hp - 2)))
    assert told(table, "GM: hit Ogre")[0][1] == "Ogre goes from some to some, and holds some"


def test_a_move_that_reads_its_own_sentence_tells_nothing():
    table = at_table(lambda play, foe: change(play, foe.id, f"It has {int(f'{foe.hp}')}."))
    assert told(table, "GM: hit Ogre") == []


@pytest.mark.parametrize(
    "decide",
    [
        lambda play, foe: play.emit(Cursed(foe.id)),
        lambda play, foe: play.emit(Chilled(by=foe.id)),
        lambda play, foe: play.emit(Chilled(pairs=(Pair(0, JOSIE), Pair(0, foe.id)))),
        lambda play, foe: play.emit(Chilled(shares={foe.id: 0})),
        lambda play, foe: change(play, JOSIE, f"{foe.name} stares at Josie."),
    ],
)
def test_nobody_is_told_of_an_event_that_holds_or_names_someone_hidden(decide):
    table = at_table(decide)
    assert told(table, "GM: hit Lurker") == []
    assert len(told(table, "GM: hit Ogre")) == 1


def test_an_amount_is_not_taken_for_a_hidden_id():
    chill = Chilled(pairs=(Pair(LURKER, JOSIE),), shares={JOSIE: LURKER}, amount=LURKER)
    table = at_table(lambda play, foe: play.emit(chill))
    assert told(table, "GM: hit Lurker") == [("GM: hit", "A chill falls.")]


def test_a_move_of_the_gms_that_tells_nothing_shows_nothing():
    table = at_table(lambda play, foe: change(play, foe.id, hp=41))
    assert told(table, "GM: hit Ogre") == []


def test_a_variant_does_not_tell_a_veiled_figure(monkeypatch):
    def pass_(usual, play, who):
        me = play.state.characters[who]
        change(play, who, f"{me.name} has {me.blood} Blood.")
        usual(play, who)

    game = authoring.variant("ill-harvest", "v", "V", "Passing tells.", verbs={"pass": pass_})
    monkeypatch.setitem(plugins.games(), "v", game)
    cast = ["{name: Dog, npc: true, blood: 7, traits: {A: 1}}", "{name: Ruth, traits: {B: 1}}"]
    table = start("v", cast).play("GM: conflict cool Dog vs Ruth", "Dog: bring A", "Ruth: bring B")
    log = SeenLog(table.play("GM: order Dog, Ruth", "Dog: pass").log, ANYONE)
    assert log[log.head].told == ["Dog has some Blood.", "Dog passed."]
    assert "7" not in recap(log)


def test_a_veiled_field_is_unknown_until_a_guess_is_asked_for():
    table = at_table(wound)
    seen = table.game.view(table.state, ANYONE)
    assert seen.characters[OGRE].hp == Unknown(guess=50)
    with pytest.raises(TypeError):
        assert seen.characters[OGRE].hp > 0
    assert pickle.loads(pickle.dumps(seen)).guessed().characters[OGRE].hp == 50


def test_a_change_that_does_not_show_leaves_players_the_same_sheet():
    table = at_table(wound)
    before = table.game.view(table.state, ANYONE)
    after = table.game.view(table.play("GM: hit Ogre").state, ANYONE)
    assert after.characters[OGRE] is before.characters[OGRE]


@pytest.fixture
def check(monkeypatch):
    entry = EntryPoint("brawl", f"{__name__}:GAME", "fracas.games")
    monkeypatch.setitem(plugins._entry_points(), "brawl", entry)
    monkeypatch.setattr("fracas.lab.random_play.MOVES", 3)

    def run(decide, **more):
        for seed in range(6):  # each tries two of the veiled fields
            play_at_random(brawl(decide, **more), seed)

    return run


def test_the_check_passes_what_is_kept_secret(check):
    def both(play, foe):
        wound(play, foe)
        play.emit(Cursed(foe.id))

    check(both)


@pytest.mark.parametrize(
    ("decide", "secret", "field"),
    [
        (
            lambda play, foe: change(play, foe.id, f"It has {int(foe.hp)}."),
            "veiled `hp` starts as 50 or",
            "entries[0].story[0]",
        ),
        (
            lambda play, foe: play.emit(Marked(0 if foe.hidden else foe.id)),
            "Lurker Unseen",
            "state.mark",
        ),
        (
            lambda play, foe: play.emit(Marked(foe.hp if foe.npc and not foe.hidden else 0)),
            "veiled `hp`",
            "state.mark",
        ),
        (
            lambda play, foe: change(play, foe.id, f"One of {len(play.state.cast)}."),
            "only the first has Lurker Unseen, who is hidden",
            "entries[0].story[0]",
        ),
    ],
)
def test_the_check_names_the_move_and_the_field_that_leak(check, decide, secret, field):
    with pytest.raises(CheckFailed) as caught:
        check(decide, shown=lambda state: {"mark": state.mark})
    assert caught.value.check == "players are told no secret"
    assert caught.value.lines[-1].startswith("GM: hit ")
    assert secret in caught.value.detail
    assert f"The last move gives it away, in the players’ `{field}`" in caught.value.detail
