"""Harm and Conditions (TP-8 to TP-15)."""

from collections.abc import Iterator

from fracas.authoring import SOMEONE, Id, Note, Refusal, limits, verb
from fracas.authoring.notation import Several
from fracas.authoring.sheets import Invalid, Name
from fracas.authoring.text import fold, listed
from fracas.games.turbopulp.rules.model import moments
from fracas.games.turbopulp.rules.model.hero_events import (
    Doomed,
    Harmed,
    Intervened,
    Marked,
    Repaired,
    SacrificeJudged,
    SacrificeOffered,
)
from fracas.games.turbopulp.rules.model.scene_events import Fitted, PoolChanged
from fracas.games.turbopulp.rules.model.slots import (
    CONDITION,
    LOSS,
    NAMED,
    living_hero,
    present_hero,
)
from fracas.games.turbopulp.rules.model.state import Character, Play, State, awaited
from fracas.games.turbopulp.rules.model.wording import ordinal
from fracas.games.turbopulp.rules.threat import bring_in, go_out, plain_obstacle

UNNAMED_LOSS = "something dear"


@verb("harm {character}", "Deal Harm to a hero.", cites="TP-7", by="gm", character=SOMEONE)
def harm(play: Play, gm: Id, character: Id) -> None:
    present_hero(play.state, character, "TP-7")
    suffer_harm(play, character, 1)


def suffer_harm(play: Play, who: Id, conditions: int) -> None:
    """TP-8: give a hero this many Conditions to mark, or a foe this many to take."""
    if not conditions:
        return
    doom_if_due(play, who)
    if play.hooks:
        conditions = moments.HARM_SUFFERED(play, who=who, conditions=conditions).conditions
    if conditions:
        play.emit(Harmed(who, conditions))


def doom_if_due(play: Play, who: Id) -> None:
    """TP-16: enough Conditions are Doom. It comes before any more harm, which it makes fatal."""
    hero = play.state.characters[who]
    if len(hero.conditions) >= play.state.options.doomed_at and not (hero.doomed or hero.npc):
        doom(play, who)


def doom(play: Play, who: Id, instead: bool = False) -> None:
    play.emit(Doomed(who, instead))
    moments.DOOM_FALLS(play, who=who)


def can_mark(state: State, victim: Character) -> bool:
    """TP-15, TP-16: whether Harm is a Condition to them, and not Doom or death."""
    return not victim.doomed and bool(fitting(state, victim) or not state.options.doomed_fallback)


def must_leave(state: State, victim: Character) -> bool:
    """TP-12, TP-13: whether the only Condition that they can mark would put them out."""
    only_exit = markable(state, victim) in (["exile"], ["concession"])
    return state.conflict and not victim.out and only_exit and can_mark(state, victim)


def kills_or_scars(state: State, victim: Character) -> str:
    return "kills, or Scars" if state.may_scar(victim) else "kills"


@verb(
    "fit {conditions} [for {character}]",
    "Say which Conditions fit this scene, for everyone or for one hero.",
    cites="TP-8",
    by="gm",
    when="anytime",
    conditions=Several(CONDITION, empty="none"),
    character=SOMEONE,
)
def fit(play: Play, gm: Id, conditions: tuple[str, ...], character: Id | None = None) -> None:
    if character is not None:
        living_hero(play.state, character, "TP-8")
    play.emit(Fitted(conditions, character))


@verb(
    "fit all [for {character}]",
    "Let every Condition fit again.",
    cites="TP-8",
    by="gm",
    when="anytime",
    character=SOMEONE,
)
def fit_all(play: Play, gm: Id, character: Id | None = None) -> None:
    play.do(fit, gm, play.state.options.conditions, character)


@fit.previewed
def _what_fits(
    state: State, gm: Id, conditions: tuple[str, ...], character: Id | None = None
) -> Iterator[Note]:
    yield Note(f"{Fitted(conditions, character).tell(state)} That lasts the scene.")


fit_all.previewed(
    lambda state, gm, character=None: _what_fits(state, gm, state.options.conditions, character)
)


