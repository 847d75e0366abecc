"""A prompt as a private card of menus and buttons, with the cost of the move in hand.

A message holds 40 components and 4,000 characters, which the limits here share out.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, TextStyle, ui

from fracas.discord import markup, sheets
from fracas.discord.buttons import MENU, Button, CustomId, page_of, panel, rows, tag, unwatched
from fracas.discord.card_draft import Cost, Draft, custom_id_for, most_picks, takes_typing
from fracas.discord.markup import cut, plain
from fracas.engine import limits
from fracas.engine.model.ids import GM
from fracas.engine.model.prompts import Prompt
from fracas.engine.model.refusal import Refusal
from fracas.table import seating
from fracas.table.table import Table
from fracas.table.view import View
from fracas.view.cards import Field

_CHOICES = 5  # on one screen of a card
_RECENT = 20  # entries, in which a card looks for whispers


def offers(view: View, prompt: Prompt, tap: CustomId) -> ui.LayoutView:
    """Draw a button for each thing that a mover may do, with the usual ones first."""
    buttons = [
        tap.to("card")
        ._replace(offer=tag(offer.label))
        .button(offer.label, ButtonStyle.secondary if offer.rare else ButtonStyle.primary)
        for offer in sorted(prompt.offers, key=lambda offer: offer.rare)
    ]
    shown, more = page_of(buttons, tap)
    head = ui.TextDisplay[Any](_head(view, prompt))
    return panel([head, *rows(shown), *rows(more + _tools(view, prompt))])


def movers(view: View, tap: CustomId) -> ui.LayoutView:
    """Ask a seat that has several characters whom it moves for."""
    awaited = view.awaited
    buttons = [
        custom_id_for(view, prompt).button(
            view.state.name(prompt.who),
            ButtonStyle.primary if prompt.who in awaited else ButtonStyle.secondary,
        )
        for prompt in sorted(view.prompts, key=lambda p: (p.who not in awaited, p.who != GM))
    ]
    shown, more = page_of(buttons, tap)
    return panel([ui.TextDisplay("**Move for whom?**"), *rows(shown), *rows(more)])


def cast(table: Table, tap: CustomId) -> ui.LayoutView:
    if not (buttons := join_buttons(table)):
        raise Refusal(
            "taken",
            "No character is free. Ask the GM to add one, or for an invitation to make your own "
            "on the web. If you have one there, bring it with /fracas tie.",
        )
    shown, more = page_of(buttons, tap)
    return panel([ui.TextDisplay("**Whom will you play?**"), *rows(shown), *rows(more)])


def confirm_second_character(view: View, name: str, tap: CustomId) -> ui.LayoutView:
    """Ask a player who already has a character whether they mean to take another."""
    question = f"You play **{plain(view.label)}**. Play **{plain(name)}** as well?"
    both = tap.to("take", "also").button(f"Yes: also play {name}", ButtonStyle.success)
    return panel([ui.TextDisplay(question), *rows([both, CustomId("mine", view.id).button("No")])])


def join_buttons(table: Table) -> list[Button]:
    free = (each.name for each in seating.unclaimed(table))
    return [
        CustomId("take", table.id, tag(n)).button(f"Join as {n}", ButtonStyle.success) for n in free
    ]


def card(draft: Draft, notice: str = "", is_asking_again: bool = False) -> ui.LayoutView:
    view, prompt, offer, tap = draft.view, draft.prompt, draft.offer, draft.tap
    screens = _screens(draft)
    shown = screens[draft.entered.screen % len(screens)]
    cost, said = _cost(draft)
    if notice:
        said.append(f"**{plain(notice)}**")
    said += [cut("\n".join(markup.quotation(draft.entered.narration)), 400)]
    onward = "Main options" if shown is screens[-1] else "More options"
    others = []
    if len(screens) > 1:
        others.append(tap.to("screen").button(onward))
    if len(prompt.offers) > 1:
        others.append(tap.to("offers").button("Other moves"))
    return panel(
        [
            ui.TextDisplay(_head(view, prompt, offer.label)),
            *(item for field in shown for item in _choice(draft, field)),
            ui.TextDisplay("\n".join(filter(None, said))),
            *rows(_send_buttons(draft, cost, is_asking_again)),
            *rows(others + _tools(view, prompt)),
        ]
    )


def modal_for(draft: Draft, tap: CustomId) -> ui.Modal:
    """Build the modal for whatever must be typed: narration, real dice, a name or a number."""
    entered = draft.entered
    field = ui.TextInput[Any](custom_id="text", required=False, max_length=limits.TEXT)
    if tap.action == "narrate":
        label, field.style = draft.offer.asks or "What happens?", TextStyle.paragraph
        field.default = entered.narration
    elif tap.action == "dice":
        label, field.default = "The faces that you rolled, in order", entered.faces
    else:
        choice = field_of(draft, tap)
        label, field.required, field.max_length = choice.label, True, limits.NAME
        if choice.widget == "amount":
            field.placeholder = f"From {choice.least} to {choice.most}"
        else:
            field.placeholder = cut(choice.example, 100)
    modal = ui.Modal(title=cut(draft.offer.label, 45), custom_id=tap.id)
    return unwatched(modal.add_item(ui.Label(text=cut(label, 45), component=field)))


def field_of(draft: Draft, tap: CustomId) -> Field:
    if not (field := next((f for f in draft.fields if tag(f.slot) == tap.detail), None)):
        raise Refusal("stale-prompt", "That is no longer asked. Open your card again.")
    return field


def _head(view: View, prompt: Prompt, doing: str = "") -> str:
    lately = view.log.between(max(0, view.log.head - _RECENT), view.log.head)
    own = max((n for n, entry in enumerate(lately) if entry.seat == view.label), default=-1)
    whispers = [line for entry in lately[own + 1 :] for line in markup.told_in_private(entry)]
    name = view.state.name(prompt.who)
    title = " · ".join(plain(each, 100) for each in (name, doing) if each)
    standing = cut(sheets.standing(view, name), 250)
    lines = [f"### {title}", standing and f"-# {standing}", plain(prompt.text, 300)]
    if whispers:
        lines += ["-# Only for you", cut("\n".join(whispers), 300)]
    return "\n".join(filter(None, lines))


def _tools(view: View, prompt: Prompt) -> list[Button]:
    tap, is_due = custom_id_for(view, prompt), prompt.who in view.game.due(view.state)
    tools = []
    if is_due and prompt.who != GM and gets_hints(view):
        tools.append(tap.to("hint").button("Hint"))
    if len(view.prompts) > 1:
        tools.append(CustomId("movers", view.id).button("Someone else"))
    return tools


def gets_hints(view: View) -> bool:
    return view.is_gm or view.state.options.hints


def _screens(draft: Draft) -> Sequence[Sequence[Field]]:
    """Split a card's fields into screens, with those that are seldom changed last."""
    groups = ([each for each in draft.fields if each.minor == minor] for minor in (False, True))
    return [g[at : at + _CHOICES] for g in groups for at in range(0, len(g), _CHOICES)] or [()]


