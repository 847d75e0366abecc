"""Who may do what, at each point of the game."""

from collections.abc import Iterator, Sequence

from fracas.authoring import GM, Amount, AnyName, Choice, Id, Offer, OneOf, SomeOf, Verb, limits
from fracas.authoring.scenes import ELSEWHERE, begin, comings_and_goings, new_scene
from fracas.authoring.text import counted
from fracas.games.turbopulp.rules import conditions, doom, recovery, roll, stress, threat
from fracas.games.turbopulp.rules.chances import SkillNotes
from fracas.games.turbopulp.rules.model import stock_names
from fracas.games.turbopulp.rules.model.state import (
    OUTCOMES,
    Character,
    State,
    awaited,
)

_MINOR = ("modifier", "weapon", "risk")
_NAMED = {
    "sacrifice": ("What is lost", "A gold watch"),
    "intervention": ("Who breaks in", "The police"),
}


def offers(state: State, who: Id, choice: str | None) -> Iterator[Offer]:
    if who == GM:
        yield from _gm(state, choice)
        return
    hero = state.characters[who]
    if choice == "trait":
        yield Offer(roll.use, "Use a Trait", {"trait": OneOf("Trait", hero.unused_traits)})
        yield Offer(roll.accept, "Accept the roll")
    elif choice == "mark":
        yield _mark(state, hero)
    elif choice == "scar":
        yield Offer(doom.scar, "Take a Scar", {"skill": OneOf("Core Skill", hero.unscarred)})
        yield Offer(doom.die, "Die", asks="Any last words?")
    elif choice == "clear":
        marked = OneOf("Condition", hero.conditions, recovery.reliefs(state.options))
        yield Offer(recovery.clear, "Clear", {"condition": marked})
    elif not (hero.npc or hero.dead or awaited(state)):
        yield from _hero(state, hero)


def _mark(state: State, hero: Character) -> Offer:
    marks = conditions.markable(state, hero)
    effects = {each: state.options.effect(each) for each in marks}
    choices: dict[str, Choice] = {"condition": OneOf("Condition", marks, effects)}
    # TP-14: a party that is waiting needs no naming.
    named = [
        e for e in marks if e == "sacrifice" or (e == "intervention" and not hero.intervention)
    ]
    if named:
        suited = {each: stock_names.unused(state, hero, each) for each in named}
        needed_for = ("condition", named)
        choices["name"] = AnyName(
            *_NAMED[named[0]], needed_for=needed_for, suited=suited, asked_as=_NAMED
        )
    return Offer(conditions.mark, "Mark", choices, "Tell what happens")


def _approve(state: State) -> Offer:
    if conditions.sacrificing(state).offered:
        return Offer(conditions.approve, "Approve")
    loss = AnyName("What is lost", conditions.UNNAMED_LOSS, usual=conditions.UNNAMED_LOSS)
    return Offer(conditions.approve, "Approve", {"name": loss})


def _hero(state: State, hero: Character) -> Iterator[Offer]:
    if hero.present:
        for kind in (_roll, _test, _quarrel) if state.conflict else (_test, _roll, _quarrel):
            yield from kind(state, hero)
    if hero.present and state.conflict and not hero.doomed and "concession" not in hero.conditions:
        yield Offer(conditions.concede, "Concede", rare=True)
    yield from _rest(state, [hero], "Rest")
    if hero.present and hero.luck[0]:
        amount = {"amount": Amount("Luck", 1, hero.luck[0], 1)}
        yield Offer(recovery.luck, "Spend Luck", amount, rare=True)


def _rest(state: State, heroes: list[Character], label: str) -> Iterator[Offer]:
    most = max((max(each.stress, each.nonlethal_stress) for each in heroes), default=0)
    if most and not state.conflict:
        hourly = state.options.stress_recovery == "hourly"
        hours = {"hours": Amount("Hours", 1, most, 1)} if hourly else {}
        yield Offer(stress.rest, label, hours, rare=True)


