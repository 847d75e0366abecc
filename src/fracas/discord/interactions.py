"""What each button, menu and modal does. Every tap is checked afresh against the table."""

from typing import Any

from discord import Interaction, InteractionType

from fracas.discord import cards, markup, replies, sheets
from fracas.discord.buttons import CustomId, tag
from fracas.discord.card_draft import Draft, Entered, custom_id_for
from fracas.discord.channels import Channels
from fracas.discord.markup import plain
from fracas.discord.turn_message import waiting
from fracas.engine.model.ids import GM, Id
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.lab import at_table
from fracas.lab.process import LabProcess
from fracas.lab.reports.finding import LabError
from fracas.table import seating
from fracas.table.cards import move_of
from fracas.table.submit import Deferred, submit
from fracas.table.view import View

_MODALS = ("narrate", "dice", "type")
_ALLOWING = "They can, with /fracas play and “rule hints on”."
_DOUBLE_TAP = 0.4  # seconds
_DRAFTS = 1_000  # that are kept, the newest


class Interactions:
    def __init__(self, channels: Channels, lab: LabProcess) -> None:
        self._channels, self._lab = channels, lab
        self._entered: dict[tuple[str, Id], Entered] = {}  # by seat and mover

    async def answer(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        tap, typed = CustomId.parse(data["custom_id"]), _typed(data)
        try:
            # A box must be the first reply, so it cannot wait behind an acknowledgement.
            if tap.action not in _MODALS or interaction.type is InteractionType.modal_submit:
                await replies.acknowledge(interaction)
            await self._answer(interaction, tap, data.get("values", []), typed)
        except Exception as fault:
            await replies.report_error(interaction, fault, typed)

    async def _answer(
        self, interaction: Interaction, tap: CustomId, values: list[str], typed: str
    ) -> None:
        table = await self._channels.table(interaction)
        if tap.table != table.id:
            raise Refusal("stale-prompt", "That button is from a table that has left this channel.")
        match tap.action:
            case "sheets":
                await replies.say(interaction, sheets.board(await self._channels.view(interaction)))
            case "cast":
                await replies.show(interaction, cards.cast(table, tap))
            case "take":
                await self._take(interaction, tap)
            case "mine":
                await self.open(interaction)
            case "movers":
                await replies.show(
                    interaction, cards.movers(await self._channels.seated(interaction), tap)
                )
            case _:
                view = await self._channels.seated(interaction)
                await self._on_card(interaction, view, _prompt(view, tap), tap, values, typed)

    async def _take(self, interaction: Interaction, tap: CustomId) -> None:
        """Take a character. A second needs confirming, since only the GM can free a seat."""
        view = await self._channels.view(interaction)
        wanted = [each for each in seating.unclaimed(view) if tag(each.name) == tap.mover]
        if wanted and seating.in_story(view, view.seat) and not tap.detail:
            await replies.show(
                interaction, cards.confirm_second_character(view, wanted[0].name, tap)
            )
            return
        view = await self._channels.take(interaction, tap.mover)
        (taken,) = (each for each in view.state.cast if tag(each.name) == tap.mover)
        welcome = f"You play **{plain(view.label)}**, and will be mentioned on your move."
        await replies.finish(interaction, [welcome, *sheets.sheet(view, taken)])

    async def open(self, interaction: Interaction) -> None:
        """Show the card that a seat most likely wants."""
        view = await self._channels.seated(interaction)
        awaited, prompts = view.awaited, view.prompts
        if not prompts:
            idle = plain(f"You have nothing to choose just now. {waiting(view)}")
            await replies.say(interaction, [idle, "-# To talk in character: /fracas say"])
            return
        prompt = min(prompts, key=lambda each: (each.who not in awaited, each.who != GM))
        await self._on_card(interaction, view, prompt, custom_id_for(view, prompt), [], "")

    async def _on_card(
        self,
        interaction: Interaction,
        view: View,
        prompt: Prompt,
        tap: CustomId,
        picks: list[str],
        typed: str,
    ) -> None:
        if tap.action == "hint":
            await self.hint(interaction, view, prompt.who)
            return
        if tap.action == "offers" or not (draft := self._draft(view, prompt, tap)):
            listing = tap if tap.action == "offers" else custom_id_for(view, prompt, "offers")
            await replies.show(interaction, cards.offers(view, prompt, listing))
            return
        if not interaction.response.is_done() and tap.action in _MODALS:
            await interaction.response.send_modal(cards.modal_for(draft, tap))
            return
        # The first tap may have drawn this button under the finger.
        last, draft.entered.tapped_at = draft.entered.tapped_at, interaction.created_at.timestamp()
        if tap.action in ("send", "confirm") and draft.entered.tapped_at - last < _DOUBLE_TAP:
            return
        try:
            _enter(draft, tap, picks, typed)
            draft.drop_lost_picks()
            if tap.action in ("send", "confirm", "narrate") and tap.detail:
                await self._send(interaction, draft, tap)
                return
        except Refusal as refusal:
            await replies.show(interaction, cards.card(draft, str(refusal)))
        else:
            await replies.show(interaction, cards.card(draft))

    def _draft(self, view: View, prompt: Prompt, tap: CustomId) -> Draft | None:
        """Return the draft of the offer that was tapped, or None if they must first choose one."""
        entered = self._entered.pop((view.seat.id, prompt.who), None) or Entered(prompt.id)
        entered = self._entered[view.seat.id, prompt.who] = entered.carried_to(view, prompt)
        if len(self._entered) > _DRAFTS:
            del self._entered[next(iter(self._entered))]
        offers = view.audience.card(prompt).offers
        named = [offer for offer in offers if tag(offer.label) == tap.offer]
        if tap.offer and not named:
            raise _old(view)
        usual = named or [offer for offer in offers if not offer.rare]
        if not (named or len(usual) == 1):
            return None
        draft = Draft(view, prompt, usual[0], entered)
        draft.hold_target()
        return draft

    async def _send(self, interaction: Interaction, draft: Draft, tap: CustomId) -> None:
        if draft.missing or (cost := draft.cost()).seal != tap.detail:
            raise Refusal("stale-prompt", "This card has changed. Look it over, then send it.")
        if cost.is_grave and tap.action != "confirm":
            await replies.show(
                interaction, cards.card(draft, "Are you sure?", is_asking_again=True)
            )
            return
        view, prompt, card, left = draft.view, draft.prompt, draft.filled, draft.left_once_sent()
        request = draft.entered.request
        said = await self.play(view, lambda now: move_of(now, card), request, prompt.id)
        self._entered[view.seat.id, prompt.who] = left
        await replies.finish(interaction, said)

    async def play(
        self, view: View, move: Move | str | Deferred, request: str, prompt: str = ""
    ) -> list[str]:
        """Make a move. Gives what its mover is told, if that is more than the channel is."""
        after, seq = await submit(self._channels.host, view.id, view.seat, move, request, prompt)
        entry = after.log[seq]
        told = markup.told(entry) if entry.seen else markup.told_in_private(entry)
        return told + await self._channels.warnings(view)

    async def hint(self, interaction: Interaction, view: View, who: Id) -> None:
        if not cards.gets_hints(view):
            raise Refusal("not-your-seat", f"The GM has not allowed hints. {_ALLOWING}")
        try:
            state = view.state_known_to(who)
            said = await self._lab.run(at_table.hint, view.game.name, state, who)
        except LabError as fault:
            said = [str(fault)]
        await replies.say(interaction, (plain(sentence, 1_900) for sentence in said))


def _prompt(view: View, tap: CustomId) -> Prompt:
    """Find the prompt that a button was made for. Refuse if it is someone else's, or is over."""
    state = view.state
    who = next((who for who in state.movers if tag(state.name(who)) == tap.mover), None)
    if who is not None and not view.moves_for(who):
        whose = "the GM" if who == GM else f"whoever plays {state.name(who)}"
        raise Refusal("not-your-seat", f"That button is for {whose}. “My moves” has yours.")
    prompt = next((each for each in view.prompts if each.who == who), None)
    # The channel's buttons carry the id that a spectator would work out.
    seen = view.as_spectator().state if tap.action == "turn" else state
    if not prompt or view.game.prompt_id(seen, prompt.who) != tap.prompt:
        raise _old(view)
    return prompt


def _old(view: View) -> Refusal:
    return Refusal("stale-prompt", f"That button is old: the table has moved on. {waiting(view)}")


def _enter(draft: Draft, tap: CustomId, picks: list[str], typed: str) -> None:
    match tap.action:
        case "pick":
            draft.pick(cards.field_of(draft, tap), picks)
        case "type":
            draft.type(cards.field_of(draft, tap), typed)
        case "page":
            draft.entered.pages[cards.field_of(draft, tap).slot] += 1
        case "screen":
            draft.entered.screen += 1
        case "narrate":
            draft.entered.narration = typed
        case "dice":
            draft.entered.faces = typed


def _typed(data: dict[str, Any]) -> str:
    """Return the text of a modal's one field."""
    labels = data.get("components", [])
    return "".join(label["component"].get("value") or "" for label in labels).strip()
