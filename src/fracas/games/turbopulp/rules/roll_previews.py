"""What a roll or a Trait may bring, in words for a card."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from fracas.authoring import Event, Game, Id, Move, Note, Refusal, Verb, every_way
from fracas.authoring.text import counted, listed
from fracas.games.turbopulp.rules import roll
from fracas.games.turbopulp.rules.chances import Odds, odds
from fracas.games.turbopulp.rules.conditions import can_mark, mark, markable, must_leave
from fracas.games.turbopulp.rules.doom import would_doom, would_kill
from fracas.games.turbopulp.rules.model import hero_events as events
from fracas.games.turbopulp.rules.model.scene_events import ConflictEnded, ObstacleRemoved
from fracas.games.turbopulp.rules.model.state import OUTCOMES, Character, Obstacle, Roll, State
from fracas.games.turbopulp.rules.model.wording import figure, percent, signed
from fracas.games.turbopulp.rules.roll_results import (
    BEST_FIRST,
    NoRoll,
    Result,
    Results,
    follows_the_rulebook,
    play_out,
)
from fracas.games.turbopulp.rules.veil import is_veiled

_NO_HARM = "No Harm is at stake."
_MOST_QUOTED = 3  # of a variant's sentences, on one line
_MOST_MARKS = 12  # falls of a variant's dice that are tried, as a Condition is marked
_AS_ONE_MARKS = {"condition_marked", "doom_falls"}


class _Toll(NamedTuple):
    """What one result does to one hero or foe."""

    stress: int | None  # None if they take no blow
    overflow: int  # Conditions
    harm: int  # Conditions that are not from an overflow

    @classmethod
    def of(cls, result: Result, who: Id) -> "_Toll":
        stress, overflow, harm, is_overflow = None, 0, 0, False
        for _, event in result.steps:
            if isinstance(event, events.StressTaken) and event.who == who:
                stress = (stress or 0) + event.amount
            elif isinstance(event, events.Overflowed) and event.who == who:
                is_overflow = True
            elif isinstance(event, events.Harmed) and event.who == who:
                if is_overflow:
                    overflow += event.conditions
                else:
                    harm += event.conditions
                is_overflow = False
        return cls(stress, overflow, harm)


def _stress(tolls: Sequence[_Toll]) -> list[str]:
    """Return a phrase such as `1 to 6 Stress (up to 2 Conditions)`, if any blow lands."""
    if all(toll.stress is None for toll in tolls):
        return []
    amounts, overflows = [toll.stress or 0 for toll in tolls], [toll.overflow for toll in tolls]
    low, high, most = min(amounts), max(amounts), max(overflows)
    text = f"{low} to {high} Stress" if low < high else f"{high or 'no'} Stress"
    if most:
        text += f" ({'up to ' if min(overflows) < most else ''}{counted(most, 'Condition')})"
    return [text]


def _harm(tolls: Sequence[_Toll]) -> list[str]:
    """Return a phrase such as `a Condition` or `up to 2 Conditions`, if there is any Harm."""
    least, most = min(toll.harm for toll in tolls), max(toll.harm for toll in tolls)
    if least < most:
        return [f"up to {counted(most, 'Condition')}"]
    return ["a Condition" if most == 1 else f"{most} Conditions"] if most else []


def _fate(state: State, hero: Character, outlooks: Iterable[tuple[State, int]]) -> Note | None:
    """Word death or Doom as in `you …`, given each state and the Conditions still to mark in it."""
    deaths, dooms = [], []
    for after, to_mark in outlooks:
        now = after.characters[hero.id]
        deaths.append(now.dead or would_kill(after, now, to_mark))
        dooms.append(not hero.doomed and (now.doomed or would_doom(after, now, to_mark)))
    if any(deaths):
        end = "Scar or die" if state.may_scar(hero) else "die"
        return Note.gravely(end if all(deaths) else f"may {end}")
    if any(dooms):
        return Note("are Doomed" if all(dooms) else "may be Doomed", True)
    return None


def _outlooks(results: Results, who: Id) -> list[tuple[State, int]]:
    return [(each.after, each.after.characters[who].to_mark) for each in results]


def _to_obstacle(state: State, obstacle: Obstacle, results: Results) -> str:
    name = state.called(obstacle)
    falls = [each.has(ObstacleRemoved, obstacle=obstacle, overcome=True) for each in results]
    if any(falls):
        last = " (the last obstacle)" if len(state.obstacles) == 1 else ""
        return f"{'' if all(falls) else 'may '}overcome {name}{last}"
    if obstacle.foe is None:
        return ""
    tolls = [_Toll.of(each, obstacle.foe) for each in results]
    if is_veiled(state, obstacle) and _stress(tolls):
        return f"deal {name} a blow"
    given = _stress(tolls) + _harm(tolls)
    return f"give {name} {listed(given)}" if given else ""


def _to_target(state: State, results: Results) -> Note:
    """Word what a roll does to the obstacle or the other hero, as in `you …`."""
    rolled = results[0].roll
    if rolled.rival is None:
        return Note(_to_obstacle(state, rolled.against, results) if rolled.against else "")
    rival, tolls = state.characters[rolled.rival], [_Toll.of(r, rolled.rival) for r in results]
    if not (given := _stress(tolls) + _harm(tolls)):
        return Note("")
    is_given = _stress(tolls) or can_mark(state, rival)
    does = f"give {rival.name} {listed(given)}" if is_given else f"harm {rival.name}"
    if fate := _fate(state, rival, _outlooks(results, rival.id)):
        return fate._replace(text=f"{does}, so they {fate.text}")
    return Note(does)


def _is_blow_unknown(state: State, rolled: Roll) -> bool:
    return rolled.outcome == "weak" and state.options.stress and is_veiled(state, rolled.against)


def _to_hero(state: State, results: Results, certain: bool) -> Note:
    """Word what a roll costs its hero, as in `you …`. Going out is grave only if `certain`."""
    hero = state.characters[results[0].roll.who]
    tolls, outlooks = [_Toll.of(each, hero.id) for each in results], _outlooks(results, hero.id)
    cost = [f"take {each}" for each in _stress(tolls)]
    least = min(toll.overflow + toll.harm for toll in tolls)
    is_at_risk = False
    if _is_blow_unknown(state, results[0].roll):
        is_at_risk = must_leave(state, hero)
        # A veiled weapon may do nothing, or overflow: twice, unless that is capped (TP-23).
        cost, least = ["take a blow of unknown Stress"], min(toll.harm for toll in tolls)
        most = max(toll.harm for toll in tolls) + (2 if state.options.second_condition else 1)
        outlooks += [(state, least), (state, most)]
    if can_mark(state, hero):
        cost += [f"mark {each}" for each in _harm(tolls)]
    if fate := _fate(state, hero, outlooks):
        cost.append(fate.text)
        if fate.grave:
            return Note.gravely(listed(cost))
    exits = [each.has(events.WentOut, who=hero.id) for each in results]
    if out := all(exits) or bool(least and must_leave(state, hero)):
        alone = sum(each.present for each in state.heroes) == 1
        cost.append("are out, losing the conflict" if alone else "are out")
    elif is_at_risk:
        cost.append("are out if it overflows")
    elif any(exits):
        cost.append("may be out")
    is_warned = bool(fate) or (certain and (out or is_at_risk))
    return Note(listed(cost) if cost else "", is_warned, out and certain)


def _follow_up(state: State, results: Results) -> str:
    if any(each.has(events.FollowUpWon) for each in results):
        return f" A Strong Hit gives {signed(state.options.follow_up_bonus)} next."
    return ""


_OF_ANY_ROLL = (
    *(events.Rolled, events.TraitUsed, events.RollStood, events.FollowUpWon),
    ConflictEnded,
)
_OF_EITHER_SIDE = (
    *(events.StressTaken, events.Overflowed, events.Harmed),
    *(events.Doomed, events.Died, events.WentOut),
)


def _other_news(result: Result) -> Iterator[str]:
    """Tell the events that the wording above leaves out, which are a variant's doing."""
    rolled = result.roll
    sides = (rolled.who, roll.opponent(rolled.against, rolled.rival)) if rolled.harmful else ()
    for state, event in result.steps:
        if isinstance(event, _OF_ANY_ROLL) or (
            isinstance(event, _OF_EITHER_SIDE) and event.who in sides
        ):
            continue
        if not (isinstance(event, ObstacleRemoved) and event.obstacle == rolled.against):
            yield from _sentences([(state, event)])