def _choice(draft: Draft, field: Field) -> Iterator[ui.Item[Any]]:
    slot, tap, most = field.slot, draft.tap, most_picks(field)
    options, page, picked = draft.options(field), draft.page(field), draft.picked(field)
    text = f"**{plain(field.label, 50)}**"
    if len(options) == 1 and picked and not takes_typing(field):
        yield ui.TextDisplay(f"{text} {plain(picked[0].label or 'None', 80)}")
        return
    if takes_typing(field):
        yield ui.Section(text, accessory=tap.to("type", tag(slot)).button("Type…"))
    elif len(options) > MENU:
        first = options.index(page[0])
        text += f" {first + 1} to {first + len(page)} of {len(options)}"
        yield ui.Section(text, accessory=tap.to("page", tag(slot)).button("More…"))
    else:
        yield ui.TextDisplay(text)
    if page:
        menu = ui.Select[Any](
            custom_id=tap.to("pick", tag(slot)).id,
            placeholder="Pick one" if most == 1 else f"Pick up to {most}",
            min_values=1 if most == 1 else 0,
            required=most == 1,  # Discord allows no required menu that may be left empty
            max_values=min(most, len(page)),
            options=[
                SelectOption(
                    label=cut(each.label or "None", 100),
                    value=tag(each.value),
                    description=cut(each.note, 100) or None,
                    default=each in picked,
                )
                for each in page
            ],
        )
        yield ui.ActionRow(menu)


def _cost(draft: Draft) -> tuple[Cost | None, list[str]]:
    if missing := draft.missing:
        return None, [f"-# Still to pick: {plain(missing[0].label)}"]
    try:
        cost = draft.cost()
    except Refusal as refusal:
        return None, [f"⛔ {plain(str(refusal))}"]
    notes = [
        f"⚠️ {plain(note.text)}" if note.warning else plain(note.text) for note in cost.preview.notes
    ]
    line = cost.move.line(draft.view.state)
    if draft.entered.faces:
        line += f" rolled {draft.entered.faces}"
    return cost, [f"-# {plain(line, 250)}", cut("\n".join(notes), 1_100)]


def _send_buttons(draft: Draft, cost: Cost | None, is_asking_again: bool) -> list[Button]:
    tap, label, seal = draft.tap, draft.offer.label, cost.seal if cost else ""
    style = ButtonStyle.danger if cost and cost.is_grave else ButtonStyle.primary
    if is_asking_again:
        return [tap.to("confirm", seal).button(f"Yes: {label}", style), tap.button("Go back")]
    send = tap.to("send", seal).button(label, style)
    send.disabled = not cost
    buttons = [send, tap.to("narrate", seal).button("Narrate and send…" if cost else "Narrate…")]
    rolls = draft.entered.faces or (cost and cost.preview.needs)
    if rolls and draft.view.state.options.real_dice:
        buttons.append(tap.to("dice").button("Real dice…"))
    return buttons
