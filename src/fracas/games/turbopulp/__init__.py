"""TurboPulp: pulp adventure by film logic, where heroes collect Conditions."""

from fracas.engine.model.events import Moved
from fracas.engine.model.game import Checks, Consequences, Game
from fracas.engine.model.turns import NewScene, Prompting, Turns, Wait
from fracas.engine.shared_events import shared_events
from fracas.engine.shared_verbs import shared_verbs
from fracas.games.turbopulp.rules import (
    conditions,
    doom,
    forecast,  # noqa: F401 (it gives the rolls their previews)
    foretelling,
    prompts,
    recap,
    recovery,
    roll,
    settling,
    sheet,
    stress,
    threat,
    veil,
)
from fracas.games.turbopulp.rules.model import hero_events, scene_events, view
from fracas.games.turbopulp.rules.model.options import Options
from fracas.games.turbopulp.rules.model.state import Character, State, awaited, rollers

GAME = Game(
    name="turbopulp",
    title="TurboPulp",
    blurb="Pulp adventure by film logic. No hit points: heroes collect Conditions, then Doom.",
    state=State,
    character=Character,
    options=Options,
    keys=sheet.KEYS,
    recount=recap.recount,
    verbs=[
        roll.roll,
        roll.test,
        roll.use,
        roll.accept,
        threat.threat,
        threat.set_pool,
        threat.remove,
        threat.end,
        conditions.harm,
        stress.deal_stress,
        conditions.fit_all,
        conditions.fit,
        conditions.mark,
        conditions.concede,
        conditions.approve,
        conditions.veto,
        conditions.repair,
        doom.scar,
        doom.die,
        recovery.scene,
        recovery.clear,
        recovery.chapter,
        recovery.luck,
        stress.rest,
        *shared_verbs(sheet.KEYS),
    ],
    events=shared_events(Character, State)
    | {
        "rolled/1": hero_events.Rolled,
        "quarrelled/1": hero_events.Quarrelled,
        "trait-used/1": hero_events.TraitUsed,
        "roll-stood/1": hero_events.RollStood,
        "follow-up-won/1": hero_events.FollowUpWon,
        "harmed/1": hero_events.Harmed,
        "stress-taken/1": hero_events.StressTaken,
        "overflowed/1": hero_events.Overflowed,
        "rested/1": hero_events.Rested,
        "marked/1": hero_events.Marked,
        "sacrifice-offered/1": hero_events.SacrificeOffered,
        "sacrifice-judged/1": hero_events.SacrificeJudged,
        "repaired/1": hero_events.Repaired,
        "intervened/1": hero_events.Intervened,
        "went-out/1": hero_events.WentOut,
        "doomed/1": hero_events.Doomed,
        "died/1": hero_events.Died,
        "scarred/1": hero_events.Scarred,
        "clearing-owed/1": hero_events.ClearingOwed,
        "cleared/1": hero_events.Cleared,
        "recovered/1": hero_events.Recovered,
        "luck-spent/1": hero_events.LuckSpent,
        "pool-changed/1": scene_events.PoolChanged,
        "foe-copied/1": scene_events.FoeCopied,
        "obstacle-entered/1": scene_events.ObstacleEntered,
        "obstacle-removed/1": scene_events.ObstacleRemoved,
        "moved/1": Moved,
        "fitted/1": scene_events.Fitted,
        "conflict-ended/1": scene_events.ConflictEnded,
        "scene-began/1": scene_events.SceneBegan,
        "chapter-began/1": scene_events.ChapterBegan,
    },
    turns=Turns(
        waits={
            "trait": Wait("to use a Trait or accept the roll", "TP-3"),
            "mark": Wait("to mark a Condition", "TP-8"),
            "approve": Wait("to judge a Sacrifice", "TP-11"),
            "scar": Wait("to take a Scar or die", "TP-19"),
            "clear": Wait("to clear a Condition", "TP-17"),
        },
        awaited=awaited,
        winners=view.winners,
        on_stage=lambda state: [each.foe for each in state.obstacles if each.foe is not None],
        ready=rollers,
        in_conflict=lambda state: state.conflict,
    ),
    prompting=Prompting(prompts.offers, prompts.ask, prompts.occasion, prompts.plight),
    consequences=Consequences(
        settling.settle, begin=threat.fill_pool, arrive=sheet.arrive, foretell=foretelling.foretell
    ),
    secrecy=veil.SECRECY,
    checks=Checks(view.faults, options=sheet.check_options, death_rule="TP-16"),
    new_scene=NewScene([recovery.scene, recovery.chapter], ["clear"], threat.check_moving),
    to_json=view.to_json,
)