def fitting(state: State, victim: Character) -> list[str]:
    """TP-8: the unmarked Conditions that fit."""
    return [each for each in _unmarked(state, victim) if each in state.fits(victim)]


def _unmarked(state: State, victim: Character) -> list[str]:
    return [each for each in state.options.conditions if each not in victim.conditions]


def markable(state: State, victim: Character) -> list[str]:
    """TP-15: when nothing fits, Exile is the only one; failing that, any that is unmarked."""
    unmarked = _unmarked(state, victim)
    return fitting(state, victim) or (["exile"] if "exile" in unmarked else unmarked)


@verb(
    "mark {condition} [naming {name}]",
    "Mark a Condition, and name its Sacrifice or third party. With no name, the narration is it.",
    cites="TP-8",
    when="anytime",
    condition=CONDITION,
    name=NAMED,
)
def mark(play: Play, who: Id, condition: str, name: str | None = None) -> None:
    state = play.state
    if name and condition not in ("sacrifice", "intervention"):
        message = f"{condition.capitalize()} names nobody. Any story goes after “--”."
        raise Refusal("name-not-needed", message, "TP-8")
    if condition == "concession" and who not in awaited(state):
        _concede_unasked(play, who)
        return
    play.game.expect(state, who, ("mark",), "TP-8")
    victim = state.characters[who]
    choices = markable(state, victim)
    if condition not in choices:
        marked = condition in victim.conditions
        why = "is already marked" if marked else "does not fit here"
        others = listed(map(str.capitalize, choices), "or")
        message = f"{condition.capitalize()} {why}. Mark {others}."
        raise Refusal("already-marked" if marked else "does-not-fit", message, "TP-8")
    # TP-11: a Sacrifice is marked only when the GM approves.
    if condition == "sacrifice":
        play.emit(SacrificeOffered(who, name or _in_brief(play.narration)))
        return
    play.emit(Marked(who, condition))
    if condition == "concession":
        go_out(play, who)
    elif condition == "intervention":
        _intervene(play, victim, name)
    # TP-13: Exile as the only choice gives the GM one more Threat, and the hero is out.
    elif choices == ["exile"]:
        play.emit(PoolChanged(state.threat + 1))
        go_out(play, who)
    if play.hooks:
        moments.CONDITION_MARKED(play, who=who, condition=condition)


@verb("concede", "Mark Concession, asked or not, to get away.", cites="TP-12", when="anytime")
def concede(play: Play, who: Id) -> None:
    play.do(mark, who, "concession")


def _concede_unasked(play: Play, who: Id) -> None:
    play.game.expect(play.state, who, "quiet", "TP-12")
    conceding = present_hero(play.state, who, "TP-12")
    if conceding.doomed:
        raise Refusal("doomed", "The Doomed cannot concede.", "TP-12")
    if "concession" in conceding.conditions:
        raise Refusal("already-marked", "Concession is already marked.", "TP-12")
    play.emit(Marked(who, "concession"))
    go_out(play, who)
    moments.CONDITION_MARKED(play, who=who, condition="concession")


def _intervene(play: Play, victim: Character, name: str | None) -> None:
    """TP-14: the party that is waiting, or else the one that the player names."""
    if name and victim.intervention and fold(name) != fold(victim.intervention):
        message = f"It must be the party that is waiting: {victim.intervention}."
        raise Refusal("already-named", message, "TP-14")
    try:
        party = victim.intervention or name or Name().read(play.narration)
    except Invalid:
        brief = f", in {limits.NAME} characters or fewer" if play.narration else ""
        message = f"Who breaks in? Give just their name{brief}: “mark intervention naming NAME”."
        raise Refusal("party-needed", message, "TP-14") from None
    known = fold(party) in map(fold, victim.hostile)
    play.emit(Intervened(victim.id, party, victim.hostile if known else (*victim.hostile, party)))
    if play.state.threat:
        bring_in(play, plain_obstacle(play.state, party))