def _sentences(steps: Iterable[tuple[State, Event]]) -> Iterator[str]:
    for state, event in steps:
        # A sentence about a veiled foe would rest on a guess at its sheet.
        if not getattr(getattr(event, "sheet", None), "veiled", False) and (
            told := event.tell(state)
        ):
            yield f"{told}." if getattr(told, "dice", ()) else str(told)


def _in_every(results: Results) -> list[str]:
    """Return the other news that each of these results brings."""
    first, *others = (list(_other_news(each)) for each in results)
    return [told for told in dict.fromkeys(first) if all(told in each for each in others)]


def _quoting(note: Note, label: str, sentences: Sequence[str]) -> Note:
    if not sentences:
        return note
    more = " …" if len(sentences) > _MOST_QUOTED else ""
    return note._replace(text=f"{note.text} {label}: “{' '.join(sentences[:_MOST_QUOTED])}{more}”")


def _with_news(
    note: Note, state: State, results: Results, said: Sequence[str] = (), lead: str = ""
) -> Note:
    """Add to a line what else these results bring, surely or perhaps, unless it is `said`."""
    if not state.variant:
        return note
    every = dict.fromkeys(told for each in results for told in _other_news(each))
    sure = [] if _is_blow_unknown(state, results[0].roll) else _in_every(results)
    perhaps = [told for told in every if told not in sure]
    for word, some in (("then", sure), ("perhaps", perhaps)):
        label = f"{lead}, {word}" if lead else word.capitalize()
        note = _quoting(note, label, [told for told in some if told not in said])
    by_condition = _news_of_marking(state.variant, results)
    for news in dict.fromkeys(by_condition.values()):
        some = [name.capitalize() for name, each in by_condition.items() if each == news]
        note = _quoting(note, f"Marking {listed(some, 'or')} may bring", news)
    return note


