"""The winner's choice, shedding Pain and the reckoning (IH-15 to IH-17)."""

from collections.abc import Iterator

from fracas.authoring import SOMEONE, Id, Note, Refusal, Verb, verb
from fracas.authoring.text import listed, possessive
from fracas.games.ill_harvest.rules.harm import barring, harm_to, hit, would_bar
from fracas.games.ill_harvest.rules.model import moments
from fracas.games.ill_harvest.rules.model.sheet_events import (
    PainChanged,
    ReckoningCalled,
    ReckoningEnded,
    SpoilsEnded,
    SpoilsOffered,
)
from fracas.games.ill_harvest.rules.model.slots import STAT
from fracas.games.ill_harvest.rules.model.state import (
    HITS,
    STATS,
    Conflict,
    Play,
    Spoils,
    State,
)
from fracas.games.ill_harvest.rules.opening import check_alive


def stats_at_stake(kind: str) -> tuple[str, ...]:
    """IH-15: Cool allows an Upset; Breath, an Exhaust too; Blood, an Injury too."""
    return STATS[: STATS.index(kind) + 1]


def can_be_hit(state: State, spoils: Spoils, stat: str) -> list[Id]:
    losers = (state.characters[who] for who in spoils.losers)
    return [loser.id for loser in losers if not loser.dead and loser.now(stat)]


def offer_spoils(play: Play, conflict: Conflict, winning_side: int) -> None:
    """IH-15: the choice falls to the winner who last Challenged or Answered."""
    winners = conflict.sides[winning_side]
    losers = tuple(who for side in conflict.sides if side != winners for who in side)  # IH-20
    last = next((each.who for each in reversed(conflict.spent) if each.who in winners), winners[0])
    _offer(play, Spoils(last, conflict.kind, winners, losers))


def _offer(play: Play, spoils: Spoils) -> None:
    """Offer the choice to one who is conscious, or skip it where no hit is possible."""
    state = play.state
    able = [w for w in (spoils.chooser, *spoils.winners) if state.characters[w].status == "ok"]
    if able and any(can_be_hit(state, spoils, stat) for stat in stats_at_stake(spoils.kind)):
        if (offered := spoils._replace(chooser=able[0])) != state.spoils:
            play.emit(SpoilsOffered(*offered))
    elif state.spoils:
        _end_spoils(play, spared=False)


def _end_spoils(play: Play, spared: bool) -> None:
    play.emit(SpoilsEnded(spared))
    begin_reckoning(play)


def pending_spoils(state: State) -> Spoils:
    if not state.spoils:
        raise LookupError("no winner is choosing")
    return state.spoils


def _hit_verb(stat: str) -> Verb:
    @verb(
        f"{HITS[stat].lower()} {{loser}}",
        f"As the winner, lower a loser’s {stat.capitalize()} by one.",
        cites="IH-15",
        when="spoils",
        loser=SOMEONE,
    )
    def take(play: Play, who: Id, loser: Id) -> None:
        state, spoils = play.state, pending_spoils(play.state)
        if stat not in stats_at_stake(spoils.kind):
            hits = listed((HITS[each] for each in stats_at_stake(spoils.kind)), "or")
            message = f"After a {spoils.kind.capitalize()} conflict the winner may only {hits}."
            raise Refusal("hit-too-hard", message, "IH-15")
        check_alive(state, loser)
        if loser not in spoils.losers:
            message = f"Only a loser who can still be hit will do, and not {state.name(loser)}."
            raise Refusal("not-a-loser", message, "IH-15")
        hit(play, loser, stat, by=who)
        if state.options.spoils == "each":
            _offer(play, spoils._replace(losers=tuple(w for w in spoils.losers if w != loser)))
        else:
            _end_spoils(play, spared=False)

    take.previewed(lambda state, who, loser: _cost_of_hit(state, loser, stat, by=who))
    return take


HIT_VERBS = {stat: _hit_verb(stat) for stat in STATS}


@verb("spare", "As the winner, hit nobody.", cites="IH-15", when="spoils")
def spare(play: Play, who: Id) -> None:
    _end_spoils(play, spared=True)


