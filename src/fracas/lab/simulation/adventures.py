"""A whole adventure, with a bot in the player's place."""

from random import Random
from typing import Any

from fracas.engine.log.log import Log
from fracas.engine.model.dice import RandomDice
from fracas.lab.kit import Kit
from fracas.lab.kits import kit_of
from fracas.lab.settings import LabSettings
from fracas.scenario.solo.adventures import Storyteller
from fracas.scenario.solo.starting import guide_of


def play_adventure(start: Log[Any], random: Random, bot: str = "cautious") -> Log[Any]:
    """Play a copy of this log to an ending. The bot does nothing between fights."""
    log, guide, dice = start.still(), guide_of(start[0]), RandomDice(random)
    kit: Kit[Any] = kit_of(log.game.name)
    assert isinstance(guide, Storyteller)
    while True:
        step = guide.scripted(log, dice) or guide.go_on(log, dice)
        if not step:
            if not (cued := log.game.cued(state := log.state)):
                return log
            prompt = log.game.prompt(state, cued[0])
            choose = kit.bot(state.bot_of(prompt.who) or bot, LabSettings())
            move = kit.call_off(state) or choose(
                state, prompt.who, prompt.awaited, prompt.offers, random
            )
            step = log.propose(move, dice)
        log.append(step.entry, step.state)