def _news_of_marking(game: Game[State], results: Results) -> dict[str, tuple[str, ...]]:
    """Return what a variant's rules say as the hero marks each Condition that they could."""
    who = results[0].roll.who
    after = next((each.after for each in results if each.after.characters[who].to_mark), None)
    if after is None or not game.hooks.keys() & _AS_ONE_MARKS:
        return {}
    by_condition = {}
    for condition in markable(after, after.characters[who]):
        news: list[str] = []
        move = Move(who, mark, {"condition": condition}, "a third party")
        with suppress(Refusal):
            for _, play in every_way(partial(game.decide, after, move), most=_MOST_MARKS).found:
                news += _sentences(s for place, s in enumerate(play.steps) if place in play.effects)
        by_condition[condition] = tuple(dict.fromkeys(news))
    return by_condition


def _by_outcome(
    state: State, lead: str, results: Mapping[str, Results], chances: Mapping[str, str]
) -> Iterator[Note]:
    """Give a line for a hit, which starts with `lead`, and a line for each outcome with a cost."""
    blows = {name: _to_target(state, group) for name, group in results.items()}
    hits = [blow for name, blow in blows.items() if name != "miss"]
    texts = {blow.text for blow in hits}
    is_one_hit = len(texts) == 1 and not hits[0].text.startswith("may")
    if is_one_hit and hits[0].text:
        lead += f" and {hits[0].text}"
    elif "strong" in blows and blows["strong"].text:
        lead += f"; if Strong, {blows['strong'].text}"
    strong = results.get("strong", ())
    first = Note(
        f"{lead}.{_follow_up(state, strong)}",
        any(blow.warning for blow in blows.values()),
        any(blow.grave for blow in blows.values()),
    )
    # What happens whatever the outcome is said once, to save room on a phone.
    has_several = state.variant and len(results) > 1
    always = (
        _in_every([each for group in results.values() for each in group]) if has_several else []
    )
    first = _quoting(first, "Whatever you roll", always)
    costs = {name: _to_hero(state, group, len(results) == 1) for name, group in results.items()}
    if strong and not costs["strong"].text:
        del costs["strong"]
        first = _with_news(first, state, strong, always, "If Strong")
    yield first
    for name, cost in costs.items():
        is_said = name == "strong" or (name == "weak" and is_one_hit)
        also = f"{blows[name].text}, and " if blows[name].text and not is_said else ""
        text = f"{OUTCOMES[name]} {chances[name]}: you {also}{cost.text or 'suffer no Harm'}."
        yield _with_news(cost._replace(text=text), state, results[name], always)


def _once_it_stands(state: State, results: Results) -> Iterator[Note]:
    if not results[0].roll.harmful:
        yield _harmless(state, results)
        return
    if (does := _to_target(state, results)).text:
        yield does._replace(text=f"You {does.text}.")
    cost = _to_hero(state, results, certain=True)
    text = f"You {cost.text or 'suffer no Harm'}.{_follow_up(state, results)}"
    yield _with_news(cost._replace(text=text), state, results)