@mark.previewed
def _cost_of_marking(state: State, who: Id, condition: str, name: str = "") -> Iterator[Note]:
    victim = state.characters[who]
    if condition == "concession":
        yield Note("You mark Concession, and lose what you had at stake.")
    elif condition == "intervention":
        party = victim.intervention or name or "a third party"
        enters = f"{'An obstacle enters' if state.conflict else 'A conflict begins'}, for 1 Threat"
        enters = enters if state.threat else "With no Threat left, no obstacle enters"
        yield Note(f"Hostile to you for good: {party}. {enters}.")
    elif condition == "exile" and markable(state, victim) == ["exile"]:
        yield Note("Outlawed here: the GM gets 1 Threat now, and 1 in every scene.", True)
    else:
        yield Note(state.options.effect(condition))
    # The rest of a Sacrifice waits for the GM.
    if condition == "sacrifice" and len(victim.conditions) == state.options.doomed_at - 1:
        doom = f"It is your {ordinal(state.options.doomed_at)}: you will be Doomed."
        rest = f"The rest of this blow {kills_or_scars(state, victim)}."
        yield Note.gravely(f"{doom} {rest}") if victim.to_mark > 1 else Note(doom, True)


@concede.previewed
def _cost_of_conceding(state: State, who: Id) -> Iterator[Note]:
    return _cost_of_marking(state, who, "concession")


def _in_brief(narration: str) -> str:
    words = " ".join(narration.split())
    return words if len(words) <= limits.NAME - 6 else words[: limits.NAME - 7] + "…"


def sacrificing(state: State) -> Character:
    return next(each for each in state.heroes if each.offered is not None)


@verb(
    "approve [naming {name}]",
    "Approve a Sacrifice. Name it, if the player has not.",
    cites="TP-11",
    by="gm",
    when=("approve",),
    name=NAMED,
)
def approve(play: Play, gm: Id, name: str | None = None) -> None:
    victim = sacrificing(play.state)
    if name and victim.offered and fold(name) != fold(victim.offered):
        message = f"{victim.name} named it: {victim.offered}. Approve that, or veto it."
        raise Refusal("already-named", message, "TP-11")
    loss = victim.offered or name or _in_brief(play.narration)
    loss = loss if fold(loss) else UNNAMED_LOSS
    if fold(loss) in map(fold, victim.sacrifices):
        loss = f"{_in_brief(loss)} ({len(victim.sacrifices) + 1})"
    play.emit(SacrificeJudged(victim.id, loss))
    play.emit(Marked(victim.id, "sacrifice"))
    if play.hooks:
        moments.CONDITION_MARKED(play, who=victim.id, condition="sacrifice")


@approve.previewed
def _what_is_lost(state: State, gm: Id, name: str = "") -> Iterator[Note]:
    victim = sacrificing(state)
    loss = victim.offered or name
    yield Note(f"{victim.name} will mark Sacrifice{': ' if loss else '.'}{loss}")


@verb("veto", "Refuse a Sacrifice: it should hurt.", cites="TP-11", by="gm", when=("approve",))
def veto(play: Play, gm: Id) -> None:
    play.emit(SacrificeJudged(sacrificing(play.state).id, None))


veto.previewed(lambda state, gm: [Note(f"{sacrificing(state).name} must choose again.")])


@verb(
    "repair {loss} for {character}",
    "Note that a sacrificed thing is repaired.",
    cites="TP-11",
    by="gm",
    loss=LOSS,
    character=SOMEONE,
)
def repair(play: Play, gm: Id, loss: str, character: Id) -> None:
    if loss not in unrepaired(play.state.characters[character]):
        message = f"There is no such loss left to repair for {play.state.name(character)}."
        raise Refusal("nothing-to-repair", message, "TP-11")
    if loss not in repairable(play.state.characters[character]):
        raise Refusal("too-soon", "A loss is repaired only in a later Chapter.", "TP-11")
    play.emit(Repaired(character, loss))


repair.previewed(lambda state, gm, loss, character: [Note("It stays on record, as repaired.")])


def unrepaired(character: Character) -> list[str]:
    return [loss for loss in character.sacrifices if loss not in character.repaired]


def repairable(character: Character) -> list[str]:
    """TP-11: a thing may be repaired in a later Chapter."""
    return [loss for loss in unrepaired(character) if loss not in character.fresh_losses]
