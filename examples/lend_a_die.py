"""Land of Ill Harvest, where an ally may lend a die."""

from fracas.authoring import SOMEONE, Number, change, option, resetting, variant, verb


class Rules:
    loans: int = option(1, Number(0, 9), "The dice that each may lend in a conflict.")


class Sheet:
    lent: int = resetting(0, "conflict_begins")


@verb("lend {die} to {ally}", "Hand over a die.", when="anytime", die=Number(1, 20), ally=SOMEONE)
def lend(play, who, die, ally):
    me = play.state.sheet(who)
    change(play, who, f"{me.name} lent {play.state.name(ally)} a die.", lent=me.lent + 1)
    play.take_dice(who, [die])
    play.give_dice(ally, [die])


@lend.offered
def loans(state, who):
    bid, hand = state.conflict and state.conflict.challenge, state.active(who)
    may_lend = len(hand) > 1 and state.sheet(who).lent < state.options.loans
    if bid and may_lend and bid.target in state.allies(who):
        return {"die": hand, "ally": [bid.target]}
    return None


GAME = variant(
    "ill-harvest",
    "lend-a-die",
    "Lend a Die",
    "Land of Ill Harvest, where an ally may lend a die.",
    rules="Once in a conflict, you may hand one of your Active Dice to an ally who must Answer.",
    options=Rules,
    character=Sheet,
    verbs=[lend],
)