def _skill_and_modifier(
    state: State, hero: Character, harmful: bool, targets: Sequence[Id | None] = ()
) -> dict[str, Choice]:
    """Return no choices if a variant lets the hero roll no skill."""
    notes = SkillNotes(state, hero, harmful, targets or [None])
    if not notes:
        return {}
    return {"skill": OneOf("Skill", list(notes), notes), "modifier": Amount("Modifier", -9, 9, 0)}


def _test(state: State, hero: Character) -> Iterator[Offer]:
    if choices := _skill_and_modifier(state, hero, False):
        yield Offer(roll.test, "Test", choices, minor=("modifier",), rare=state.conflict)


def _roll(state: State, hero: Character) -> Iterator[Offer]:
    if choices := _skill_and_modifier(state, hero, True, [each.foe for each in state.obstacles]):
        if state.obstacles:
            choices["obstacle"] = OneOf("Against", _obstacles(state), preset=True, on_table=True)
        choices |= _weapons(state, own_counts=state.options.npc_stress)
        label = "Roll" if state.conflict else "Roll against danger"
        yield Offer(roll.roll, label, choices, minor=_MINOR, rare=not state.conflict)


def _quarrel(state: State, hero: Character) -> Iterator[Offer]:
    rivals = [h.id for h in state.heroes if h.present and not h.hidden and h is not hero]
    if rivals and (choices := _skill_and_modifier(state, hero, True, rivals)):
        choices["obstacle"] = OneOf("Against", rivals, on_table=True)
        choices |= _weapons(state, own_counts=True)
        label = "Roll against a hero"
        yield Offer(roll.roll, label, choices, minor=_MINOR, rare=True, betrayal=True)


def _weapons(state: State, own_counts: bool) -> dict[str, Choice]:
    if not state.options.stress:
        return {}
    weapons = [None, *state.options.weapons]
    own = {"weapon": OneOf("Weapon", weapons, unset="As on the sheet", preset=True)}
    risk = {"risk": OneOf("Risking", weapons, unset="As usual", preset=True)}
    return {**own, **risk} if own_counts else {**risk}


def _obstacles(state: State) -> list[str]:
    return list(dict.fromkeys(map(state.called, state.obstacles)))


def _gm(state: State, choice: str | None) -> Iterator[Offer]:
    every = list(_gm_may(state, choice))
    usual = _gm_is_likely_to(state, choice, every)
    return (offer._replace(rare=offer not in usual) for offer in every)


def _gm_is_likely_to(state: State, choice: str | None, every: list[Offer]) -> list[Offer]:
    """Return the two offers that the GM is likeliest to want now."""
    likely: tuple[Verb, ...]
    if choice == "approve":
        likely = (conditions.approve, conditions.veto)
    elif awaited(state):
        likely = ()
    elif state.conflict:
        likely = (threat.threat, conditions.harm, threat.end)
    else:
        likely = (threat.threat, begin, recovery.chapter)
    first = {offer.verb: offer for offer in reversed(every)}
    return [first[verb] for verb in likely if verb in first][:2]


def _gm_may(state: State, choice: str | None) -> Iterator[Offer]:
    if choice == "approve":
        yield _approve(state)
        yield Offer(conditions.veto, "Veto")
    if not awaited(state):
        yield from _gm_attacks(state)
        yield from _gm_directs(state)
    whom = OneOf("For", [None, *(h.id for h in state.heroes)], unset="Everyone", preset=True)
    every = state.options.conditions
    own = {hero.id: state.fits(hero) for hero in state.heroes if hero.fitting is not None}
    now = every if state.fitting is None else state.fitting
    which = SomeOf("These fit", every, 0, len(every), usual=now, usual_after=("character", own))
    yield Offer(conditions.fit, "Say what fits", {"conditions": which, "character": whom})
    if any(len(state.fits(hero)) < len(every) for hero in state.heroes):
        yield Offer(conditions.fit_all, "Let all fit", {"character": whom})
    pool = Amount("Threat", 0, max(limits.NUMBER, state.threat), state.threat)
    yield Offer(threat.set_pool, "Set the pool", {"amount": pool})