def _harmless(state: State, results: Results) -> Note:
    """Give the last line for a test. A variant may put something at stake in one after all."""
    note = _with_news(Note(""), state, results)
    is_deadly = any(each.has(events.Died) for each in results)
    return Note(note.text.strip() or _NO_HARM, is_deadly, is_deadly)


def _score(found: Odds) -> str:
    if not found.parts:
        return f"Dice decide the score: {found.to_hit} to hit"
    score = figure(roll.score_of(found.parts))
    return f"Score {score} ({events.spell_score(found.parts)}): {found.to_hit} to hit"


def _odds(state: State, move: Move) -> Odds:
    given, harmful, against = move.arguments, move.verb is roll.roll, None
    if harmful:
        against = roll.opponent(*roll.faced(state, move.who, given.get("obstacle")))
    modifier = given.get("modifier", 0)
    return odds(state, roll.Attempt(move.who, given["skill"], harmful, against, modifier))


def _roll(game: Game[State], state: State, move: Move) -> Iterator[Note]:
    found, results = _odds(state, move), play_out(game, state, move)
    chances = {name: found.of(name) for name in results}
    # A Trait can make a Weak Hit of a certain Miss.
    if list(results) == ["miss"] and (traits := state.characters[move.who].unused_traits):
        bettered = play_out(game, state, move, Move(move.who, roll.use, {"trait": traits[0]}))
        if "weak" in bettered:
            results, chances["weak"] = {"weak": bettered["weak"], **results}, "by a Trait"
    return _by_outcome(state, _score(found), results, chances)


def _test(game: Game[State], state: State, move: Move) -> Iterator[Note]:
    found = _odds(state, move)
    results = {} if follows_the_rulebook(game) else play_out(game, state, move)
    yield Note(f"{_score(found)}.")
    yield Note(" · ".join(f"{OUTCOMES[name]} {found.of(name)}" for name in BEST_FIRST))
    yield _harmless(state, [each for group in results.values() for each in group])


def _use(game: Game[State], state: State, move: Move) -> Iterator[Note]:
    results, die = play_out(game, state, move), state.options.trait_die
    spent = f"Spends {move.arguments['trait']} for this scene"
    if state.options.trait_bonus == "step":
        ((better, group),) = results.items()
        yield Note(f"{spent}, and makes it a {OUTCOMES[better]}.")
        yield from _once_it_stands(state, group)
        return

    yield from _counted(state, f"{spent} to add a d{die}", results, die)


def _counted(
    state: State, lead: str, results: Mapping[str, Results], die: int = 0
) -> Iterator[Note]:
    """Word a roll by the chances of its results: as so many faces of a `die`, where they are."""

    def in_words(outcomes: Iterable[str]) -> str:
        chance = sum((r.chance for name in outcomes for r in results.get(name, ())), Fraction())
        if any(group[0].is_sampled for group in results.values()):
            return f"about {percent(chance)}"
        is_whole = die and (chance * die).denominator == 1
        return f"{chance * die} in {die}" if is_whole else percent(chance)

    chances = {name: in_words([name]) for name in results}
    if next(iter(results.values()))[0].roll.harmful:
        lead += f": {in_words(['strong', 'weak'])} to hit"
        yield from _by_outcome(state, lead, results, chances)
    else:
        yield Note(f"{lead}.")
        yield Note(" · ".join(f"{OUTCOMES[name]} {text}" for name, text in chances.items()))
        yield _harmless(state, [each for group in results.values() for each in group])


def _accept(game: Game[State], state: State, move: Move) -> Iterator[Note]:
    (results,) = play_out(game, state, move).values()
    return _once_it_stands(state, results)


_BY_VERB: dict[Verb, Callable[[Game[State], State, Move], Iterator[Note]]] = {
    roll.roll: _roll,
    roll.test: _test,
    roll.use: _use,
    roll.accept: _accept,
}


def whole_preview(game: Game[State], state: State, move: Move) -> Iterator[Note] | None:
    """Preview a roll: one of the game's own, or the one that a variant's new verb makes."""
    if describe := _BY_VERB.get(move.verb):
        return describe(game, state, move)
    if move.verb in game.changes.verbs and not (move.verb.preview_notes or state.open_roll):
        with suppress(NoRoll, Refusal):
            return _counted(state, move.verb.help.removesuffix("."), play_out(game, state, move))
    return None