@verb(
    "shed {stat}",
    "Hit your own Cool, Breath or Blood to shed Pain.",
    cites="IH-16",
    when="anytime",
    stat=STAT,
)
def shed(play: Play, who: Id, stat: str) -> None:
    state = play.state
    if state.conflict and state.conflict.question:
        raise Refusal("in-a-question", "Pain cannot be shed during a Question.", "IH-18")
    if state.conflict or state.spoils:
        play.game.expect(state, who, ("turn",), "IH-16")
    character = state.characters[who]
    if not character.pain:
        raise Refusal("no-pain", f"There is no Pain for {character.name} to shed.", "IH-16")
    if refusal := _cannot_shed(state, who, stat):
        raise refusal
    gone = sheds(play, state, who, stat)
    play.emit(PainChanged(who, max(0, play.state.characters[who].pain - gone)))
    hit(play, who, stat, by=who)


def sheds(at: Play | State, state: State, who: Id, stat: str) -> int:
    amount = state.options.pain_shed[stat]
    if at.hooks:
        amount = max(1, moments.PAIN_SHED(at, who=who, stat=stat, amount=amount).amount)
    return amount


def _cannot_shed(state: State, who: Id, stat: str) -> Refusal | None:
    character = state.characters[who]
    if not character.now(stat):
        message = f"{possessive(character.name)} {stat.capitalize()} is already 0."
        return Refusal("stat-at-zero", message, "IH-2")
    if state.conflict and would_bar(state, who, stat):
        return Refusal("would-be-barred", "That would put you out of this conflict.", "IH-16")
    if stat == "blood" and character.blood == 1 and (character.cool or character.breath):
        message = "The last Blood may be shed only when Cool and Breath are 0."
        return Refusal("last-blood", message, "IH-16")
    return None


def sheddable(state: State, who: Id) -> list[str]:
    """The stats that someone may shed Pain with, once it is their moment."""
    if who < 0 or not state.characters[who].pain or (state.conflict and state.conflict.question):
        return []
    return [stat for stat in STATS if not _cannot_shed(state, who, stat)]


@shed.previewed
def _cost_of_shedding(state: State, who: Id, stat: str) -> Iterator[Note]:
    character = state.characters[who]
    last_blood = stat == "blood" and character.blood == 1  # IH-17: it leaves no Pain
    gone = character.pain if last_blood else min(character.pain, sheds(state, state, who, stat))
    yield Note(f"Sheds {gone} Pain, leaving {character.pain - gone or 'none'}.")
    yield from _cost_of_hit(state.changed(who, pain=character.pain - gone), who, stat, by=who)


def _cost_of_hit(state: State, who: Id, stat: str, by: Id) -> Iterator[Note]:
    character, harm = state.characters[who], harm_to(state, who, stat, by)
    if not harm:
        yield Note(f"{possessive(character.name)} {stat.capitalize()} does not fall.")
        return
    if character.veiled:
        last = " If it is their last, they fall." if stat == "blood" else ""
        yield Note(
            f"{possessive(character.name)} {stat.capitalize()} falls by {harm}.{last}", bool(last)
        )
        return
    left = max(0, character.now(stat) - harm)
    yield Note(f"{possessive(character.name)} {stat.capitalize()} falls to {left}.")
    if not left and stat != "blood":
        yield barring(state, who, stat)


spare.previewed(lambda state, who: [Note("Nobody is hit.")])


@verb("reckon", "Make everyone shed all their Pain.", cites="IH-17", by="gm")
def reckon(play: Play, gm: Id) -> None:
    play.emit(ReckoningCalled())


@reckon.previewed
def _who_must_shed(state: State, gm: Id) -> Iterator[Note]:
    owed = [f"{each.name} must shed {each.pain} Pain" for each in state.cast if each.pain]
    yield Note(f"{listed(owed)}." if owed else "Nobody has any Pain.")


def begin_reckoning(play: Play) -> None:
    """IH-17: after every conflict, unless the table carries its Pain."""
    state = play.state
    if state.options.pain == "settle" and not state.reckoning and _anyone_in_pain(state):
        play.emit(ReckoningCalled())


def settle(play: Play) -> None:
    if play.state.spoils:
        _offer(play, play.state.spoils)
    if play.state.reckoning and not _anyone_in_pain(play.state):
        play.emit(ReckoningEnded())


def _anyone_in_pain(state: State) -> bool:
    return any(character.pain and not character.hidden for character in state.cast)