def _gm_attacks(state: State) -> Iterator[Offer]:
    exiles = [each.id for each in state.cast if each.exile_threat]
    if (state.threat or exiles) and len(state.obstacles) < limits.LIST:
        choices: dict[str, Choice] = {
            "name": AnyName("A foe, or any obstacle", "A locked door", state.foe_names)
        }
        if exiles:
            purses = [None, *exiles] if state.threat else exiles
            notes = dict.fromkeys(exiles, "their Exile")
            choices["exile"] = OneOf("Paid from", purses, notes, unset="The pool", preset=True)
        yield Offer(threat.threat, "Spend Threat", choices)
    if present := [hero.id for hero in state.heroes if hero.present]:
        yield Offer(conditions.harm, "Deal Harm", {"character": OneOf("Hero", present)})
        if state.options.stress:
            blow = {"character": OneOf("Hero", present), "amount": Amount("Stress", 1, 99, 1)}
            yield Offer(stress.deal_stress, "Deal Stress", blow)


def _gm_directs(state: State) -> Iterator[Offer]:
    heroes = state.heroes
    if state.conflict:
        yield Offer(threat.remove, "Remove", {"obstacle": OneOf("Obstacle", _obstacles(state))})
        yield Offer(threat.end, "End the conflict", {"result": OneOf("Result", ("won", "lost"))})
    yield new_scene(state)
    yield from comings_and_goings(state, state.foes)
    yield from _rest(state, heroes, "Rest everyone")
    yield Offer(recovery.chapter, "New Chapter")
    for hero in heroes:
        if losses := conditions.repairable(hero):
            loss = {"loss": OneOf("Sacrifice", losses), "character": OneOf("Of", [hero.id])}
            yield Offer(conditions.repair, f"Repair for {hero.name}", loss)


def ask(state: State, who: Id, choice: str | None) -> tuple[str, object]:
    """Return a prompt's words, and the facts that must still hold when its reply comes."""
    moment = (state.chapter, state.scene)
    if choice == "approve":
        victim = conditions.sacrificing(state)
        loss = f": {victim.offered}" if victim.offered else ", not yet named."
        return f"{victim.name} offered a Sacrifice{loss}", (moment, victim.name, victim.offered)
    if who == GM:
        return "", None
    hero = state.characters[who]
    about = (moment, hero.conditions, hero.scars, hero.to_mark)
    if choice == "trait":
        rolled = roll.open_roll(state)
        return f"A {OUTCOMES[rolled.outcome]}: use a Trait?", (about, rolled.skill, rolled.dice)
    if choice == "mark":
        return f"Harm: mark {counted(hero.to_mark, 'Condition')}.", about
    if choice == "scar":
        return "This would kill you: Scar, or die.", about
    if choice == "clear":
        return f"A new scene: clear {counted(hero.to_clear, 'Condition')}.", about
    ready = "Roll when you are ready." if state.conflict and hero.present else ""
    return plight(state, who) or ready, (about, hero.doomed, state.conflict)


def occasion(state: State, who: Id, choice: str | None) -> list[object]:
    """Return the scene, conflict and choice that a half-filled card lasts for."""
    scene = (state.chapter, state.scene)
    if not choice:
        return [scene, state.conflicts_ended] if state.conflict else [scene]
    hero = conditions.sacrificing(state) if who == GM else state.characters[who]
    dice = roll.open_roll(state).dice if choice == "trait" else None
    return [scene, state.conflicts_ended, (hero.name, hero.conditions, hero.scars, dice)]


def plight(state: State, who: Id) -> str:
    """Say why a hero cannot act now and when they can again, or nothing if they can."""
    hero = state.characters[who]
    if hero.npc or hero.dead:
        return ""
    if hero.elsewhere:
        return ELSEWHERE
    return "You are out, and safe, until this conflict ends." if hero.out else ""
